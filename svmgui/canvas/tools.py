"""The drawing tools. Pressing with one starts a gesture, and the whole gesture is one undo step."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from svmgui.figure.page import Frame
from svmgui.figure.points import marker_size
from svmgui.scene import points
from svmgui.scene.projection import positions
from svmgui.scene.rows import class_counts
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box
from svmgui.session.session import Session

BRUSH_RADIUS = 28.0
_DRAG_THRESHOLD = 3.0
_SPRAY_SPACING = 9.0


def point_at(scene: Scene, frame: Frame, spot: np.ndarray) -> int | None:
    return frame.nearest(positions(scene), spot, marker_size(len(scene.data), frame) / 2 + 4)


def other_class(scene: Scene, label: int) -> int:
    """The next class that has points, going round; or a second class if there is none."""
    others = [code for code in class_counts(scene) if code != label]
    return next((code for code in others if code > label), others[0] if others else int(label == 0))


def shift_view(scene: Scene, by: np.ndarray) -> Scene:
    return replace(scene, view=replace(scene.view, box=scene.view.box.shifted(by)))


def zoom_view(scene: Scene, factor: float, about: np.ndarray | None = None) -> Scene:
    box = scene.view.box
    return replace(
        scene, view=replace(scene.view, box=box.zoomed(factor, box.centre if about is None else about))
    )


class Gesture:
    marquee: Box | None = None

    def __init__(self, session: Session, frame: Frame, spot: np.ndarray, label: int) -> None:
        self.session, self.frame, self.label = session, frame, label
        self.start = self.last = spot
        self._data = session.scene.data
        self.press()

    def __call__(self, spot: np.ndarray) -> None:
        # An undo or a load in mid-gesture leaves its rows meaning something else.
        if self.session.scene.data is self._data:
            self.move(spot)
            self.last = spot

    def press(self) -> None:
        self.move(self.start)

    def move(self, spot: np.ndarray) -> None:
        raise NotImplementedError

    def commit(self, scene: Scene, label: str = "") -> None:
        self._data = scene.data
        self.session.commit(scene, label, self)

    def brushed(self, spot: np.ndarray) -> np.ndarray:
        """The rows under the brush on its way from the last spot to this one."""
        offsets, stroke = self.frame.to_page(positions(self.session.scene)) - self.last, spot - self.last
        along = (offsets @ stroke / max(stroke @ stroke, 1e-9)).clip(0, 1)
        return np.flatnonzero(np.hypot(*(offsets - np.outer(along, stroke)).T) <= BRUSH_RADIUS)


class Place(Gesture):
    """Takes the point under the pointer, or makes one, and carries it."""

    def press(self) -> None:
        scene = self.session.scene
        row = point_at(scene, self.frame, self.start)
        if row is None:
            self.add()
        else:
            self.carry(scene.picked if row in scene.picked else (row,))
            self.commit(points.pick(scene, self._rows))

    def add(self) -> None:
        scene = points.pick(self.session.scene, ())
        self.carry((len(scene.data),))
        self.commit(points.add(scene, self.frame.to_data(self.start)[None], self.label), "Add a point")

    def carry(self, rows: tuple[int, ...]) -> None:
        self._rows, self._held_at, self._moving = rows, self.start, False

    def move(self, spot: np.ndarray) -> None:
        self._moving = self._moving or np.hypot(*(spot - self.start)) > _DRAG_THRESHOLD
        rect = self.frame.rect
        spot = spot.clip((rect.left, rect.top), (rect.right, rect.bottom))
        if self._moving and (spot != self._held_at).any():
            by, self._held_at = (spot - self._held_at) / self.frame.scale, spot
            self.commit(points.move(self.session.scene, self._rows, by), "Move points")


class Add(Place):
    """Makes a point even on top of another."""

    def press(self) -> None:
        self.add()


class Spray(Gesture):
    def press(self) -> None:
        self._unspent = 0.0
        self._puff(np.tile(self.start, (3, 1)))

    def move(self, spot: np.ndarray) -> None:
        count, self._unspent = divmod(self._unspent + float(np.hypot(*(spot - self.last))), _SPRAY_SPACING)
        if count and self.frame.rect.contains(spot):
            self._puff(np.linspace(spot, self.last, int(count), endpoint=False))

    def _puff(self, centres: np.ndarray) -> None:
        scene = self.session.scene
        scatter = np.random.default_rng([scene.seed, len(scene.data)]).normal(
            0, BRUSH_RADIUS / 2, centres.shape
        )
        self.commit(points.add(scene, self.frame.to_data(centres + scatter), self.label), "Spray points")


class Erase(Gesture):
    def move(self, spot: np.ndarray) -> None:
        self.commit(points.delete(self.session.scene, self.brushed(spot)), "Erase points")


class Relabel(Gesture):
    def move(self, spot: np.ndarray) -> None:
        scene = self.session.scene
        row = point_at(scene, self.frame, spot)
        clicked_on_point = spot is self.start and row is not None
        rows = np.array([row]) if clicked_on_point else self.brushed(spot)
        self.commit(points.relabel(scene, rows, self.label), "Relabel points")


class Select(Place):
    """Draws a rectangle on empty canvas, and carries the selection from any of its points."""

    def add(self) -> None:
        self.marquee = Box.centred(self.frame.to_data(self.start), np.zeros(2))
        self.commit(points.pick(self.session.scene, ()))

    def move(self, spot: np.ndarray) -> None:
        if self.marquee is None:
            super().move(spot)
            return
        scene, corners = self.session.scene, self.frame.to_data(np.array([self.start, spot]))
        self.marquee = Box.centred(corners.mean(axis=0), np.ptp(corners, axis=0))
        self.commit(points.pick(scene, np.flatnonzero(self.marquee.contains(positions(scene)))))


class Extend(Select):
    """Shift: puts one point into the selection or takes it out, or draws a rectangle."""

    def press(self) -> None:
        scene = self.session.scene
        row = point_at(scene, self.frame, self.start)
        if row is None:
            self.add()
            return
        others = tuple(other for other in scene.picked if other != row)
        self.carry(others if row in scene.picked else (*others, row))
        self.commit(points.pick(scene, self._rows))


class Pan(Gesture):
    def move(self, spot: np.ndarray) -> None:
        self.commit(shift_view(self.session.scene, (self.last - spot) / self.frame.scale))


@dataclass(frozen=True)
class Tool:
    title: str
    key: str
    icon: str
    help: str
    gesture: Callable[[Session, Frame, np.ndarray, int], Gesture]
    brush: bool = False


TOOLS = {
    "point": Tool(
        "Point", "P", "cursor-default-click-outline", "Click to add a point; drag one to move it.", Place
    ),
    "spray": Tool("Spray", "S", "spray", "Drag to scatter points.", Spray, brush=True),
    "erase": Tool("Erase", "X", "eraser", "Click or drag over points to delete them.", Erase, brush=True),
    "relabel": Tool("Relabel", "R", "brush-variant", "Give points the current class.", Relabel, brush=True),
    "select": Tool(
        "Select", "M", "selection-drag", "Drag a rectangle, then move or delete its points.", Select
    ),
    "pan": Tool("Pan", "H", "hand-back-right-outline", "Drag to move the view; the wheel zooms.", Pan),
}
