"""Keeps a recovery copy of the user's scene for as long as it is unsaved."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from svmgui.app.recovery import Recovery
from svmgui.app.sources import open_checked
from svmgui.formats.opening import Opened
from svmgui.formats.reading import ReadOptions
from svmgui.formats.scene_file import SCENE_FILE, scene_bytes
from svmgui.session.document import NEVER_SAVED
from svmgui.session.session import Session

_DELAY_MS = 600
_CELLS_PER_MS = 500
"""A large table waits longer, so that writing it takes only a small share of the time."""


class Autosave(QObject):
    def __init__(self, session: Session, recovery: Recovery) -> None:
        super().__init__(recovery)
        self._session, self._recovery = session, recovery
        self._work = session.own_work
        self._copied: object = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.flush)
        session.changed.connect(self._follow)
        recovery.register(SCENE_FILE, self._restore)

    def flush(self) -> None:
        """Asks at once for any copy that is due."""
        self._timer.stop()
        work = self._work
        if work.unsaved and work.revision is not self._copied:
            self._copied = work.revision
            self._recovery.keep(work.state.document, SCENE_FILE, partial(scene_bytes, work.state.scene))

    def discard(self) -> None:
        self._copied = self._work.revision
        self._recovery.drop(self._work.state.document)

    def _follow(self) -> None:
        work = self._session.own_work
        if work.state.document is not self._work.state.document:
            self._part_with_work()
        self._work = work
        if not work.unsaved:
            self._copied = None
            self._timer.stop()
            self._recovery.drop(work.state.document)
        elif work.revision is not self._copied and not self._timer.isActive():
            data = work.state.scene.data
            self._timer.start(_DELAY_MS + len(data) * len(data.columns) // _CELLS_PER_MS)

    def _part_with_work(self) -> None:
        """Opening something asks no question, so what it replaces keeps its copy, if it was hard to make."""
        scene, document = self._work.state.scene, self._work.state.document
        if document.is_drawn_in(scene) or document.path or document.saved is NEVER_SAVED:
            self.flush()
        else:
            self._recovery.drop(document)
        self._copied = None

    def _restore(self, path: Path) -> None:
        def restored(opened: Opened) -> None:
            self._session.return_to_own_work()
            self._session.load(replace(opened, path=None), "Restore unsaved work")
            self._session.document.saved = NEVER_SAVED
            self._recovery.adopt(self._session.document, path)
            self._session.changed.emit()

        self._session.in_background("Restoring…", partial(open_checked, path, ReadOptions()), restored)
