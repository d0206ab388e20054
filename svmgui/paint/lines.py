"""Draws lines and curves."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPen

from svmgui.figure.marks import Stroke
from svmgui.paint.geometry import on_pixels, q_pen, q_polygon

_LINES_PER_CALL = 500
_SHORT_RUN = 25
_PIECE = 120


def draw_lines(painter: QPainter, ends: np.ndarray, stroke: Stroke, overlap: bool = False) -> None:
    """Separate lines, each a row of x₁, y₁, x₂, y₂ on the page. With `overlap`, they leave no seams."""
    painter.setPen(q_pen(stroke, Qt.PenCapStyle.SquareCap if overlap else Qt.PenCapStyle.FlatCap))
    lines = PrimitiveArray(QLineF, 4)
    for first in range(0, len(ends), _LINES_PER_CALL):
        part = ends[first : first + _LINES_PER_CALL]
        lines.resize(len(part))
        lines.ndarray()[:] = part
        painter.drawLines(*lines.drawargs())


def draw_curve(painter: QPainter, run: np.ndarray, stroke: Stroke, draft: bool) -> None:
    """In a draft, a long curve is drawn as separate lines, which Qt does several times as fast."""
    if not draft or len(run) < _SHORT_RUN:
        _draw_polyline(painter, run, stroke)
    elif stroke.dash:
        draw_lines(painter, _dashes(run, stroke.dash), Stroke(stroke.colour, stroke.width))
    else:
        draw_lines(painter, np.hstack([run[:-1], run[1:]]), stroke, overlap=stroke.colour.alpha == 255)


def _draw_polyline(painter: QPainter, run: np.ndarray, stroke: Stroke) -> None:
    """On pixels, in pieces: Qt holds the GIL while it draws, and is slow to fill one long outline."""
    pen = q_pen(stroke)
    if len(run) <= _PIECE or stroke.colour.alpha < 255 or not on_pixels(painter):
        painter.setPen(pen)
        painter.drawPolyline(q_polygon(run))
        return
    pen, along = QPen(pen), _distances(run)
    for first in range(0, len(run) - 1, _PIECE):
        if stroke.dash:
            pen.setDashOffset(along[first] / stroke.width)
        painter.setPen(pen)
        painter.drawPolyline(q_polygon(run[first : first + _PIECE + 1]))


def _distances(run: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.hypot(*np.diff(run, axis=0).T).cumsum()])


def _dashes(run: np.ndarray, pattern: tuple[float, ...]) -> np.ndarray:
    along = _distances(run)
    stops = np.add.outer(np.arange(0, along[-1], sum(pattern)), np.cumsum((0, *pattern[:-1]))).ravel()
    return np.column_stack([np.interp(stops, along, run[:, axis]) for axis in (0, 1)]).reshape(-1, 4)
