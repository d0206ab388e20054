"""Background tasks that all run, in order: a write must never be dropped for a newer one."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject

from svmgui.formats.errors import FormatError
from svmgui.session.worker import Worker, reraise

_Call = Callable[[], object]


class Errands(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        self._waiting: deque[tuple[_Call, _Call, Callable[[FormatError], object]]] = deque()
        self._turn = threading.RLock()
        self._unreported = 0

    @property
    def busy(self) -> bool:
        return self._unreported > 0

    def add(self, task: _Call, fail: Callable[[FormatError], object], done: _Call = lambda: None) -> None:
        """`fail` and `done` run on the GUI thread."""
        self._waiting.append((task, done, fail))
        self._unreported += 1
        self._worker.submit(self._run, self._report)

    def afterwards(self, call: _Call) -> None:
        self.add(lambda: None, reraise, call)

    def flush(self) -> None:
        """Finishes every task here and now, without a word, because the process is about to end."""
        deque(self._run(), maxlen=0)

    def _report(self, outcome: _Call) -> None:
        self._unreported -= 1
        outcome()

    def _run(self) -> Iterator[_Call]:
        while True:
            with self._turn:
                if not self._waiting:
                    return
                task, outcome, fail = self._waiting.popleft()
                try:
                    task()
                except FormatError as error:
                    outcome = partial(fail, error)
                except Exception as error:
                    outcome = partial(reraise, error)
            yield outcome
