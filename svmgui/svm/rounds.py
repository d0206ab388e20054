"""One round of decomposition: pick a working set, solve it, and pass its changes to the field."""

import numpy as np

from svmgui.svm.compiled import subproblem
from svmgui.svm.compiled.table import BETA, HIGH, LOW
from svmgui.svm.compiled.working_set import BUCKETS, choose
from svmgui.svm.fields import ROUNDING, Field
from svmgui.svm.problems import Problem
from svmgui.svm.work import PIECE, Work

_LARGEST_SET = 2048
_MOST_FREE = 1024
_WHOLE = 256
_LONGEST_ROUND = 25
_VIOLATORS = 128
_RESTING = 128
_LOOSE = 0.1


class _Workspace:
    """Memory for one working set. It is reused, as touching fresh pages costs more than a small fit."""

    def __init__(self) -> None:
        self.gram = np.empty(_LARGEST_SET**2)
        self.factor = np.empty((_MOST_FREE, _MOST_FREE + 8))
        self.scratch = np.empty((7, _LARGEST_SET + 8))
        self.marks = np.empty((3, _LARGEST_SET), np.int64)
        self.chosen = np.empty(_LARGEST_SET, np.int64)
        self.counts = np.empty((2, 4 * BUCKETS), np.int64)


_idle: list[_Workspace] = []


def _working_set(
    problem: Problem, surveys: list[tuple], guide: np.ndarray, space: _Workspace
) -> tuple[np.ndarray, int, bool]:
    """The chosen variables, how many are in the first group, and whether every violator is among them."""
    size, shares = len(problem.point), len(problem.groups)
    if size <= _WHOLE:
        return np.arange(size), problem.groups[0][1], True
    keys, ends, complete = np.empty(size, np.int64), [0], True
    gap = max(survey[0] for survey in surveys)
    for (start, stop, _), (_, _, free, violators, *_) in zip(problem.groups, surveys, strict=True):
        worst = _VIOLATORS // shares
        quotas = (
            _MOST_FREE // shares,
            worst,
            worst,
            int(_RESTING // shares + 0.5 * min(free, _MOST_FREE // shares)),
        )
        complete &= free <= quotas[0] and violators <= worst
        ends.append(
            choose(problem.table, guide, start, stop, gap, quotas, space.chosen, ends[-1], keys, space.counts)
        )
    return space.chosen[: ends[-1]], ends[1], complete


def improve(
    problem: Problem,
    field: Field,
    surveys: list[tuple],
    guide: np.ndarray,
    tolerance: float,
    enough: float,
    unit: float,
) -> Work[int]:
    """Returns the number of steps taken."""
    try:
        space = _idle.pop()
    except IndexError:
        space = _Workspace()
    try:
        chosen, split, complete = _working_set(problem, surveys, guide, space)
        if not complete:
            tolerance = max(tolerance, _LOOSE * min(unit, max(survey[0] for survey in surveys)))
        size = len(chosen)
        table = problem.table.take(chosen, 1)
        points = field.points.take(problem.point[chosen], 1)
        before, memory = table[BETA].copy(), np.zeros(subproblem.MEMORY)
        gram = space.gram[: size * size].reshape(size, size)
        scale = field.scale
        arguments = (
            field.kernel,
            points,
            table,
            split,
            gram,
            space.factor,
            space.scratch,
            space.marks,
            memory,
        )
        for piece in range(1, _LONGEST_ROUND + 1):
            if subproblem.solve(*arguments, scale, tolerance, enough, piece * PIECE):
                break
            yield PIECE
        beta = table[BETA]
        # A value within rounding of its bound must not pass for free: it would decide the bias.
        near = 2 * ROUNDING * float(np.maximum.reduce(np.abs(beta)))
        for limit in (table[LOW], table[HIGH]):
            np.copyto(beta, limit, where=(np.abs(beta - limit) < near) & (beta != before))
        problem.table[BETA][chosen] = beta
    finally:
        _idle.append(space)
    change = beta - before
    moved = change.nonzero()[0]
    yield float(memory[subproblem.WORK]) % PIECE + 3e4 + 10.0 * len(problem.point)
    yield from field.add(points.take(moved, 1), change[moved])
    return int(memory[subproblem.STEPS])
