"""Runs sliced jobs on several cores. The engine releases the GIL, so plain threads will do."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import islice

_TURN_SECONDS = 0.03
_THREADS = 2 if (os.cpu_count() or 1) > 2 else 1
"""A core is left for the window. The Python between the engine's calls holds the GIL, so two are enough."""


def side_by_side(jobs: Iterator[Iterator[None]], at_once: int) -> Iterator[None]:
    """Gives `at_once` jobs short turns, and yields after each. Abandoning this stops them all."""
    with ThreadPoolExecutor(_THREADS) as pool:
        turns = {pool.submit(_take_turn, job): job for job in islice(jobs, at_once)}
        while turns:
            for turn in wait(turns, return_when=FIRST_COMPLETED).done:
                job = turns.pop(turn)
                if following := next(jobs, None) if turn.result() else job:
                    turns[pool.submit(_take_turn, following)] = following
            yield None


def _take_turn(job: Iterator[None]) -> bool:
    """True once the job has ended."""
    end = time.perf_counter() + _TURN_SECONDS
    return all(time.perf_counter() < end for _ in job)
