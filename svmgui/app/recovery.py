"""Copies of unsaved work, and offering back those that no running window is looking after."""

import contextlib
import os
import secrets
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from svmgui.app.commands import Commands
from svmgui.app.preferences import home
from svmgui.formats.atomic import write_atomically
from svmgui.formats.errors import FormatError
from svmgui.formats.json_document import DocumentKind
from svmgui.scene.controls import Button, Notice
from svmgui.session.errands import Errands
from svmgui.session.session import Session

Restorer = Callable[[Path], None]
"""Opens a copy, and has it adopted once that has succeeded."""


class Recovery(QObject):
    """A copy is locked for as long as its window lives, which is how other windows know to leave it alone."""

    def __init__(self, commands: Commands, session: Session) -> None:
        super().__init__(commands)
        self._session = session
        self._folder = home() / "recovery"
        self._kinds: dict[str, tuple[DocumentKind, Restorer]] = {}
        self._copies: dict[object, Path] = {}
        self._locks: dict[Path, QLockFile] = {}
        self._warned = self._offer_waits = False
        self._offer: tuple[Notice, object] | None = None
        self.errands = Errands(self)
        self._menu = commands.menu("File/Recover unsaved work")
        self._menu.aboutToShow.connect(self._list_orphans)
        session.announced.connect(self._offer_if_waiting)
        session.changed.connect(self._make_way)
        QTimer.singleShot(0, self, self.offer)

    def register(self, kind: DocumentKind, restore: Restorer) -> None:
        self._kinds[kind.suffix] = kind, restore

    def keep(self, owner: object, kind: DocumentKind, content: Callable[[], bytes]) -> None:
        if owner not in self._copies:
            self._copies[owner] = self._folder / f"{secrets.token_hex(8)}{kind.suffix}"
            with contextlib.suppress(OSError):  # The write that follows will say why.
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock(self._copies[owner])
        path = self._copies[owner]
        self.errands.add(lambda: write_atomically(path, content()), self._warn)

    def drop(self, owner: object) -> None:
        if path := self._copies.pop(owner, None):
            self.errands.add(partial(_remove, path), self._warn, partial(self._unlock, path))

    def adopt(self, owner: object, path: Path) -> None:
        """A restored copy goes on as the copy of its new owner, so it is never without one."""
        if self._lock(path):
            self.drop(owner)
            self._copies[owner] = path

    def release(self) -> None:
        """Finishes writing, and leaves the copies for the next window to offer."""
        self.errands.flush()
        for path in list(self._locks):
            self._unlock(path)

    def orphans(self) -> list[tuple[Path, str]]:
        """Each with its description, newest first."""
        found = []
        for suffix, (kind, _) in self._kinds.items():
            for path in self._folder.glob(f"*{suffix}"):
                if self._lock(path):
                    self._unlock(path)
                    with contextlib.suppress(OSError):
                        found.append((datetime.fromtimestamp(path.stat().st_mtime), path, kind.noun))
        found.sort(reverse=True)
        return [(path, f"{noun} from {when.day} {when:%b, %H:%M}") for when, path, noun in found]

    def offer(self) -> None:
        self._offer_waits = self._session.announcement is not None
        if self._offer_waits or not (orphans := self.orphans()):
            return
        (path, description), others = orphans[0], len(orphans) - 1
        more = f" File ▸ Recover unsaved work has {others} more." if others else ""
        buttons = (
            Button("restore", "Restore", command=partial(self._restore, path)),
            Button("discard", "Discard", command=partial(self._discard, path)),
        )
        notice = Notice(f"There is an unsaved {description}.{more}", buttons)
        self._offer = notice, self._session.history.revision
        self._session.announce(notice)

    def _make_way(self) -> None:
        """Once the user gets on with other work, the canvas is needed for notes about that."""
        if self._offer and self._offer[1] is not self._session.history.revision:
            (notice, _), self._offer = self._offer, None
            if self._session.announcement is notice:
                self._session.announce(None)

    def _offer_if_waiting(self) -> None:
        if self._offer_waits:
            self.offer()

    def _restore(self, path: Path) -> None:
        if path in dict(self.orphans()):
            self._kinds[path.suffix][1](path)
        else:
            self._session.announce(Notice("Another window has already restored or discarded that work."))

    def _discard(self, path: Path) -> None:
        if path in dict(self.orphans()):
            _remove(path)
        self._session.announce(None)
        self.offer()

    def _list_orphans(self) -> None:
        self._menu.clear()
        for path, description in self.orphans():
            self._menu.addAction(description[0].upper() + description[1:], partial(self._restore, path))
        if self._menu.isEmpty():
            self._menu.addAction("Nothing to recover").setEnabled(False)

    def _lock(self, path: Path) -> bool:
        lock = QLockFile(f"{path}.lock")
        lock.setStaleLockTime(0)  # Only the death of its process makes a lock stale, never its age.
        if path in self._locks or not lock.tryLock(0):
            return False
        self._locks[path] = lock
        return True

    def _unlock(self, path: Path) -> None:
        if lock := self._locks.pop(path, None):
            lock.unlock()

    def _warn(self, error: FormatError) -> None:
        if not self._warned:
            self._warned = True
            cause = str(error).partition(": ")[2]
            if not os.path.isdir(self._folder):
                cause = f"the folder {self._folder} cannot be made."
            self._session.announce(Notice(f"Unsaved work is not safe from a crash, because {cause}"))


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
