"""Placing and moving points with the keyboard alone."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from svmgui.canvas.tools import other_class, point_at, shift_view
from svmgui.figure.page import Frame
from svmgui.scene import points
from svmgui.scene.projection import positions
from svmgui.scene.rows import usable
from svmgui.scene.scene import Scene
from svmgui.session.session import Session

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_STEP, _FINE_STEP, _PAN_STEP = 12.0, 2.0, 40.0

CANVAS_KEYS = (
    ("Arrows", "Move cross-hair or selection"),
    ("Shift+Arrows", "The same, finely"),
    ("Enter", "Add or select a point"),
    ("Shift+Enter", "Add the other class"),
    ("Ctrl+Arrows", "Pan"),
)


def pick_next(scene: Scene, step: int) -> Scene:
    rows = np.flatnonzero(usable(scene))
    if not len(rows):
        return scene
    index = np.searchsorted(rows, scene.picked[-1]) + step if scene.picked else min(step, 0)
    return points.pick(scene, [rows[index % len(rows)]])


class Keyboard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._gesture = object()
        self.crosshair: np.ndarray | None = None
        """In page units; shown from the first key until the mouse moves."""

    def handle(self, event: QKeyEvent, frame: Frame) -> bool:
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if not event.isAutoRepeat():
            self._gesture = object()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._enter(frame, shift)
        elif event.key() not in _ARROWS:
            return False
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._session.commit(
                shift_view(self._session.scene, _PAN_STEP / frame.scale * _ARROWS[event.key()])
            )
        else:
            self._step(frame, np.array(_ARROWS[event.key()]) * (_FINE_STEP if shift else _STEP))
        return True

    def appear(self, frame: Frame) -> None:
        """Shows the cross-hair: on the selection if there is one, so that its point can be read."""
        scene = self._session.scene
        self.crosshair = (
            frame.to_page(positions(scene)[scene.picked[-1]]) if scene.picked else self._spot(frame)
        )

    def _step(self, frame: Frame, by: np.ndarray) -> None:
        scene, rect = self._session.scene, frame.rect
        if scene.picked:
            self._session.commit(
                points.move(scene, scene.picked, by / frame.scale), "Move points", self._gesture
            )
            self.appear(frame)
        else:
            self.crosshair = (self._spot(frame) + by).clip((rect.left, rect.top), (rect.right, rect.bottom))

    def _enter(self, frame: Frame, other: bool) -> None:
        scene, label = self._session.scene, self._session.pen.label
        shown, self.crosshair = self.crosshair is not None, self._spot(frame)
        row = point_at(scene, frame, self.crosshair)
        if scene.picked or not shown:
            self._session.commit(points.pick(scene, ()))
        elif row is not None and not other:
            self._session.commit(points.pick(scene, [row]))
        else:
            place = frame.to_data(self.crosshair)[None]
            self._session.commit(
                points.add(scene, place, other_class(scene, label) if other else label), "Add a point"
            )

    def _spot(self, frame: Frame) -> np.ndarray:
        return frame.to_page(frame.box.centre) if self.crosshair is None else self.crosshair
