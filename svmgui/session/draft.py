"""The lesson that is being written."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from svmgui.scene.lesson import Lesson, Step
from svmgui.session.document import Document


class Draft(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.begin(Lesson())

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson.steps else None

    @property
    def unsaved(self) -> bool:
        return self.lesson is not self.document.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def begin(self, lesson: Lesson, path: Path | None = None) -> None:
        self.lesson, self.index, self.document = lesson, 0, Document()
        self.document.note_saved(path, lesson)
        self._earlier: list[tuple[Lesson, int]] = []
        self._gesture: object = None
        self.changed.emit()

    def change(self, lesson: Lesson, gesture: object = None, index: int | None = None) -> None:
        """Consecutive changes with equal gestures, such as the letters of a caption, are undone as one."""
        if gesture is None or gesture != self._gesture:
            self._earlier.append((self.lesson, self.index))
        self.lesson, self._gesture = lesson, gesture
        self.index = max(0, min(self.index if index is None else index, len(lesson.steps) - 1))
        self.changed.emit()

    def undo(self) -> None:
        (self.lesson, self.index), self._gesture = self._earlier.pop(), None
        self.changed.emit()
