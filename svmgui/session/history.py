"""Undo and redo. A step keeps only the fields that it changed, so undoing never undoes a later pan."""

from dataclasses import dataclass, fields, replace
from typing import Any

from svmgui.formats.opening import Origin
from svmgui.scene.scene import Scene
from svmgui.session.document import Document

_MOST_STEPS = 1000
_MOST_BYTES = 200_000_000


@dataclass(frozen=True, eq=False)
class State:
    scene: Scene
    origin: Origin | None
    document: Document


@dataclass(frozen=True, eq=False)
class Step:
    label: str
    before: State
    after: State
    changed: frozenset[str]
    gesture: object
    size: int

    def restore(self, current: Scene, side: State) -> State:
        values: dict[str, Any] = {name: getattr(side.scene, name) for name in self.changed}
        return replace(side, scene=replace(current, **values))


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._oldest = object()
        """The revision with nothing left to undo."""

    @property
    def revision(self) -> object:
        """The same object whenever the work is the same, for telling whether it has been saved."""
        return self.done[-1] if self.done else self._oldest

    def record(self, label: str, before: State, after: State, gesture: object = None) -> None:
        """Consecutive changes with the same gesture, such as the moves of one drag, make one step."""
        changed = _changed_fields(before.scene, after.scene)
        if gesture is not None and self.done and self.done[-1].gesture is gesture:
            earlier = self.done.pop()
            label, before, changed = earlier.label, earlier.before, changed | earlier.changed
        self.done.append(Step(label, before, after, changed, gesture, _size(before.scene, after.scene)))
        self.undone.clear()
        while len(self.done) > _MOST_STEPS or (
            len(self.done) > 2 and sum(step.size for step in self.done) > _MOST_BYTES
        ):
            self._oldest = self.done.pop(0)

    def undo(self, current: Scene) -> State:
        step = self.done.pop()
        self.undone.append(step)
        return step.restore(current, step.before)

    def redo(self, current: Scene) -> State:
        step = self.undone.pop()
        self.done.append(step)
        return step.restore(current, step.after)


def _changed_fields(before: Scene, after: Scene) -> frozenset[str]:
    changed = {
        field.name for field in fields(Scene) if getattr(before, field.name) != getattr(after, field.name)
    }
    if "data" in changed:
        changed.add("picked")
    if before.axes != after.axes:
        changed.add("view")
    return frozenset(changed)


def _size(before: Scene, after: Scene) -> int:
    """The memory that the step alone keeps alive."""
    if before.data is after.data:
        return 0
    shared = {id(column.values) for column in after.data.columns}
    own = sum(column.values.nbytes for column in before.data.columns if id(column.values) not in shared)
    return own + 8 * len(before.data)
