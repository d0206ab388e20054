"""Finds the controls and readouts that a lesson's step could show."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject

from svmgui.formats.opening import Opened
from svmgui.scene.controls import Control, Formula, Note, Table, leaves
from svmgui.scene.examples import FIRST_EXAMPLE, example
from svmgui.scene.lesson import VIEW_PREFIX
from svmgui.scene.scene import Scene
from svmgui.session.session import Session

Describer = Callable[[Session], Iterable[Control]]


class StepControls(QObject):
    """Readouts and a view's controls depend on the fit, so the step is solved in a session out of sight."""

    def __init__(self, parent: QObject, describe: Describer) -> None:
        super().__init__(parent)
        self._describe = describe
        self._session = Session(Opened(example(FIRST_EXAMPLE)), self)
        self._session.only_controls = frozenset()  # As in a lesson, where a hidden model keeps its readouts.
        self.solved = self._session.pipeline.shown
        """More may be known now."""

    def titles(self, scene: Scene) -> dict[str, str]:
        """By key."""
        self._session.commit(scene)
        found, snapshot = _titles(self._describe(self._session)), self._session.snapshot
        if snapshot.view and snapshot.subject and snapshot.scene is scene:
            own = _titles(snapshot.view.controls(snapshot.subject))
            found |= {VIEW_PREFIX + key: f"{snapshot.view.title}: {title}" for key, title in own.items()}
        return found


def _titles(controls: Iterable[Control]) -> dict[str, str]:
    usable = (each for each in leaves(controls) if not isinstance(each, Note | Formula | Table))
    return {control.key: control.label or control.key.capitalize() for control in usable}
