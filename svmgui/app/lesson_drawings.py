"""Looks after the points that are drawn or moved in a lesson's steps, for as long as it plays."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from svmgui.app.recovery import Recovery
from svmgui.app.saving import Answer, Saver, Then
from svmgui.formats.lesson_file import LESSON_FILE, lesson_bytes
from svmgui.scene.lesson import Lesson
from svmgui.session.document import Document
from svmgui.session.player import Player
from svmgui.session.session import Session

_DELAY_MS = 800


class LessonDrawings(QObject):
    """They are kept as a copy of the whole lesson, so that one question covers every step."""

    def __init__(self, session: Session, player: Player, saver: Saver, recovery: Recovery) -> None:
        super().__init__(recovery)
        self._player, self._saver, self._recovery = player, saver, recovery
        self._document = Document()
        self._copied: list[object] = []
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.flush)
        session.changed.connect(self._follow)

    def flush(self) -> None:
        """Brings the recovery copy up to date."""
        self._timer.stop()
        if (revisions := self._unsaved()) == self._copied:
            return
        self._copied = revisions
        if revisions:
            self._recovery.keep(self, LESSON_FILE, partial(lesson_bytes, self._lesson()))
        else:
            self._recovery.drop(self)

    def discard(self) -> None:
        self._copied = self._unsaved()
        self._recovery.drop(self)

    def may_part(self, after_saving: Then) -> bool:
        if not (revisions := self._unsaved()):
            return True
        lesson = self._lesson()
        answer = self._saver.ask(f"the points of “{lesson.title or 'Untitled'}”, in a copy of that lesson")
        if answer == Answer.Save and (
            path := self._saver.choose_path(LESSON_FILE.noun, LESSON_FILE.suffix, f"{lesson.title} copy")
        ):
            self._saver.write(self._document, revisions, path, partial(lesson_bytes, lesson), after_saving)
        return answer == Answer.Discard

    def _follow(self) -> None:
        if (self._player.lesson or self._copied) and not self._timer.isActive():
            self._timer.start()

    def _unsaved(self) -> list[object]:
        revisions = [work.revision for work in self._player.drawn_in().values()]
        return [] if revisions == self._document.saved else revisions

    def _lesson(self) -> Lesson:
        lesson = self._player.lesson or Lesson()
        for index, work in self._player.drawn_in().items():
            step, scene = lesson.steps[index], work.state.scene
            changed = replace(step, scene=step.revealed(scene) if step.question else scene)
            lesson = lesson.with_steps(index, index + 1, changed)
        return lesson
