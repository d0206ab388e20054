"""The main picture, and the mouse, wheel and keys that edit it."""

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)

from svmgui.analysis.readouts import probe
from svmgui.canvas import pointer_marks as marks
from svmgui.canvas import tools
from svmgui.canvas.banner import Banner
from svmgui.canvas.figure_view import Drag, FigureView
from svmgui.canvas.keyboard import Keyboard
from svmgui.figure.page import Frame
from svmgui.session.session import Session
from svmgui.widgets.guard import guarded
from svmgui.widgets.theme import Appearance

_ZOOM_PER_NOTCH = 1.2
_BY_TAB = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason


@guarded
class Canvas(FigureView):
    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__(session, appearance)
        self.banner = Banner(session, appearance, self)
        self.spotlight = False
        self.readout: list[str] = []
        self._keyboard = Keyboard(session)
        self._pointer: np.ndarray | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleName("Canvas")
        self.setAccessibleDescription("Arrow keys move a cross-hair, and Enter places a point.")
        session.pipeline.shown.connect(self._follow)
        self._follow()

    @property
    def frame(self) -> Frame | None:
        return self.picture.figure.plots[0].frame if self.picture else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot, frame = self.spot(event.position()), self.frame
        if frame and frame.rect.contains(spot) and self.drag is None:
            self._pointer, self._keyboard.crosshair, self.readout = spot, None, []
            self.drag = self._start(event, frame, spot)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer, self._keyboard.crosshair = self.spot(event.position()), None
        super().mouseMoveEvent(event)
        # During a plain drag the next picture repaints soon enough.
        if self.drag is None or self.spotlight or self.session.pen.tool != "point":
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer, self.readout = None, []
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), self.spot(event.position()))

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._zoom(1 + event.value(), self.spot(event.position()))
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.frame and self._keyboard.handle(event, self.frame)):
            super().keyPressEvent(event)
            return
        self._point_with_keys()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        """The press of the key that selects the next point goes to its menu entry."""
        if event.key() == Qt.Key.Key_N and self.session.scene.picked:
            self._show_crosshair()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in _BY_TAB:
            self._show_crosshair()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() in _BY_TAB:
            self._keyboard.crosshair, self.readout = None, []
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.banner.throttle.request()

    def hover(self, spot: np.ndarray) -> None:
        row, tool = self._read(spot), self.session.pen.tool
        if self.frame is None or not self.frame.rect.contains(spot):
            self.setCursor(Qt.CursorShape.ArrowCursor)
        elif tool == "pan" or (tool in ("point", "select") and (row is not None or self.grip_at(spot))):
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.setCursor(Qt.CursorShape.CrossCursor)

    def paint_over(self, painter: QPainter) -> None:
        if self.picture is None or self.frame is None:
            return
        page, crosshair = self.picture.figure.page, self._keyboard.crosshair
        if isinstance(self.drag, tools.Gesture) and self.drag.marquee:
            marks.draw_marquee(painter, self.frame, self.drag.marquee, page.style)
        if crosshair is not None:
            marks.draw_crosshair(painter, crosshair, page.style)
        spot = crosshair if self._pointer is None else self._pointer
        if spot is None:
            return
        if self.spotlight:
            marks.draw_spotlight(painter, spot, page)
        if tools.TOOLS[self.session.pen.tool].brush and self.frame.rect.contains(spot):
            marks.draw_brush(painter, spot, page.style)
        elif self.readout and not self.spotlight:
            marks.draw_readout(painter, spot, self.readout, page)

    def _start(self, event: QMouseEvent, frame: Frame, spot: np.ndarray) -> Drag | None:
        scene, pen = self.session.scene, self.session.pen
        gesture, label = tools.TOOLS[pen.tool].gesture, pen.label
        if event.button() == Qt.MouseButton.MiddleButton:
            gesture = tools.Pan
        elif event.button() == Qt.MouseButton.RightButton:
            gesture = tools.Add if pen.tool == "point" else gesture
            label = tools.other_class(scene, label) if scene.kind == "classification" else label
        elif event.button() != Qt.MouseButton.LeftButton:
            return None
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            gesture = tools.Extend
        elif pen.tool in ("point", "select") and self._grip_comes_first(frame, spot):
            return self.take_grip(spot)
        return gesture(self.session, frame, spot, label)

    def _grip_comes_first(self, frame: Frame, spot: np.ndarray) -> bool:
        found = self.grip_at(spot)
        if found and found[1].yields_to_points:
            return tools.point_at(self.session.scene, frame, spot) is None
        return found is not None

    def _zoom(self, factor: float, spot: np.ndarray) -> None:
        if self.frame and self.drag is None:
            self.session.commit(tools.zoom_view(self.session.scene, factor, self.frame.to_data(spot)))

    def _show_crosshair(self) -> None:
        if self.frame:
            self._keyboard.appear(self.frame)
            self._point_with_keys()

    def _point_with_keys(self) -> None:
        self._pointer = None
        self._read(self._keyboard.crosshair)
        self.update()

    def _follow(self) -> None:
        self._read(self._keyboard.crosshair)
        self.set_drawing(self.session.snapshot.canvas)

    def _read(self, spot: np.ndarray | None) -> int | None:
        """Fills the readout for a spot, and returns the row there."""
        snapshot, frame, self.readout = self.session.snapshot, self.frame, []
        if spot is None or frame is None or not frame.rect.contains(spot):
            return None
        row = tools.point_at(snapshot.scene, frame, spot)
        if fit := snapshot.current_fit:
            self.readout = probe(snapshot.visible_scene, fit, frame.to_data(spot), row)
        return row
