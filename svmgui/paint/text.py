"""Draws plain text. Nothing here interprets markup."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QGuiApplication, QPainter

from svmgui.figure.marks import Colour
from svmgui.figure.page import Rect
from svmgui.paint.geometry import q_brush, q_rect

_SMALLEST = 7
_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Control characters become spaces: fonts have no shapes for them, and XML forbids them."""
    return _UNPRINTABLE.sub(" ", text)


@lru_cache(maxsize=1)
def family() -> str:
    """The family that the system's font resolves to, which other programs can find by name."""
    return QFontInfo(QGuiApplication.font()).family()


@lru_cache(maxsize=64)
def font(size: float, bold: bool = False) -> QFont:
    chosen = QFont(family())
    chosen.setPixelSize(round(size))
    chosen.setBold(bold)
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    chosen.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return chosen


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(printable(text))


def draw_text(
    painter: QPainter,
    x: float,
    y: float,
    text: str,
    colour: Colour,
    size: float,
    align: str = "centre",
    *,
    bold: bool = False,
    backing: Colour | None = None,
    room: float | None = None,
) -> None:
    """One line, centred vertically on y. Past `room` it shrinks a little, and is then cut short."""
    text = printable(text)
    if room is not None and text_width(text, size, bold) > room:
        size = max(round(0.75 * size), int(size * room / text_width(text, size, bold)))
        text = QFontMetricsF(font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, room + 1)
    width = text_width(text, size, bold)
    left = x - _ALIGNMENT[align] * width
    if backing is not None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(q_brush(backing))
        painter.drawRoundedRect(QRectF(left - 4, y - 0.72 * size, width + 8, 1.44 * size), 3, 3)
    painter.setFont(font(size, bold))
    painter.setPen(QColor(*colour))
    painter.drawText(QPointF(left, y + 0.36 * size), text)


def draw_paragraph(
    painter: QPainter, rect: Rect, text: str, colour: Colour, size: float, bold: bool = False
) -> None:
    """Wrapped and centred, and smaller if it would not fit."""
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    area, text = q_rect(rect), printable(text)
    while (
        size > _SMALLEST
        and QFontMetricsF(font(size, bold)).boundingRect(area, flags, text).height() > rect.height
    ):
        size -= 1
    painter.setFont(font(size, bold))
    painter.setPen(QColor(*colour))
    painter.drawText(area, flags, text)
