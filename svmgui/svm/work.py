"""Long computations are generators that yield the work they have just done, so they can be paused."""

import os
from collections.abc import Callable, Generator
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]
"""Yields estimates in nanoseconds, which depend on the data alone and never on a clock."""

PIECE = 4e6
"""The most work to do in one go."""
_WORTH_A_THREAD = 1.5e6
_ALIGNMENT = 64
_SPARE_CORE = (os.cpu_count() or 1) > 1


def finish(work: Work[T]) -> T:
    """Run a computation to its end."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def in_pieces(
    run: Callable[[int, int], None], count: int, each: float, independent: bool = True
) -> Work[None]:
    """Call run(start, stop) over range(count), where an item costs `each`.

    Independent items are shared with a second thread, so `run` should release the GIL. Pieces start at
    multiples of 64 so that vector loops, and hence rounding, are the same however the range is cut.
    """
    stride = _ALIGNMENT * (int(2 * PIECE / (_ALIGNMENT * each + 1)) + 1)
    for start in range(0, count, stride):
        stop = min(start + stride, count)
        middle = start + (stop - start) // (2 * _ALIGNMENT) * _ALIGNMENT
        if independent and _SPARE_CORE and 2 * (middle - start) * each > _WORTH_A_THREAD:
            helper = Thread(target=run, args=(start, middle))
            helper.start()
            try:
                run(middle, stop)
            finally:
                helper.join()
        else:
            run(start, stop)
        yield each * (stop - start)
