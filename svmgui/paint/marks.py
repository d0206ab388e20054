"""Draws each kind of mark."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from svmgui.figure.marks import Area, Arrow, Curves, Field, Label, Mark, Markers, Segments, Stroke
from svmgui.figure.page import Frame
from svmgui.paint.geometry import clip_segments, drawable_runs, q_area, q_brush, q_pen, q_polygon
from svmgui.paint.markers import draw_shapes, draw_stamps
from svmgui.paint.text import draw_text

_LINES_PER_CALL = 1000
_SHARP_PIXELS = 1200
"""Viewers of vector files blur a small image, so one with hard cells is enlarged to about this."""


def draw_mark(painter: QPainter, mark: Mark, frame: Frame) -> None:
    match mark:
        case Field():
            _draw_field(painter, mark, frame)
        case Curves():
            painter.setPen(q_pen(mark.stroke))
            for path in mark.paths:
                for run in drawable_runs(frame.to_page(path), frame.rect):
                    painter.drawPolyline(q_polygon(run))
        case Segments():
            starts, ends, _ = clip_segments(frame.to_page(mark.starts), frame.to_page(mark.ends), frame.rect)
            draw_lines(painter, np.hstack([starts, ends]), mark.stroke)
        case Area():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(q_brush(mark.fill))
            painter.drawPath(q_area(frame.to_page(ring) for ring in mark.rings))
            if mark.stroke:
                closed = [np.concatenate([ring, ring[:1]]) for ring in mark.rings]
                draw_mark(painter, Curves(closed, mark.stroke), frame)
        case Markers() if len(mark.points):
            spots, rect, reach = frame.to_page(mark.points), frame.rect, mark.marker.size
            x, y = spots[:, 0], spots[:, 1]
            seen = (
                (x > rect.left - reach)
                & (x < rect.right + reach)
                & (y > rect.top - reach)
                & (y < rect.bottom + reach)
            )
            (draw_stamps if _on_pixels(painter) else draw_shapes)(
                painter, spots.compress(seen, axis=0), mark.marker
            )
        case Arrow():
            _draw_arrow(painter, mark, frame)
        case Label():
            x, y = frame.to_page(np.asarray(mark.at)) + mark.offset
            if frame.rect.inset(-200, -50, -200, -50).contains(np.array([x, y])):
                draw_text(
                    painter,
                    x,
                    y,
                    mark.text,
                    mark.colour,
                    mark.size,
                    mark.align,
                    bold=mark.bold,
                    backing=mark.backing,
                )


def draw_lines(painter: QPainter, ends: np.ndarray, stroke: Stroke) -> None:
    """Separate lines, each a row of x₁, y₁, x₂, y₂ on the page."""
    pen = q_pen(stroke)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.setPen(pen)
    lines = PrimitiveArray(QLineF, 4)
    for first in range(0, len(ends), _LINES_PER_CALL):
        part = ends[first : first + _LINES_PER_CALL]
        lines.resize(len(part))
        lines.ndarray()[:] = part
        painter.drawLines(*lines.drawargs())


def _on_pixels(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def _draw_field(painter: QPainter, field: Field, frame: Frame) -> None:
    pixels = field.pixels[::-1]
    if not field.smooth and not _on_pixels(painter):
        factor = max(1, _SHARP_PIXELS // max(pixels.shape))
        pixels = pixels.repeat(factor, axis=0).repeat(factor, axis=1)
    pixels = np.ascontiguousarray(pixels)
    height, width = pixels.shape[:2]
    image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
    box = field.box
    (left, top), (right, bottom) = frame.to_page(np.array([[box.left, box.top], [box.right, box.bottom]]))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, field.smooth)
    painter.drawImage(
        QRectF(left, top, right - left, bottom - top),
        image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied),
    )
    painter.restore()


def _draw_arrow(painter: QPainter, arrow: Arrow, frame: Frame) -> None:
    start, tip = frame.to_page(np.array([arrow.start, arrow.end]))
    length = np.hypot(*(tip - start))
    if not 0 < length < np.inf:
        return
    back = (start - tip) / length * min(length, 6 + 2.5 * arrow.stroke.width)
    side = 0.4 * np.array([back[1], -back[0]])
    starts, ends, _ = clip_segments(start[None], (tip + 0.8 * back)[None], frame.rect)
    draw_lines(painter, np.hstack([starts, ends]), arrow.stroke)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(q_brush(arrow.stroke.colour))
    painter.drawPath(q_area([np.array([tip, tip + back + side, tip + back - side])]))
