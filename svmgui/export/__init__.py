"""Writes Figures to files and to the clipboard."""
