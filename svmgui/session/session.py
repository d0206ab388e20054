"""The one place where the current Scene changes."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from svmgui.explain.snapshot import Snapshot
from svmgui.formats.errors import FormatError
from svmgui.formats.opening import Opened, Origin
from svmgui.scene.controls import Edit, Notice
from svmgui.scene.scene import Scene
from svmgui.session.document import Document
from svmgui.session.history import History, State
from svmgui.session.pipeline import Pipeline
from svmgui.session.worker import Worker, once

_CELLS_FOR_GUI_THREAD = 300_000


@dataclass(frozen=True)
class Pen:
    tool: str = "point"
    label: int = 0


@dataclass(frozen=True, eq=False)
class Work:
    """A scene with its file and its history, as they were at one moment."""

    state: State
    history: History
    revision: object

    @classmethod
    def begin(cls, opened: Opened) -> "Work":
        history, document = History(), Document(opened.scene.data)
        document.note_saved(opened.path, history.revision)
        return cls(State(opened.scene, opened.origin, document), history, history.revision)

    @property
    def unsaved(self) -> bool:
        return self.revision is not self.state.document.saved


class Session(QObject):
    changed = Signal()
    """The scene, the pen or the visible controls changed."""
    announced = Signal()

    def __init__(self, opened: Opened, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene = opened.scene
        self.origin: Origin | None = opened.origin
        self.pen = Pen()
        self.only_controls: frozenset[str] | None = None
        """The keys of the controls to show, during a lesson."""
        self.only_view = ""
        """The Explain view that those keys are meant for. Any other keeps all of its controls."""
        self.announcement: Notice | None = None
        work = Work.begin(opened)
        self.history, self.document = work.history, work.state.document
        self.shelved: Work | None = None
        """The user's own work, while a lesson has the window."""
        self.pipeline = Pipeline(self.scene, self)
        self._loader = Worker(self)
        self._editor = Worker(self)
        self._queued: deque[tuple[Edit, str, object]] = deque()

    @property
    def snapshot(self) -> Snapshot:
        return self.pipeline.snapshot

    @property
    def work(self) -> Work:
        return Work(State(self.scene, self.origin, self.document), self.history, self.history.revision)

    @property
    def own_work(self) -> Work:
        return self.shelved or self.work

    def visit(self, work: Work, only_controls: frozenset[str] | None) -> None:
        """Shows other work, with its own history, and shelves the user's."""
        self.shelved, self.only_controls = self.own_work, only_controls
        self._take_up(work)

    def return_to_own_work(self) -> None:
        if work := self.shelved:
            self.shelved = self.only_controls = None
            self._take_up(work)

    def commit(self, scene: Scene, label: str = "", gesture: object = None) -> None:
        """Makes `scene` current. With a label it is an undo step; without, only a change of view."""
        if scene is not self.scene:
            self._enter(State(scene, self.origin, self.document), label, gesture)

    def apply(self, edit: Edit, label: str = "", gesture: object = None) -> None:
        """Commits an edit; in the background, and in order, when a large table could make it slow."""
        data = self.scene.data
        if not self._queued and len(data) * len(data.columns) <= _CELLS_FOR_GUI_THREAD:
            self.commit(edit(self.scene), label, gesture)
            return
        self._queued.append((edit, label, gesture))
        if len(self._queued) == 1:
            self._edit_next()

    def load(self, opened: Opened, label: str) -> None:
        self.pen = replace(self.pen, label=0)
        state = State(opened.scene, opened.origin, Document(opened.scene.data))
        self._record(state, label)
        state.document.note_saved(opened.path, self.history.revision)
        self._enter(state)

    def in_background(
        self,
        doing: str,
        compute: Callable[[], Any],
        done: Callable[[Any], None],
        explain: Callable[[FormatError], Notice] = lambda error: Notice(str(error), serious=True),
    ) -> None:
        """Reads a file, saying so meanwhile. A newer request replaces it, and a failure changes nothing."""

        def deliver(result: Any) -> None:
            self.announce(None)
            done(result)

        def fail(error: Exception) -> None:
            self.announce(explain(error) if isinstance(error, FormatError) else None)
            if not isinstance(error, FormatError):
                raise error

        self._loader.cancel()
        self._loader.submit(once(compute), deliver, fail)
        self.announce(Notice(doing))

    def undo(self) -> None:
        if self.history.done:
            self._enter(self.history.undo(self.scene))

    def redo(self) -> None:
        if self.history.undone:
            self._enter(self.history.redo(self.scene))

    def choose(self, **changes: Any) -> None:
        """Changes the pen."""
        self.pen = replace(self.pen, **changes)
        self.changed.emit()

    def announce(self, notice: Notice | None) -> None:
        """Puts a sentence on the canvas, until it is dismissed or the work moves on."""
        self.announcement = notice
        self.announced.emit()

    def _take_up(self, work: Work) -> None:
        self._editor.cancel()
        self._queued.clear()
        self.history, self.pen = work.history, replace(self.pen, label=0)
        self._enter(work.state)

    def _record(self, state: State, label: str, gesture: object = None) -> None:
        self.history.record(label, self.work.state, state, gesture)
        if self.announcement and not self.announcement.mends and not self._loader.busy:
            self.announce(None)

    def _enter(self, state: State, label: str = "", gesture: object = None) -> None:
        if label:
            self._record(state, label, gesture)
        self.scene, self.origin, self.document = state.scene, state.origin, state.document
        self.pipeline.follow(self.scene, gesture is not None)
        self.changed.emit()

    def _edit_next(self) -> None:
        if self._queued:
            job = once(partial(self._queued[0][0], self.scene))
            self._editor.submit(job, partial(self._edited, self.scene), self._edit_failed)

    def _edited(self, base: Scene, scene: Scene) -> None:
        if base is self.scene:
            _, label, gesture = self._queued.popleft()
            self.commit(scene, label, gesture)
        elif base.data.names != self.scene.data.names:
            self._queued.clear()
        self._edit_next()

    def _edit_failed(self, error: Exception) -> None:
        self._queued.clear()
        raise error
