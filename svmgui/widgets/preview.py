"""A picture in miniature, or a sentence in its place."""

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from svmgui.widgets.guard import guarded

_CHEQUER_PIXELS = 8


@guarded
class Preview(QWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.content: QImage | str = ""
        self.setAccessibleName("Preview")
        self.setMinimumSize(320, 240)

    def present(self, content: QImage | str) -> None:
        self.content = content
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            if isinstance(self.content, str):
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.content)
                return
            place = QRectF(room)
            place.setSize(QSizeF(self.content.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(room.center())
            pixels = place.toRect()
            painter.fillRect(pixels, _chequers())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(pixels, self.content)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(pixels.adjusted(-1, -1, 0, 0))


def _chequers() -> QBrush:
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(QColor("#FAFAFA"))
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, QColor("#E2E2E2"))
    return QBrush(tile.scaled(2 * _CHEQUER_PIXELS, 2 * _CHEQUER_PIXELS))
