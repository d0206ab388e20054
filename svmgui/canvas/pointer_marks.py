"""What is drawn for the pointer, over the picture and never exported."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from svmgui.canvas.tools import BRUSH_RADIUS
from svmgui.figure.marks import DOTTED, Stroke, rectangle
from svmgui.figure.page import Frame, Page
from svmgui.figure.style import Style
from svmgui.paint.geometry import q_brush, q_pen, q_polygon
from svmgui.paint.lines import draw_lines
from svmgui.paint.text import draw_text, text_width
from svmgui.scene.view import Box

_SPOTLIGHT_RADIUS = 85.0
_TYPE_SIZE, _LINE_HEIGHT, _PADDING, _CLEARANCE = 12.0, 16.0, 7.0, 18.0


def draw_brush(painter: QPainter, spot: np.ndarray, style: Style) -> None:
    painter.setPen(q_pen(Stroke(style.ink, 1.2, DOTTED)))
    painter.setBrush(q_brush(style.ink.faded(0.06)))
    painter.drawEllipse(QPointF(*spot), BRUSH_RADIUS, BRUSH_RADIUS)


def draw_marquee(painter: QPainter, frame: Frame, box: Box, style: Style) -> None:
    painter.setPen(q_pen(Stroke(style.accent, 1.2)))
    painter.setBrush(q_brush(style.accent.faded(0.08)))
    painter.drawPolygon(q_polygon(frame.to_page(rectangle(box))))


def draw_crosshair(painter: QPainter, spot: np.ndarray, style: Style) -> None:
    arms = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    draw_lines(painter, np.hstack([spot + 4 * arms, spot + 15 * arms]), Stroke(style.accent, 2.0))


def draw_spotlight(painter: QPainter, spot: np.ndarray, page: Page) -> None:
    shade = QRadialGradient(QPointF(*spot), _SPOTLIGHT_RADIUS)
    shade.setColorAt(0.9, QColor(0, 0, 0, 0))
    shade.setColorAt(1.0, QColor(0, 0, 0, 125))
    painter.fillRect(QRectF(0, 0, page.width, page.height), shade)


def draw_readout(painter: QPainter, spot: np.ndarray, lines: list[str], page: Page) -> None:
    """Below and to the right of the pointer, unless the page ends there."""
    width = min(max(text_width(line, _TYPE_SIZE) for line in lines), page.width / 2 - _CLEARANCE)
    size = np.array([width + 2 * _PADDING, len(lines) * _LINE_HEIGHT + _PADDING])
    fits = spot + _CLEARANCE + size < (page.width, page.height)
    left, top = np.where(fits, spot + _CLEARANCE, spot - _CLEARANCE - size)
    painter.setPen(q_pen(Stroke(page.style.faint)))
    painter.setBrush(q_brush(page.style.paper.faded(0.94)))
    painter.drawRoundedRect(QRectF(left, top, *size), 5, 5)
    for index, line in enumerate(lines):
        y = top + _PADDING / 2 + (index + 0.5) * _LINE_HEIGHT
        draw_text(painter, left + _PADDING, y, line, page.style.ink, _TYPE_SIZE, "left", room=width)
