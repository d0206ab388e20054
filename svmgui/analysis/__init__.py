"""Computations on a Scene: the fit itself, scores, hulls, paths and lifts."""
