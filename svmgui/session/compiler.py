"""Compiles the solver on its first use, in other processes: Numba's compiler would hog the GIL."""

import multiprocessing
from collections.abc import Iterator

from svmgui.svm import warmup

_POLL_SECONDS = 0.03


def compiling() -> Iterator[None]:
    """Fills the disk cache. If that fails, the solver simply compiles when it is first called."""
    context = multiprocessing.get_context("spawn")
    children = [context.Process(target=part, daemon=True) for part in warmup.PARTS]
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
