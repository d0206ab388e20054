"""Draws markers: as true shapes for vector files, and as stamped copies of those shapes for pixels."""

import math
from functools import lru_cache

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from svmgui.figure.marks import Marker
from svmgui.figure.shapes import OUTLINES
from svmgui.paint.geometry import q_brush, q_pen, q_polygon

_PHASES = 2
"""Sub-pixel positions along each axis: a stamp lands within a quarter of a pixel."""
_STAMPS_PER_CALL = 4000
"""Qt holds the GIL while it draws."""


def draw_shapes(painter: QPainter, spots: np.ndarray, marker: Marker) -> None:
    painter.setPen(q_pen(marker.stroke))
    painter.setBrush(q_brush(marker.fill))
    for spot in spots:
        if marker.shape == "circle":
            painter.drawEllipse(QPointF(*spot), marker.size / 2, marker.size / 2)
        else:
            painter.drawPolygon(q_polygon(spot + marker.size * OUTLINES[marker.shape]))


def draw_stamps(painter: QPainter, spots: np.ndarray, marker: Marker) -> None:
    transform = painter.transform()
    sheet, side = _sheet(marker, transform.m11())
    steps = np.rint((spots * transform.m11() + (transform.dx(), transform.dy())) * _PHASES)
    pixels = np.floor(steps / _PHASES)
    painter.save()
    painter.resetTransform()
    painter.setRenderHints(painter.renderHints(), False)
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    for first in range(0, len(spots), _STAMPS_PER_CALL):
        part = slice(first, first + _STAMPS_PER_CALL)
        fragments.resize(len(pixels[part]))
        fields = fragments.ndarray()
        fields[:] = 0, 0, 0, 0, side, side, 1, 1, 0, 1
        fields[:, :2] = pixels[part]
        fields[:, 2:4] = (steps[part] - _PHASES * pixels[part]) * side
        painter.drawPixmapFragments(*fragments.drawargs(), sheet)  # type: ignore[call-arg]
    painter.restore()


@lru_cache(maxsize=512)
def _sheet(marker: Marker, zoom: float) -> tuple[QPixmap, int]:
    """The marker at every sub-pixel position, and the side of each square."""
    reach = 0.5 if marker.shape == "circle" else np.abs(OUTLINES[marker.shape]).max()
    side = 2 * math.ceil(
        zoom * (reach * marker.size + (marker.stroke.width / 2 if marker.stroke else 0)) + 0.5
    )
    image = QImage(side * _PHASES, side * _PHASES, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    centres = (np.arange(_PHASES) * (side + 1 / _PHASES) + side / 2) / zoom
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(zoom, zoom)
        draw_shapes(painter, np.array([(x, y) for x in centres for y in centres]), marker)
    return QPixmap.fromImage(image), side
