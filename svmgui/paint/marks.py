"""Draws each kind of mark."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from svmgui.figure.marks import Area, Arrow, Colour, Curves, Field, Label, Mark, Markers, Segments
from svmgui.figure.page import Frame, Page
from svmgui.paint.geometry import clip_segments, drawable_runs, on_pixels, q_area, q_brush
from svmgui.paint.lines import draw_curve, draw_lines
from svmgui.paint.markers import draw_shapes, draw_stamps
from svmgui.paint.text import draw_text

_SHARP_PIXELS = 1200
"""Viewers of vector files blur a small image, so one with hard cells is enlarged to about this."""


def draw_marks(painter: QPainter, marks: Sequence[Mark], frame: Frame, page: Page) -> None:
    for index, mark in enumerate(marks):
        if isinstance(mark, Field) and index == 0 and page.live:
            # Nothing lies beneath but paper, and an opaque image is enlarged three times as fast.
            _draw_field(painter, mark, frame, page.style.paper, page.draft)
        else:
            _draw_mark(painter, mark, frame, page.draft)


def _draw_mark(painter: QPainter, mark: Mark, frame: Frame, draft: bool) -> None:
    match mark:
        case Field():
            _draw_field(painter, mark, frame)
        case Curves():
            for path in mark.paths:
                for run in drawable_runs(frame.to_page(path), frame.rect):
                    draw_curve(painter, run, mark.stroke, draft)
        case Segments():
            starts, ends, _ = clip_segments(frame.to_page(mark.starts), frame.to_page(mark.ends), frame.rect)
            draw_lines(painter, np.hstack([starts, ends]), mark.stroke)
        case Area():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(q_brush(mark.fill))
            painter.drawPath(q_area(frame.to_page(ring) for ring in mark.rings))
            if mark.stroke:
                closed = [np.concatenate([ring, ring[:1]]) for ring in mark.rings]
                _draw_mark(painter, Curves(closed, mark.stroke), frame, draft)
        case Markers() if len(mark.points):
            _draw_markers(painter, mark, frame)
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


def _draw_markers(painter: QPainter, markers: Markers, frame: Frame) -> None:
    spots, near = frame.to_page(markers.points), frame.rect.inset(*[-markers.marker.size] * 4)
    x, y = spots[:, 0], spots[:, 1]
    spots = spots.compress((x > near.left) & (x < near.right) & (y > near.top) & (y < near.bottom), axis=0)
    (draw_stamps if on_pixels(painter) else draw_shapes)(painter, spots, markers.marker)


def _draw_field(
    painter: QPainter, field: Field, frame: Frame, paper: Colour | None = None, draft: bool = False
) -> None:
    pixels = field.pixels[::-1]
    if not field.smooth and not on_pixels(painter):
        factor = max(1, _SHARP_PIXELS // max(pixels.shape))
        pixels = pixels.repeat(factor, axis=0).repeat(factor, axis=1)
    pixels = np.ascontiguousarray(pixels)
    height, width = pixels.shape[:2]
    image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
    # Files store straight alpha: premultiplying would only add noise, which compresses slowly and badly.
    layout = QImage.Format.Format_ARGB32_Premultiplied if on_pixels(painter) else QImage.Format.Format_ARGB32
    image = image.convertToFormat(layout)
    if paper is not None:
        with QPainter(image) as beneath:
            beneath.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            beneath.fillRect(image.rect(), q_brush(paper))
        image.reinterpretAsFormat(QImage.Format.Format_RGB32)
    box = field.box
    (left, top), (right, bottom) = frame.to_page(np.array([[box.left, box.top], [box.right, box.bottom]]))
    halved = draft and field.smooth
    if halved:  # Interpolating is the dear part, and a gentle gradient does not show doubled pixels.
        image = _interpolated(image, QSizeF(right - left, bottom - top) * painter.transform().m11() / 2)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, field.smooth and not halved)
    painter.drawImage(QRectF(left, top, right - left, bottom - top), image)
    painter.restore()


def _interpolated(image: QImage, size: QSizeF) -> QImage:
    larger = QImage(size.toSize().expandedTo(image.size()), image.format())
    with QPainter(larger) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(larger.rect(), image)
    return larger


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
