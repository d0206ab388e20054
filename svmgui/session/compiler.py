"""Compiles the solver on its first use, in other processes: Numba's compiler would hog the GIL."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator

from svmgui.svm import warmup

_POLL_SECONDS = 0.03


def compiling() -> Iterator[None]:
    """Fills the disk cache. If that fails, the solver simply compiles when it is first called."""
    if warmup.cache_folder() is None:
        return
    context = multiprocessing.get_context("spawn")
    children = [context.Process(target=_compile, args=(part,), daemon=True) for part in warmup.PARTS]
    try:
        for child in children:
            child.start()
        for child in children:
            while child.is_alive():
                child.join(_POLL_SECONDS)
                yield None
    finally:
        for child in children:
            if child.is_alive():
                child.terminate()


def _compile(part: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in a terminal reaches the children too.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    part()


def _end_with_parent() -> None:
    """A window that is killed cannot end its children itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
