"""Runs the compiled rounds of decomposition, and does for them what takes too long for one call."""

import math

import numpy as np

from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.rounds import MEASURED, PAUSED, advance
from svmgui.svm.fields import Field, KernelField
from svmgui.svm.problems import Problem
from svmgui.svm.work import PIECE, Work

_LONGEST_SPELL = 25 * PIECE
_CALL_COST = 3e4
_MOST_IDLE = 2
_SMALL = 256
_NO_GUIDE = np.empty(0)

_idle_spaces: list[tuple] = []


def take_space(d: int) -> tuple:
    """Memory for a working set. It is reused, as touching fresh pages costs more than a small fit."""
    # The padding stops the rows from competing for the same cache lines.
    width = at.LARGEST_SET + 8
    try:
        space = _idle_spaces.pop()
    except IndexError:
        space = (
            np.empty((d, width)),
            np.empty((at.ROWS, width)),
            np.zeros(at.LARGEST_SET**2 + at.PANEL),
            np.empty((at.LARGEST_BASIS, at.LARGEST_BASIS + 8)),
            np.empty((at.AMOUNTS + 1, width)),
            np.empty((at.CHOSEN + 1, width), np.int64),
            np.empty(at.MEMORY),
        )
    space[-1].fill(0.0)
    return space if len(space[0]) == d else (np.empty((d, width)), *space[1:])


def give_back(space: tuple) -> None:
    if len(_idle_spaces) < _MOST_IDLE:
        _idle_spaces.append(space)


def quotas(variables: int, field: Field) -> tuple[int, int]:
    """How many violators on each side, and how many resting variables, a working set takes."""
    if variables <= (at.LARGEST_SET - 8 if field.is_dear else _SMALL):
        return 2 * variables, 2 * variables
    if field.is_dear:
        return 380, 100
    return min(max(int(2.5 * variables**0.5), 128), 380), min(max(variables // 16, 96), 1000)


class Rounds:
    """`goal` is the tolerance, the size of f or how to find it, and the least such size."""

    def __init__(
        self, problem: Problem, field: Field, space: tuple, goal: tuple, guide: np.ndarray | None
    ) -> None:
        self._problem, self._field, self._space, self._goal = problem, field, space, goal
        self._guide = _NO_GUIDE if guide is None else guide
        self.pose()

    def pose(self) -> None:
        """Take up the field as it now is, forgetting the Cholesky factor."""
        (table, point, groups, _, _), field = self._problem, self._field
        table[at.DIAGONAL] = field.diagonal if isinstance(field.diagonal, float) else field.diagonal[point]
        scratch = np.empty(len(point) + 8 * at.BUCKETS, np.int64), np.empty(len(point))
        self._programme = (field.points, table, point, field.sums[None], self._guide, *scratch)
        self._rules = (field.scale, *self._goal, groups[0][1], *quotas(len(point), field))
        self._space[-1][at.FACTORED] = 0.0

    def advance(self, enough: float, measured: bool) -> Work[list[float]]:
        """Work until the next measurement that is worth a look, and return the memory that holds it.

        A round may stop after gaining `enough`. `measured` says that the last measurement still holds.
        """
        field, (sources, _, _, _, scratch, _, memory) = self._field, self._space
        memory[at.WEAR] = field.wear
        done = began = float(memory[at.WORK])
        memory[at.WORK] += _CALL_COST
        report_at = 0.0 if field.is_softened or enough < math.inf else began + PIECE
        while True:
            outcome = advance(
                field.kernel, self._programme, self._space, self._rules, field.vector,
                enough if done - began < _LONGEST_SPELL else -1.0,
                field.affordable, report_at, done + PIECE, measured,
            )  # fmt: skip
            state, measured = memory.tolist(), False
            field.tolerance = min(state[at.WANTED], 1e-2 * state[at.PEAK] or math.inf)
            if isinstance(field, KernelField):
                field.wear = state[at.WEAR]
            yield state[at.WORK] - done
            done = state[at.WORK]
            if outcome == MEASURED:
                return state
            if outcome != PAUSED:
                for work in field.add(sources[:, :outcome].copy(), scratch[at.AMOUNTS, :outcome]):
                    done += work
                    yield work
                memory[at.WEAR], memory[at.WORK] = field.wear, done
