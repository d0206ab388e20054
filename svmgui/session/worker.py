"""A background thread on which the newest job wins."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

Job = Callable[[], Iterator[Any]]
"""Yields None where it may be abandoned, and results for the GUI thread."""

_CLOSING_SECONDS = 3.0


def once(compute: Callable[[], Any]) -> Job:
    """A job with one result."""

    def job() -> Iterator[Any]:
        yield compute()

    return job


def reraise(error: Exception) -> None:
    raise error


@dataclass(frozen=True)
class _Request:
    job: Job
    deliver: Callable[[Any], None]
    fail: Callable[[Exception], None]
    finish: Callable[[], None] | None
    epoch: int


class _Courier(QObject):
    """Carries calls to the GUI thread. It is never deleted, as a Worker can be while its thread emits."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._make, Qt.ConnectionType.QueuedConnection)

    def _make(self, call: Callable[[], None]) -> None:
        call()


@cache
def _courier() -> _Courier:
    return _Courier()


class Worker(QObject):
    """A superseded job runs on until it has delivered something or used up `grace` seconds.

    Without that, a stream of requests could cancel every job just before its result.
    """

    def __init__(self, parent: QObject | None = None, grace: float = 0.0) -> None:
        super().__init__(parent)
        self._grace = grace
        self._wake = threading.Condition()
        self._next: _Request | None = None
        self._latest: _Request | None = None
        self._epoch = 0
        self._closed = False
        self._thread: threading.Thread | None = None
        self._courier = _courier()
        self.destroyed.connect(lambda: self._retire())  # Qt would not call a method of a deleted object.

    @property
    def busy(self) -> bool:
        """True until the newest job has delivered all that it will."""
        return self._latest is not None

    def submit(
        self,
        job: Job,
        deliver: Callable[[Any], None],
        fail: Callable[[Exception], None] = reraise,
        finish: Callable[[], None] | None = None,
    ) -> None:
        """The callbacks run on the GUI thread; `finish` only if the job ran to its end."""
        if self._closed:
            return
        with self._wake:
            self._latest = self._next = _Request(job, deliver, fail, finish, self._epoch)
            self._wake.notify()
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        """Nothing submitted so far will be heard from again."""
        with self._wake:
            self._epoch += 1
            self._latest = self._next = None

    def close(self) -> None:
        self._retire()
        if self._thread is not None:
            self._thread.join(_CLOSING_SECONDS)

    def _retire(self) -> None:
        self.cancel()
        with self._wake:
            self._closed = True
            self._wake.notify()

    def _serve(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._next or self._closed)
                request, self._next = self._next, None
            if request is None:
                return
            self._run(request)

    def _run(self, request: _Request) -> None:
        deadline = time.perf_counter() + self._grace
        ending = request.finish
        try:
            for result in request.job():
                if result is not None:
                    self._post(request, partial(request.deliver, result))
                    deadline = 0
                if request.epoch != self._epoch or (self._next and time.perf_counter() >= deadline):
                    return
        except Exception as error:
            ending = partial(request.fail, error)
        self._post(request, partial(self._end, request, ending))

    def _post(self, request: _Request, call: Callable[[], None]) -> None:
        if request.epoch == self._epoch:
            self._courier.posted.emit(partial(self._call, request.epoch, call))

    def _call(self, epoch: int, call: Callable[[], None]) -> None:
        if epoch == self._epoch:
            call()

    def _end(self, request: _Request, ending: Callable[[], None] | None) -> None:
        if self._latest is request:
            self._latest = None
        if ending:
            ending()
