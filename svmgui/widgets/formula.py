"""Typeset mathematics."""

from functools import lru_cache, partial
from threading import Lock

from PySide6.QtCore import QByteArray, QRectF, QSize, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmgui.session.worker import Worker, once
from svmgui.widgets.guard import guarded
from svmgui.widgets.theme import Appearance

_TYPE_SIZE = 16
_FIRST_DELAY_MS = 500
"""Loading the typesetter would otherwise compete with the first fit."""
_typesetter = Lock()


@lru_cache(maxsize=256)
def typeset(latex: str, colour: str) -> bytes:
    """The formula as SVG."""
    if r"\sum" in latex:  # Between brackets that stretch, ziamath makes a sum 2,000 pixels tall.
        latex = latex.replace(r"\left(", r"\Big(").replace(r"\right)", r"\Big)")
    with _typesetter:
        import ziamath

        ziamath.config.svg2 = False
        return ziamath.Latex(latex, size=_TYPE_SIZE, color=colour).svg().encode()


@guarded
class FormulaLabel(QWidget):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._latex = ""
        self._renderer = QSvgRenderer(self)
        self._worker = Worker(self)
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._typeset)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        appearance.changed.connect(self._typeset)

    def set_latex(self, latex: str) -> None:
        if latex != self._latex:
            self._latex = latex
            self.setAccessibleName(latex)
            self._delay.start(0 if typeset.cache_info().currsize else _FIRST_DELAY_MS)

    def sizeHint(self) -> QSize:
        height = self._renderer.viewBoxF().height() if self._renderer.isValid() else 0
        return QSize(0, self._appearance.size(max(height + 2, 26)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._renderer.isValid():
            size = self._renderer.viewBoxF().size()
            area = QRectF(0, 0, 0, 0)
            area.setSize(size * min(self._appearance.zoom, self.width() / max(size.width(), 1)))
            area.moveCenter(QRectF(self.rect()).center())
            with QPainter(self) as painter:
                self._renderer.render(painter, area)

    def _typeset(self) -> None:
        if self._latex:
            colour = QColor(*self._appearance.style.ink).name()
            self._worker.submit(once(partial(typeset, self._latex, colour)), self._show)

    def _show(self, svg: bytes) -> None:
        self._renderer.load(QByteArray(svg))
        self.updateGeometry()
        self.update()
