"""The Lessons menu: choosing a lesson, moving through it, and its handout."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from svmgui.app.commands import Commands
from svmgui.app.opening import Opener
from svmgui.app.saving import Saver
from svmgui.app.sources import open_lesson
from svmgui.export.choices import Choices
from svmgui.export.handout import handout
from svmgui.formats.atomic import write_atomically
from svmgui.formats.errors import FormatError
from svmgui.formats.lesson_file import LESSON_FILE, bundled_lessons, lesson_title
from svmgui.scene.controls import Button, Notice
from svmgui.scene.lesson import Lesson
from svmgui.session.player import Player
from svmgui.session.session import Session
from svmgui.session.worker import Worker
from svmgui.widgets.basics import plain_button_text


class Lessons(QObject):
    def __init__(
        self, window: QWidget, commands: Commands, session: Session, opener: Opener, saver: Saver
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._opener, self._saver = window, session, opener, saver
        self.player = player = Player(session)
        self._printer = Worker(self)
        for number, (name, path) in enumerate(bundled_lessons().items(), 1):
            title = plain_button_text(f"{number}.  {lesson_title(path)}")
            commands.add("Lessons", f"lesson-{name}", title, partial(self.play, path))
        commands.separate("Lessons")
        add = partial(commands.add, "Lessons/This lesson", enabled=lambda: player.lesson is not None)
        self.bar_actions = [
            add(
                "lesson-back",
                "Previous step",
                player.back,
                "PgUp",
                icon="chevron-left",
                enabled=lambda: not player.at_start,
            ),
            add(
                "lesson-on",
                "Next step",
                player.forward,
                "PgDown",
                icon="chevron-right",
                enabled=lambda: not player.at_end,
            ),
            add("lesson-reset", "Reset this step", player.reset, "Ctrl+R", icon="restore"),
            add(
                "lesson-controls",
                "Show all controls",
                player.flip_controls,
                "Ctrl+L",
                icon="tune-variant",
                checked=lambda: player.all_controls,
            ),
            add(
                "lesson-leave",
                "Leave the lesson",
                player.leave,
                "Ctrl+W",
                icon="close",
                help="Leave the lesson, and go back to your own work.",
            ),
        ]
        add("lesson-handout", "Save a PDF handout…", lambda: self.print(player.lesson or Lesson()))
        commands.add("Lessons", "lesson-open", "Play a lesson file…", self._choose_to_play)
        opener.lesson_chosen.connect(self.play)

    def play(self, path: Path) -> None:
        def start(lesson: Lesson) -> None:
            self.player.start(lesson)
            if path not in bundled_lessons().values():
                self._opener.remember(path)

        self._session.in_background("Opening the lesson…", partial(open_lesson, path), start)

    def choose_file(self) -> Path | None:
        kinds = f"Lessons (*{LESSON_FILE.suffix});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._window, "Open a lesson", self._opener.folder, kinds)
        return Path(name) if name else None

    def print(self, lesson: Lesson) -> None:
        path = self._saver.choose_path("handout", ".pdf", lesson.title or "Handout")
        if path is None:
            return
        announce = self._session.announce

        def stop() -> None:
            self._printer.cancel()
            announce(None)

        def fail(error: Exception) -> None:
            announce(Notice(str(error), serious=True))
            if not isinstance(error, FormatError):
                raise error

        self._printer.submit(partial(_printing, lesson, path), announce, fail)
        announce(Notice("Making the handout…", (Button("stop", "Stop", command=stop),)))

    def _choose_to_play(self) -> None:
        if path := self.choose_file():
            self.play(path)


def _printing(lesson: Lesson, path: Path) -> Iterator[Notice | None]:
    for content in handout(lesson, Choices(".pdf")):
        yield None
        if content:
            write_atomically(path, content)
    yield Notice(f"Saved “{path.name}”.")
