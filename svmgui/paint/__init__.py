"""Draws a Figure with QPainter, for the screen and for files alike."""
