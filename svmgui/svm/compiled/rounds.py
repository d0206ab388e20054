"""Decomposition: measure the whole programme, solve a working set, pass its changes on to the sums."""

import numpy as np

from svmgui.svm.compiled import kernel_rows, optimality, subproblem, working_set
from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.kernel_rows import KERNEL, linked_fill_row
from svmgui.svm.compiled.vector_math import add_scaled, dot, larger
from svmgui.svm.compiling import jit, linked
from svmgui.svm.kernels import LINEAR

_measure, _open_set, _close_set = (
    linked(function) for function in (optimality.measure, working_set.open_set, working_set.close_set)
)
_solve, _add_sums = linked(subproblem.solve), linked(kernel_rows.add_sums)

MEASURED, PAUSED = -1, -2


@jit(f"i8({KERNEL}, {optimality.PROGRAMME}, {at.SPACE}, {optimality.RULES}, f8[:, ::1], f8, i8, f8, f8, b1)")
def advance(
    kernel: tuple,
    programme: tuple,
    space: tuple,
    rules: tuple,
    vector: np.ndarray,
    enough: float,
    affordable: int,
    report_at: float,
    pause_at: float,
    just_measured: bool,
) -> int:
    """Run rounds until there is something for the caller to judge or to do. Returns one of:

    - MEASURED: memory describes a consistent state that is optimal, or near the limits of float64, or has
      taken the work past `report_at`.
    - PAUSED: the work reached `pause_at` within a round.
    - The number of changes, if above `affordable`, that the caller must add to the sums before calling again.
      They are the first of the working set's points and scratch[AMOUNTS].

    For the linear kernel the sums are vector·point, and `vector` is kept up to date.
    """
    points, _, point, sums, _, _, _ = programme
    own_points, _, gram, _, scratch, marks, memory = space
    scale, _, _, least_unit, _, _, _ = rules
    while True:
        if memory[at.SIZE] == 0.0:
            if not just_measured:
                _measure(programme, space, rules)
                gap, noise, unit = memory[at.GAP], memory[at.NOISE], memory[at.UNIT]
                plain = (
                    gap > larger(memory[at.WANTED], 1e3 * noise) and noise < 1e-5 * unit and unit > least_unit
                )
                if not plain or memory[at.WORK] >= report_at:
                    return MEASURED
            just_measured = False
            _open_set(programme, space, rules)
        if not _solve(kernel, space, scale, enough, pause_at):
            return PAUSED
        whole = memory[at.SIZE] == len(point)
        count = _close_set(programme, space)
        amounts, n = scratch[at.AMOUNTS : at.AMOUNTS + 1], sums.shape[1]
        if kernel[0] == LINEAR:
            for feature in range(len(points)):
                for k in range(count):
                    vector[feature, 0] += amounts[0, k] * own_points[feature, k]
            linked_fill_row(kernel, vector, 0, points, 0, sums[0])
            memory[at.WORK] += 0.2 * n * len(points)
            continue
        if whole:
            # Every kernel row is at hand, and the first n variables name each point once.
            change = scratch[at.BEFORE, :n]
            for k in range(n):
                change[k] = 0.0
            for k in range(count):
                add_scaled(change, amounts[0, k], gram[marks[at.MEMBER, k] :])
            for k in range(n):
                sums[0, point[k]] += change[k]
            memory[at.WORK] += 0.3 * count * n
        elif count > affordable:
            return count
        else:
            _add_sums(kernel, own_points, amounts, count, points, 0, n, sums, scratch[at.BEFORE])
            memory[at.WORK] += count * n * (1.2 + 0.1 * len(points))
        memory[at.WEAR] += scale * dot(amounts[0, :count], amounts[0])
