"""Saving: the commands, the window's title, and the question on closing."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox, QWidget

from svmgui.app.commands import Commands
from svmgui.app.opening import Opener
from svmgui.formats.atomic import write_atomically
from svmgui.formats.errors import FormatError
from svmgui.formats.json_document import DocumentKind
from svmgui.formats.opening import EXAMPLE_TITLES
from svmgui.formats.scene_file import SCENE_FILE, scene_bytes
from svmgui.scene.controls import Notice
from svmgui.session.document import Document
from svmgui.session.errands import Errands
from svmgui.session.history import State
from svmgui.session.session import Session, Work
from svmgui.widgets.file_chooser import choose_file_to_write

Answer = QMessageBox.StandardButton
Then = Callable[[], object]
_UNFIT_FOR_NAMES = re.compile(r'[\\/:*?"<>|]')


class Saver(QObject):
    def __init__(self, window: QWidget, commands: Commands, session: Session, opener: Opener) -> None:
        super().__init__(window)
        self._window, self._session, self._opener = window, session, opener
        self.errands = Errands(self)
        keys = QKeySequence.StandardKey
        commands.add("File", "save", "Save", lambda: self.save(session.work), keys.Save)
        save_as = partial(self.save, choose=True)
        commands.add("File", "save-as", "Save as…", lambda: save_as(session.work), "Ctrl+Shift+S")
        session.changed.connect(self._entitle)
        self._entitle()

    def save(self, work: Work, choose: bool = False, then: Then = lambda: None) -> None:
        document = work.state.document
        if path := self.destination(document, SCENE_FILE, _name(work.state), choose):
            self.write(document, work.revision, path, partial(scene_bytes, work.state.scene), then)

    def destination(self, document: Document, kind: DocumentKind, name: str, choose: bool) -> Path | None:
        """The document's own file, or else the user's choice; None if they cancel."""
        if not choose and (path := document.own_file):
            return path
        changed = " (the file has changed since it was opened)" if document.path and not choose else ""
        return self.choose_path(kind.noun, kind.suffix, document.path or name, changed)

    def choose_path(self, noun: str, suffix: str, suggestion: Path | str, remark: str = "") -> Path | None:
        if isinstance(suggestion, str):
            suggestion = Path(
                self._opener.folder, (_UNFIT_FOR_NAMES.sub("", suggestion)[:80] or noun) + suffix
            )
        return choose_file_to_write(self._window, f"Save the {noun}{remark}", suggestion.with_suffix(suffix))

    def write(
        self, document: Document, revision: object, path: Path, content: Callable[[], bytes], then: Then
    ) -> None:
        def saved() -> None:
            document.note_saved(path, revision)
            self._opener.remember(path)
            self._session.changed.emit()
            then()

        def failed(error: FormatError) -> None:
            self._session.announce(Notice(str(error), serious=True))

        self.errands.add(lambda: write_atomically(path, content()), failed, saved)

    def ask(self, what: str) -> Answer:
        """Save, Discard or Cancel."""
        box = QMessageBox(
            QMessageBox.Icon.Question,
            "svmgui",
            f"Save your changes to {what}?",
            Answer.Save | Answer.Discard | Answer.Cancel,
            self._window,
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.button(Answer.Discard).setText("Discard")
        box.setDefaultButton(Answer.Save)
        answer = Answer(box.exec())
        box.deleteLater()
        return answer

    def may_close(self) -> bool:
        """If the answer is to save, the window closes itself once that has succeeded."""
        if self.errands.busy:
            self.errands.afterwards(self._window.close)
            return False
        work = self._session.own_work
        if not work.unsaved:
            return True
        answer = self.ask(f"“{_name(work.state)}”")
        if answer == Answer.Save:
            self.save(work, then=self._window.close)
        return answer == Answer.Discard

    def _entitle(self) -> None:
        work = self._session.own_work
        self._window.setWindowTitle(f"{_name(work.state).replace('[*]', '[*][*]')}[*] – svmgui")
        self._window.setWindowModified(work.unsaved)


def _name(state: State) -> str:
    if state.document.path:
        return state.document.path.stem
    if state.scene.recipe:
        return EXAMPLE_TITLES[state.scene.recipe.name]
    return Path(state.scene.data.source).stem or "Untitled"
