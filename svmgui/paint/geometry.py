"""NumPy arrays as Qt geometry."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF

from svmgui.figure.marks import Colour, Stroke
from svmgui.figure.page import Rect

# Further off the page than this, Qt spends its time on dashes that nobody sees, or overflows.
FAR = 2e4


def on_pixels(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def q_rect(rect: Rect) -> QRectF:
    return QRectF(*rect)


@lru_cache(maxsize=256)
def q_brush(colour: Colour | None) -> QBrush:
    return QBrush() if colour is None else QBrush(QColor(*colour))


@lru_cache(maxsize=256)
def q_pen(stroke: Stroke | None, cap: Qt.PenCapStyle = Qt.PenCapStyle.RoundCap) -> QPen:
    if stroke is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(QColor(*stroke.colour), stroke.width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if stroke.dash else cap)
    if stroke.dash:
        pen.setDashPattern([length / stroke.width for length in stroke.dash])
    return pen


def q_polygon(spots: np.ndarray) -> QPolygonF:
    polygon = create_qpolygonf(len(spots))
    ndarray_from_qpolygonf(polygon)[:] = spots
    return polygon


def q_area(rings: Iterable[np.ndarray]) -> QPainterPath:
    path = QPainterPath()
    for ring in rings:
        if len(ring) > 2:
            path.addPolygon(q_polygon(ring.clip(-1e9, 1e9)))
            path.closeSubpath()
    return path


def clip_segments(
    starts: np.ndarray, ends: np.ndarray, rect: Rect
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The part of each segment inside `rect` (Liang and Barsky), and which segments have one."""
    with np.errstate(all="ignore"):
        along = ends - starts
        along[along == 0] = 1e-30
        near, far = (
            (np.array(rect[:2]) - starts) / along,
            (np.array([rect.right, rect.bottom]) - starts) / along,
        )
        enter = np.minimum(near, far).max(axis=1).clip(min=0)[:, None]
        leave = np.maximum(near, far).min(axis=1).clip(max=1)[:, None]
        kept = (enter <= leave)[:, 0]
        first, last = starts + enter * along, np.where(leave < 1, starts + leave * along, ends)
    return first[kept], last[kept], kept


def drawable_runs(spots: np.ndarray, rect: Rect) -> Iterator[np.ndarray]:
    """A path, split at its gaps and cut short where it strays far from `rect`."""
    if len(spots) < 2:
        return
    if np.abs(spots).max() < FAR:
        yield spots
        return
    starts, ends, kept = clip_segments(spots[:-1], spots[1:], rect.inset(-20, -20, -20, -20))
    if kept.any():
        breaks = np.flatnonzero((starts[1:] != ends[:-1]).any(axis=1)) + 1
        for run_starts, run_ends in zip(np.split(starts, breaks), np.split(ends, breaks), strict=True):
            yield np.concatenate([run_starts[:1], run_ends])
