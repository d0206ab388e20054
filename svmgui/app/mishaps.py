"""Unexpected exceptions and termination signals: neither may cost the lecture or the work."""

import contextlib
import logging
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QObject, QSocketNotifier, Qt, Signal

from svmgui.app.preferences import home
from svmgui.scene.controls import Notice
from svmgui.session.session import Session

_SIGNALS = signal.SIGTERM, signal.SIGINT
_LOG_BYTES = 500_000
_QUIET_SECONDS = 60.0
"""How long the same fault goes unmentioned after it was reported."""


class Mishaps(QObject):
    """Reports every exception that nothing caught, from any thread."""

    _happened = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._log = home() / "errors.log"
        self._reported: dict[object, float] = {}
        self._happened.connect(self._announce, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._report
        threading.excepthook = lambda hook: self._report(hook.exc_type, hook.exc_value, hook.exc_traceback)

    def _report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace)]
        fault, now = (kind, *places[-1:]), time.monotonic()
        if fault in self._reported and now - self._reported[fault] < _QUIET_SECONDS:
            return
        self._reported[fault] = now
        text = "".join(traceback.format_exception(kind, error, trace))
        where = ""
        with contextlib.suppress(OSError):
            self._write(text)
            where = f"; the details are in {self._log}"
        if sys.stderr:
            print(text, file=sys.stderr)
        self._happened.emit(f"Something went wrong ({kind.__name__}), but you can carry on{where}.")

    def _write(self, text: str) -> None:
        self._log.parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(
            self._log, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
        with contextlib.closing(log):
            log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.handle(logging.makeLogRecord({"msg": text[-_LOG_BYTES // 10 :]}))

    def _announce(self, sentence: str) -> None:
        self._session.announce(Notice(sentence, serious=True))


class Termination(QObject):
    """On SIGTERM or SIGINT, does one last thing and then dies of that signal."""

    def __init__(self, parent: QObject, last: Callable[[], None]) -> None:
        super().__init__(parent)
        self._last = last
        # Python handles a signal only while it runs, so the signal has to wake Qt's event loop.
        self._listener, self._bell = socket.socketpair()
        self._bell.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno())
        notifier = QSocketNotifier(self._listener.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(lambda: self._listener.recv(1))
        for number in _SIGNALS:
            signal.signal(number, self._die)

    def _die(self, number: int, frame: object) -> None:
        for each in _SIGNALS:
            signal.signal(each, signal.SIG_DFL)
        try:
            self._last()
        finally:
            signal.raise_signal(number)
