"""A widget that shows a Drawing. It is rendered in the background, so the GUI thread only copies pixels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from svmgui.figure.figure import Drawing, Figure, Grip, Plot, Pointer
from svmgui.figure.page import Page
from svmgui.paint.figure import render
from svmgui.session.session import Session
from svmgui.session.worker import Worker
from svmgui.widgets.guard import guarded
from svmgui.widgets.theme import Appearance

GRIP_REACH = 11.0
_STILL_MS = 130
_SLOWEST_PACE_MS = 50

Drag = Callable[[np.ndarray], None]
"""A gesture in progress. It is told each new spot of the pointer, in page units."""


@dataclass(frozen=True, eq=False)
class Picture:
    serial: int
    drawing: Drawing
    figure: Figure
    image: QImage


@guarded
class FigureView(QWidget):
    """Shows a quick draft of every change, and the full picture once things are still."""

    painted = Signal()

    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__()
        self.session = session
        self.appearance = appearance
        self.picture: Picture | None = None
        self.drag: Drag | None = None
        self._drawing: Drawing | None = None
        self._serial = 0
        self._veiled = False
        self._drafter = Worker(self, grace=60)
        # A thread of its own, so that a click never waits for a full picture that it has made obsolete.
        self._finisher = Worker(self)
        self._still = QTimer(self, singleShot=True, interval=_STILL_MS)
        self._still.timeout.connect(self._finish)
        self._unused_spot: np.ndarray | None = None
        self._pace = QTimer(self, singleShot=True, interval=_SLOWEST_PACE_MS)
        self._pace.timeout.connect(self._drag_on)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(200, 150)
        appearance.changed.connect(self.redraw)

    @property
    def busy(self) -> bool:
        return self._drafter.busy or self._finisher.busy or self._still.isActive()

    def set_drawing(self, drawing: Drawing | None) -> None:
        self._drawing, self._veiled = drawing, False
        if drawing is None:
            self._drafter.cancel()
            self._finisher.cancel()
            self.picture = None
            self.update()
        self.redraw()

    def veil(self) -> None:
        """Fades the picture, to say that it is out of date."""
        self._veiled = True
        self.update()

    def redraw(self) -> None:
        if self._drawing and self.isVisible():
            self._serial += 1
            self._finisher.cancel()
            self._still.stop()
            self._drafter.submit(self._job(self._drawing, draft=True), self._arrived)

    def spot(self, position: QPointF) -> np.ndarray:
        return np.array([position.x(), position.y()]) / self.appearance.zoom

    def grip_at(self, spot: np.ndarray) -> tuple[Plot, Grip, int] | None:
        for plot in self.picture.figure.plots if self.picture else ():
            if plot.frame.rect.contains(spot):
                for grip in plot.grips:
                    index = 0 if grip.points is None else plot.frame.nearest(grip.points, spot, GRIP_REACH)
                    if index is not None:
                        return plot, grip, index
        return None

    def take_grip(self, spot: np.ndarray) -> Drag | None:
        found = self.grip_at(spot)
        if found is None:
            return None
        (plot, grip, index), gesture = found, object()

        def drag(to: np.ndarray) -> None:
            pointer = Pointer(plot.frame.to_data(to), plot.frame.to_data(spot), to - spot, index)
            self.session.commit(grip.edit(self.session.scene, pointer), grip.label, gesture)

        drag(spot)
        return drag

    def hover(self, spot: np.ndarray) -> None:
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self.grip_at(spot) else Qt.CursorShape.ArrowCursor
        )

    def paint_over(self, painter: QPainter) -> None:
        """Draws what belongs to the pointer and not to the picture, in page units."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.drag = self.take_grip(self.spot(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.drag is None:
            self.hover(self.spot(event.position()))
            return
        self._unused_spot = self.spot(event.position())
        if not self._pace.isActive():
            self._drag_on()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag_on()
        self.drag = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        paper = self.appearance.style.paper
        with QPainter(self) as painter:
            if self.picture is None or self.picture.image.deviceIndependentSize().toSize() != self.size():
                painter.fillRect(self.rect(), QColor(*paper))
            if self.picture:
                painter.drawImage(0, 0, self.picture.image)
            if self._veiled:
                painter.fillRect(self.rect(), QColor(*paper.faded(0.65)))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.appearance.zoom, self.appearance.zoom)
            self.paint_over(painter)
        self.painted.emit()

    def _drag_on(self) -> None:
        """One move a picture: a mouse reports faster, and threads that share the GIL slow each other."""
        spot, self._unused_spot, before = self._unused_spot, None, self.session.scene
        self._pace.stop()
        if self.drag and spot is not None:
            self.drag(spot)
            if self.session.scene is not before:
                self._pace.start()

    def _job(self, drawing: Drawing, draft: bool) -> Callable[[], Iterator[Picture | None]]:
        zoom, ratio = self.appearance.zoom, self.devicePixelRatioF()
        page = Page(self.width() / zoom, self.height() / zoom, self.appearance.style, zoom * ratio, live=True)
        return partial(_render, self._serial, drawing, replace(page, draft=draft), ratio)

    def _finish(self) -> None:
        if self._drawing:
            self._finisher.submit(self._job(self._drawing, draft=False), self._arrived)

    def _arrived(self, picture: Picture) -> None:
        self.picture = picture
        if picture.figure.page.draft and picture.serial == self._serial:
            self._still.start()
        self.update()
        self._drag_on()


def _render(serial: int, drawing: Drawing, page: Page, pixel_ratio: float) -> Iterator[Picture | None]:
    figure = drawing(page)
    yield None
    image = render(figure)
    image.setDevicePixelRatio(pixel_ratio)
    yield Picture(serial, drawing, figure, image)
