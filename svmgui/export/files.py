"""Figures as the bytes of PNG, SVG and PDF files. Safe on any thread."""

import re
from collections.abc import Iterable

import shiboken6
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from svmgui.export.choices import SCREEN_DPI
from svmgui.figure.figure import Figure
from svmgui.formats.errors import FormatError
from svmgui.paint.figure import draw_figure, render
from svmgui.paint.text import printable

_POINTS_PER_INCH = 72
_INCHES_PER_METRE = 1 / 0.0254
_PNG_QUALITY = 65
"""Qt's name for zlib's level 3: little larger than the default, and twice as quick."""


def file_bytes(figure: Figure, suffix: str, dpi: int = SCREEN_DPI) -> bytes:
    if suffix == ".svg":
        return svg_bytes(figure)
    return pdf_bytes([figure], dpi) if suffix == ".pdf" else png_bytes(figure, dpi)


def png_bytes(figure: Figure, dpi: int = SCREEN_DPI) -> bytes:
    return encoded_png(render(figure), dpi)


def encoded_png(image: QImage, dpi: int) -> bytes:
    buffer = _buffer()
    image.setDotsPerMeterX(round(dpi * _INCHES_PER_METRE))
    image.setDotsPerMeterY(round(dpi * _INCHES_PER_METRE))
    if not image.save(buffer, "PNG", _PNG_QUALITY):  # type: ignore[call-overload]
        raise FormatError("There is not enough memory for a picture of this size.")
    return bytes(buffer.data().data())


def svg_bytes(figure: Figure) -> bytes:
    page, buffer = figure.page, _buffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setTitle(printable(page.title) or "Support vector machine")
    generator.setDescription(printable(page.caption) or "Drawn by svmgui")
    generator.setSize(QSize(round(page.width), round(page.height)))
    generator.setViewBox(QRectF(0, 0, page.width, page.height))
    with QPainter(generator) as painter:
        _draw_on_paper(painter, figure)
    # Qt escapes quotation marks in text, so these patterns can match only its own attributes.
    pixels = b'<svg width="%d" height="%d"' % (round(page.width * page.zoom), round(page.height * page.zoom))
    svg = re.sub(rb'<svg width="[^"]*" height="[^"]*"', pixels, bytes(buffer.data().data()), count=1)
    return re.sub(rb'font-family="([^"]*)"', rb"""font-family="'\1', sans-serif" """.rstrip(), svg)


def pdf_bytes(figures: Iterable[Figure], dpi: int = SCREEN_DPI) -> bytes:
    """A page for each figure, as large as its pixels would be at `dpi`. There must be at least one."""
    buffer, painter = _buffer(), QPainter()
    writer = QPdfWriter(buffer)
    writer.setCreator("svmgui")
    try:
        for figure in figures:
            page = figure.page
            points = QSizeF(page.width, page.height) * (page.zoom * _POINTS_PER_INCH / dpi)
            writer.setPageSize(QPageSize(points.toSize(), "", QPageSize.SizeMatchPolicy.ExactMatch))
            writer.setPageMargins(QMarginsF())
            if painter.isActive():
                writer.newPage()
            else:
                writer.setTitle(printable(page.title))
                painter.begin(writer)
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.scale(writer.width() / page.width, writer.height() / page.height)
            _draw_on_paper(painter, figure)
    finally:
        # Deleting ends it too, and unlike end() lets go of the GIL while the page is compressed.
        shiboken6.delete(painter)
    return bytes(buffer.data().data())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _draw_on_paper(painter: QPainter, figure: Figure) -> None:
    page = figure.page
    if not page.style.transparent:
        painter.fillRect(QRectF(-1, -1, page.width + 2, page.height + 2), QColor(*page.style.paper))
    draw_figure(painter, figure)
