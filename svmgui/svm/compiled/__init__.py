"""The loops that Numba compiles. Importing a module compiles it, or loads it from the disk cache.

Points are stored one row per feature, (d, n), so that loops over points vectorise. Nothing here allocates.
"""
