"""Opening data in the window: from the menu, a drop, the clipboard, the recent files or the examples."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QSettings, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QFileDialog, QWidget

from svmgui.app.commands import Commands
from svmgui.app.sources import open_checked
from svmgui.formats.errors import Ambiguous, FormatError
from svmgui.formats.lesson_file import LESSON_FILE
from svmgui.formats.opening import EXAMPLE_TITLES, Opened, open_example
from svmgui.formats.reading import FILE_PATTERNS, ReadOptions
from svmgui.formats.scene_file import SCENE_FILE
from svmgui.scene.controls import Button, Notice
from svmgui.scene.edits import with_choices_of, with_presentation_of
from svmgui.scene.examples import EXAMPLES, switch_example
from svmgui.scene.numbers import counted
from svmgui.scene.rows import skipped_count
from svmgui.session.session import Session
from svmgui.widgets.basics import plain_button_text

_MOST_RECENT = 8
_GUESS = ReadOptions()


def source_in(content: QMimeData | None) -> Path | str | None:
    """The file, or failing that the text, that was dropped or pasted."""
    if content is None:
        return None
    if content.hasUrls():
        return next((Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()), None)
    return content.text() or None


class Opener(QObject):
    lesson_chosen = Signal(object)

    def __init__(self, window: QWidget, commands: Commands, session: Session, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._session, self._settings = window, session, settings
        commands.add("File", "open", "Open…", self.choose_file, QKeySequence.StandardKey.Open)
        self._recent_menu = commands.menu("File/Open recent")
        self._recent_menu.aboutToShow.connect(self._list_recent)
        for name, title in EXAMPLE_TITLES.items():
            commands.add("File/Examples", f"example-{name}", title, partial(self.open_example, name))
        commands.add("File", "paste", "Paste cells as data", self._paste, QKeySequence.StandardKey.Paste)

    @property
    def recent(self) -> list[Path]:
        names = self._settings.value("recent", [], list)
        return [Path(name) for name in names] if isinstance(names, list) else []

    @property
    def folder(self) -> str:
        return str(self.recent[0].parent) if self.recent else ""

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self._settings.setValue("recent", [str(path) for path in paths][:_MOST_RECENT])

    def choose_file(self) -> None:
        patterns = " ".join([f"*{SCENE_FILE.suffix}", f"*{LESSON_FILE.suffix}", *FILE_PATTERNS])
        kinds = f"Data, scenes and lessons ({patterns});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", self.folder, kinds)
        if name:
            self.open(Path(name))

    def open(self, source: Path | str, options: ReadOptions = _GUESS) -> None:
        if isinstance(source, Path) and LESSON_FILE.recognises(source):
            self.lesson_chosen.emit(source)
            return
        name = source.name if isinstance(source, Path) else "the pasted cells"
        self._session.in_background(
            f"Opening {name}…",
            partial(open_checked, source, options),
            partial(self._opened, source),
            partial(self.explain_failure, source, options),
        )

    def open_example(self, name: str) -> None:
        if name in EXAMPLES:
            self._session.load(Opened(switch_example(self._session.scene, name)), "Open an example")
        else:
            self._session.in_background("Opening…", partial(open_example, name), partial(self._opened, None))

    def explain_failure(self, source: Path | str, options: ReadOptions, error: FormatError) -> Notice:
        """Where the file can be read in several ways, each is a button."""
        if not isinstance(error, Ambiguous):
            name = source.name if isinstance(source, Path) else ""
            return Notice(
                str(error) if name in str(error) else f"{name} was not opened. {error}", serious=True
            )
        changes: list[tuple[str, dict]] = [(title, {error.option: value}) for title, value in error.choices]
        buttons = tuple(
            Button(title, title, command=partial(self.open, source, replace(options, **change)))
            for title, change in changes
        )
        return Notice(str(error), buttons, serious=True)

    def receive(self, source: Path | str | None, opened: Opened) -> None:
        if source is not None:
            self._session.return_to_own_work()
        self._session.load(opened, "Open")
        if source is not None:
            self.note_opened(source)

    def note_opened(self, source: Path | str) -> None:
        if isinstance(source, Path):
            self.remember(source)
        if count := skipped_count(self._session.scene):
            self._session.announce(
                Notice(f"{counted(count, 'row')} could not be used; the Data panel says why.")
            )

    def _opened(self, source: Path | str | None, opened: Opened) -> None:
        before, after = self._session.origin, opened.origin
        if before and after and before.source == after.source and before.options != after.options != _GUESS:
            opened = replace(opened, scene=with_choices_of(self._session.scene, opened.scene))
        if opened.origin:
            opened = replace(opened, scene=with_presentation_of(self._session.scene, opened.scene))
        self.receive(source, opened)

    def _paste(self) -> None:
        source = source_in(QGuiApplication.clipboard().mimeData())
        if source is None:
            self._session.announce(Notice("The clipboard holds no cells to paste."))
        else:
            self.open(source)

    def _list_recent(self) -> None:
        self._recent_menu.clear()
        for path in self.recent:
            self._recent_menu.addAction(plain_button_text(path.name), partial(self.open, path))
        if not self.recent:
            self._recent_menu.addAction("Nothing yet").setEnabled(False)
