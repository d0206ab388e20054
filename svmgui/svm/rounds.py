"""Runs the compiled rounds of decomposition, and does for them what takes too long for one call."""

import math

import numpy as np

from svmgui.svm.arrays import aligned_zeros
from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.kernel_rows import STRIP, fill_strip, suits_four_rows
from svmgui.svm.compiled.lanes import LANES
from svmgui.svm.compiled.rounds import MEASURED, PAUSED, advance
from svmgui.svm.fields import Field, KernelField
from svmgui.svm.problems import Problem
from svmgui.svm.sums import value_cost
from svmgui.svm.work import PIECE, Work, in_pieces

_LONGEST_SPELL = 25 * PIECE
_CALL_COST = 3e4
_MOST_IDLE = 2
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
            aligned_zeros(d, width),
            aligned_zeros(at.ROWS, width),
            aligned_zeros(at.LARGEST_SET**2 + at.PANEL),
            aligned_zeros(at.LARGEST_BASIS, at.LARGEST_BASIS + 8),
            aligned_zeros(at.AMOUNTS + 1, width),
            np.empty((at.CHOSEN + 1, width), np.int64),
            np.empty(at.MEMORY),
        )
    space[-1].fill(0.0)
    return space if len(space[0]) == d else (aligned_zeros(d, width), *space[1:])


def give_back(space: tuple) -> None:
    if len(_idle_spaces) < _MOST_IDLE:
        _idle_spaces.append(space)


def quotas(variables: int, field: Field, warm: bool) -> tuple[int, int]:
    """How many violators on each side, and how many resting variables, a working set takes."""
    # Taking all the variables saves computing kernel rows twice, but makes each step longer.
    few = 256 if not isinstance(field, KernelField) else 512 if warm else 896
    if variables <= (at.LARGEST_SET - 8 if field.is_dear else few):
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
        self._fills_ahead = suits_four_rows.py_func(field.kernel, *field.points.shape)
        self.pose()

    def pose(self) -> None:
        """Take up the field as it now is, forgetting the Cholesky factor."""
        (table, point, groups, _, _), field = self._problem, self._field
        table[at.DIAGONAL] = field.diagonal if isinstance(field.diagonal, float) else field.diagonal[point]
        scratch = np.empty(len(point) + 8 * at.BUCKETS, np.int64), np.empty(len(point))
        self._programme = (field.points, table, point, field.sums[None], self._guide, *scratch)
        shares = quotas(len(point), field, len(self._guide) > 0)
        self._rules = (field.scale, *self._goal, groups[0][1], *shares)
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
            # Pausing at once gives a working set that has been chosen but not begun.
            choosing = self._fills_ahead and not memory[at.SIZE]
            outcome = advance(
                field.kernel, self._programme, self._space, self._rules, field.vector,
                enough if done - began < _LONGEST_SPELL else -1.0,
                field.affordable, report_at, 0.0 if choosing else done + PIECE, measured,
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
                chore = field.add(sources[:, :outcome].copy(), scratch[at.AMOUNTS, :outcome])
            elif choosing and 2 * sum(state[at.FREE : at.STEPS]) > state[at.SIZE]:
                chore = self._fill_rows(int(state[at.SIZE]))
            else:
                continue
            for work in chore:
                done += work
                yield work
            memory[at.WEAR], memory[at.WORK] = field.wear, done

    def _fill_rows(self, size: int) -> Work[None]:
        """All the working set's kernel rows at once, which symmetry and a second thread make far cheaper."""
        (points, _, gram, _, _, marks, _), kernel = self._space, self._field.kernel
        n, strips = -(-size // LANES) * LANES, -(-size // STRIP)
        points[:, size:n] = 0.0
        marks[at.SLOTS, :size] = np.arange(0, size * n, n)

        def run(start: int, stop: int) -> None:
            for turn in range(start // STRIP, stop // STRIP):
                # Long and short strips alternate, so that equal ranges are equal work.
                strip = strips - 1 - turn // 2 if turn % 2 else turn // 2
                fill_strip(kernel, points, n, strip * STRIP, gram, np.empty(4 * STRIP))

        return in_pieces(run, strips * STRIP, n / 2 * value_cost(kernel, len(points)))
