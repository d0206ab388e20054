"""Long computations are generators that yield the work they have just done, so they can be paused."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]
"""Yields estimates in nanoseconds, which depend on the data alone and never on a clock."""

PIECE = 4e6
"""The most work to do in one go."""


def finish(work: Work[T]) -> T:
    """Run a computation to its end."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value
