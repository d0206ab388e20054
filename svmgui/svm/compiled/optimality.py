"""How far the whole programme is from its optimum."""

import math

import numpy as np

from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.table import BETA, DIAGONAL, GRADIENT, HIGH, LOW, TARGET
from svmgui.svm.compiled.vector_math import larger, smaller
from svmgui.svm.compiling import jit, linked

PROGRAMME = "Tuple((f8[:, ::1], f8[:, ::1], i8[::1], f8[:, ::1], f8[::1], i8[::1], f8[::1]))"
"""The points, the table, each variable's point, the kernel sums (1, n), a guide, and scratch."""
RULES = "Tuple((f8, f8, f8, f8, i8, i8, i8))"
"""The kernel's scale, the tolerance, the size of f or how to find it, the least such size, where the second
group starts, and a working set's quotas of violators and of resting variables."""
BY_MARGIN, BY_PEAK = -1.0, -2.0


@jit("UniTuple(f8, 7)(f8[:, ::1], i8[::1], f8[::1], i8, i8)", brief=True)
def survey(table: np.ndarray, point: np.ndarray, sums: np.ndarray, start: int, stop: int) -> tuple:
    """Set one group's gradient from the kernel sums, measured from its level (the multiplier of its sum).

    Returns the largest violation, the level, the counts of free variables and of violators, Σβ²K(x, x),
    Σβt, and the largest |sum|.
    """
    beta, low, high = table[BETA, start:stop], table[LOW, start:], table[HIGH, start:]
    gradient, diagonal, target = table[GRADIENT, start:], table[DIAGONAL, start:], table[TARGET, start:]
    points = point[start:]
    for k in range(len(beta)):
        gradient[k] = sums[np.uint64(points[k])]
    least, most = 1e300, -1e300
    free = level = weight = reward = peak = 0.0
    for k in range(len(beta)):
        peak = larger(peak, abs(gradient[k]))
        reward += beta[k] * target[k]
        weight += beta[k] * beta[k] * abs(diagonal[k])
        slope = gradient[k] - target[k]
        gradient[k] = slope
        rises, falls = beta[k] < high[k], beta[k] > low[k]
        least = smaller(least, slope if rises else 1e300)
        most = larger(most, slope if falls else -1e300)
        free += 1.0 if rises & falls else 0.0
        level += slope if rises & falls else 0.0
    if free > 0.0:
        level /= free
    elif least == 1e300:
        level = most
    else:
        level = least if most == -1e300 else 0.5 * (least + most)
    violators = 0.0
    for k in range(len(beta)):
        gradient[k] -= level
        rises, falls = beta[k] < high[k], beta[k] > low[k]
        violators += 1.0 if (rises != falls) & (rises == (gradient[k] < 0.0)) else 0.0
    return larger(most - least, 0.0), level, free, violators, weight, reward, peak


_survey = linked(survey)


@jit(f"void({PROGRAMME}, {at.SPACE}, {RULES})", entry=False)
def measure(programme: tuple, space: tuple, rules: tuple) -> None:
    """Survey every group, and work out from that how small the violation should and can become."""
    _, table, point, sums, _, _, _ = programme
    memory = space[6]
    scale, tol, natural, least_unit, split, _, _ = rules
    gap = weight = reward = peak = 0.0
    start = 0
    while start < len(point):
        stop = split if start < split else len(point)
        violation, level, free, violators, more_weight, more_reward, highest = _survey(
            table, point, sums[0], start, stop
        )
        gap, peak = larger(gap, violation), larger(peak, highest)
        weight, reward = weight + more_weight, reward + more_reward
        memory[at.OTHER_LEVEL if start else at.LEVEL] = memory[at.OTHER_LEVEL] = level
        memory[at.FREE + (start > 0)], memory[at.VIOLATORS + (start > 0)] = free, violators
        start = stop
    found = 0.5 * (memory[at.LEVEL] - memory[at.OTHER_LEVEL]) if natural == BY_MARGIN else peak
    unit = natural if natural > 0.0 else larger(larger(found, gap), least_unit)
    memory[at.GAP], memory[at.WEIGHT], memory[at.REWARD], memory[at.PEAK] = gap, weight, reward, peak
    memory[at.UNIT] = unit
    # The tolerance is absolute, as in LIBSVM, except where f is naturally small or huge.
    memory[at.WANTED] = tol * (unit if natural == BY_MARGIN else smaller(unit, larger(1.0, 1e-3 * unit)))
    memory[at.NOISE] = at.ROUNDING * (
        math.sqrt(scale * (weight + memory[at.WEAR])) + peak + larger(natural, 0.0)
    )
    memory[at.WORK] += 6.0 * len(point)
