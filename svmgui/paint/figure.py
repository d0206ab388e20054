"""Draws a whole Figure: its plots, their axes, and the text around them."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from svmgui.figure.axes import Axis
from svmgui.figure.figure import Figure, Plot
from svmgui.figure.layout import LINE_HEIGHT, TITLE_SIZE, TYPE_SIZE, flow, key_sample_width
from svmgui.figure.marks import Key, Marker, Stroke
from svmgui.figure.page import Frame, Page
from svmgui.figure.style import Style
from svmgui.paint.geometry import q_brush, q_pen, q_rect
from svmgui.paint.lines import draw_lines
from svmgui.paint.markers import draw_shapes
from svmgui.paint.marks import draw_marks
from svmgui.paint.text import draw_paragraph, draw_text, text_width

_TICK_SIZE = 12.0
_TICK_LENGTH = 4.0
_SMALLEST_KEY = 6.0


def render(figure: Figure) -> QImage:
    """The figure as pixels. Safe on any thread."""
    page = figure.page
    layout = (
        QImage.Format.Format_ARGB32_Premultiplied if page.style.transparent else QImage.Format.Format_RGB32
    )
    image = QImage(round(page.width * page.zoom), round(page.height * page.zoom), layout)
    image.fill(QColor(0, 0, 0, 0) if page.style.transparent else QColor(*page.style.paper))
    with QPainter(image) as painter:
        painter.scale(page.zoom, page.zoom)
        draw_figure(painter, figure)
    return image


def draw_figure(painter: QPainter, figure: Figure) -> None:
    """In page units, over whatever is there: the caller scales the painter and lays the paper."""
    page = figure.page
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for plot in figure.plots:
        _draw_plot(painter, plot, page)
    for cell, inset in figure.insets:
        painter.save()
        painter.translate(cell.left, cell.top)
        draw_figure(painter, inset)
        painter.restore()
    if page.title:
        draw_paragraph(painter, figure.title_rect, page.title, page.style.ink, TITLE_SIZE, bold=True)
    if page.caption:
        draw_paragraph(painter, figure.caption_rect, page.caption, page.style.ink, TYPE_SIZE)
    if figure.keys:
        _draw_legend(painter, figure)


def _draw_plot(painter: QPainter, plot: Plot, page: Page) -> None:
    rect, style = plot.frame.rect, page.style
    painter.save()
    painter.setClipRect(q_rect(rect), Qt.ClipOperation.IntersectClip)
    draw_marks(painter, plot.marks, plot.frame, page)
    painter.restore()
    for line, stamp in enumerate(plot.stamps):
        y = rect.top + 15 + line * (LINE_HEIGHT + 2)
        backing = style.paper.faded(0.85)
        draw_text(
            painter,
            rect.left + 10,
            y,
            stamp,
            style.ink,
            TYPE_SIZE,
            "left",
            backing=backing,
            room=rect.width - 20,
        )
    if plot.title:
        centre = rect.left + rect.width / 2
        draw_text(
            painter, centre, rect.top - 11, plot.title, style.ink, TYPE_SIZE, bold=True, room=rect.width + 8
        )
    if plot.axes:
        _draw_axes(painter, plot.frame, *plot.axes, style)


def _draw_axes(painter: QPainter, frame: Frame, across: Axis, up: Axis, style: Style) -> None:
    rect, border = frame.rect, Stroke(style.faint, 1.0)
    painter.setPen(q_pen(border))
    painter.setBrush(q_brush(None))
    painter.drawRect(q_rect(rect))
    (x_scale, y_scale), ticks = frame.scale, []
    room = rect.width / max(1, len(across.ticks) - 0.5)
    for value, text in across.ticks:
        x = rect.left + (value - frame.box.left) * x_scale
        ticks.append((x, rect.bottom, x, rect.bottom + _TICK_LENGTH))
        x = min(x, rect.right + 12 - min(room, text_width(text, _TICK_SIZE)) / 2)
        draw_text(painter, x, rect.bottom + 13, text, style.muted, _TICK_SIZE, room=room)
    widest, room = 0.0, up.extra_room + (42.0 if up.label else 58.0)
    for value, text in up.ticks:
        y = rect.top + (value - frame.box.top) * y_scale
        ticks.append((rect.left - _TICK_LENGTH, y, rect.left, y))
        widest = max(widest, min(room, text_width(text, _TICK_SIZE)))
        draw_text(painter, rect.left - 7, y, text, style.muted, _TICK_SIZE, "right", room=room)
    draw_lines(painter, np.array(ticks), border)
    if across.label:
        centre = rect.left + rect.width / 2
        draw_text(painter, centre, rect.bottom + 30, across.label, style.ink, TYPE_SIZE, room=rect.width)
    if up.label:
        painter.save()
        painter.translate(rect.left - 16 - max(widest, 20), rect.top + rect.height / 2)
        painter.rotate(-90 if len(up.label) > 1 else 0)
        draw_text(painter, 0, 0, up.label, style.ink, TYPE_SIZE, room=rect.height + 20)
        painter.restore()


def _draw_legend(painter: QPainter, figure: Figure) -> None:
    rect, size = figure.legend_rect, TYPE_SIZE
    while True:
        widths = [key_sample_width(key) + text_width(key.text, size) for key in figure.keys]
        places, pitch = flow(widths, rect.width), LINE_HEIGHT * size / TYPE_SIZE
        if size <= _SMALLEST_KEY or (
            (places[-1][0] + 1) * pitch <= rect.height and max(widths) <= rect.width
        ):
            break
        size -= 1
    line_widths = {line: start + width for (line, start), width in zip(places, widths, strict=True)}
    top = rect.top + (rect.height - 5 - len(line_widths) * pitch) / 2
    for key, (line, start) in zip(figure.keys, places, strict=True):
        x, y = rect.left + start + (rect.width - line_widths[line]) / 2, top + (line + 0.5) * pitch
        _draw_sample(painter, key, x, y)
        draw_text(painter, x + key_sample_width(key), y, key.text, figure.page.style.ink, size, "left")


def _draw_sample(painter: QPainter, key: Key, x: float, y: float) -> None:
    width = key_sample_width(key) - 5
    if isinstance(key.sample, Marker):
        draw_shapes(painter, np.array([[x + width / 2, y]]), key.sample)
    elif isinstance(key.sample, Stroke):
        draw_lines(painter, np.array([[x, y, x + width, y]]), key.sample)
    else:
        painter.fillRect(QRectF(x + 1, y - 6, width - 1, 12), QColor(*key.sample))
