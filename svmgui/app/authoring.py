"""Writing a lesson: the editor, its file, and the safety of what is not yet saved."""

from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from svmgui.app.commands import Commands
from svmgui.app.lessons import Lessons
from svmgui.app.recovery import Recovery
from svmgui.app.saving import Answer, Saver, Then
from svmgui.app.sources import open_lesson
from svmgui.formats.lesson_file import LESSON_FILE, lesson_bytes
from svmgui.panels.lesson_editor import LessonEditor
from svmgui.scene.lesson import Lesson
from svmgui.session.document import NEVER_SAVED
from svmgui.session.draft import Draft
from svmgui.session.session import Session
from svmgui.session.step_controls import Describer

_AUTOSAVE_MS = 800


class Authoring(QObject):
    def __init__(
        self,
        window: QWidget,
        commands: Commands,
        session: Session,
        lessons: Lessons,
        saver: Saver,
        recovery: Recovery,
        describe: Describer,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._lessons = window, session, lessons
        self._saver, self._recovery, self._describe = saver, recovery, describe
        self.draft = Draft(self)
        self._timer = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._timer.timeout.connect(self._copy)
        self.draft.changed.connect(self._protect)
        recovery.register(LESSON_FILE, partial(self._open, recovering=True))
        commands.add("Lessons", "lesson-edit", "Write a lesson…", self.edit)
        commands.add("Lessons", "lesson-add", "Add this scene to my lesson", self._add_scene, "Ctrl+D")

    @cached_property
    def editor(self) -> LessonEditor:
        draft, lessons = self.draft, self._lessons
        commands = (
            ("New", partial(self._after_asking, lambda: draft.begin(Lesson()))),
            ("Open…", self._choose),
            ("Save", self._save),
            ("Save as…", partial(self._save, choose=True)),
            ("Handout…", lambda: lessons.print(draft.lesson)),
            ("Play", self._play),
        )
        editor = LessonEditor(self._window, self._session, draft, self._describe, commands)
        editor.addActions(lessons.bar_actions[:2])
        return editor

    def edit(self) -> None:
        """With nothing written yet, the lesson that is playing is the starting point."""
        playing = self._lessons.player
        if playing.lesson and not (self.draft.lesson.steps or self.draft.unsaved):
            self.draft.begin(playing.lesson)
            self.draft.index = playing.index
        self.editor.present()

    def flush(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._copy()

    def discard(self) -> None:
        self._timer.stop()
        self._recovery.drop(self.draft)

    def may_part(self, after_saving: Then) -> bool:
        """Whether the draft may go now. If the answer is to save it, `after_saving` follows that."""
        if not self.draft.unsaved:
            return True
        answer = self._saver.ask(f"the lesson “{self.draft.lesson.title or 'Untitled'}”")
        if answer == Answer.Save:
            self._save(then=after_saving)
        return answer == Answer.Discard

    def _after_asking(self, then: Then) -> None:
        if self.may_part(then):
            then()

    def _add_scene(self) -> None:
        self.editor.present()
        self.editor.add_scene()

    def _play(self) -> None:
        self.editor.hide()
        self._lessons.player.start(self.draft.lesson, self.draft.index)

    def _choose(self) -> None:
        if path := self._lessons.choose_file():
            self._open(path)

    def _open(self, path: Path, recovering: bool = False) -> None:
        def take(lesson: Lesson) -> None:
            self.draft.begin(lesson, None if recovering else path)
            if recovering:
                self.draft.document.saved = NEVER_SAVED
                self._recovery.adopt(self.draft, path)
            self.editor.present()

        def opened(lesson: Lesson) -> None:
            self._after_asking(partial(take, lesson))

        self._session.in_background("Opening the lesson…", partial(open_lesson, path, empty=True), opened)

    def _save(self, choose: bool = False, then: Then = lambda: None) -> None:
        def saved() -> None:
            self.draft.changed.emit()
            then()

        lesson, document = self.draft.lesson, self.draft.document
        if path := self._saver.destination(document, LESSON_FILE, lesson.title or "Lesson", choose):
            self._saver.write(document, lesson, path, partial(lesson_bytes, lesson), saved)

    def _protect(self) -> None:
        if not self.draft.unsaved:
            self.discard()
        elif not self._timer.isActive():
            self._timer.start()

    def _copy(self) -> None:
        self._recovery.keep(self.draft, LESSON_FILE, partial(lesson_bytes, self.draft.lesson))
