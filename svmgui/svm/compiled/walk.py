"""Plain SMO on a binary C-SVC, with a log of every step."""

import math

import numpy as np

from svmgui.svm.compiled import optimality, smo
from svmgui.svm.compiled.kernel_rows import KERNEL, linked_fill_row
from svmgui.svm.compiled.smo import BARRED
from svmgui.svm.compiled.table import BETA, DIAGONAL, GRADIENT, HIGH, LOW, ROUNDING, TARGET
from svmgui.svm.compiled.vector_math import larger, smaller
from svmgui.svm.compiling import jit, linked

_steepest, _partner, _move_pair = linked(smo.steepest), linked(smo.partner), linked(smo.move_pair)
_survey = linked(optimality.survey)

# A row of the log describes a moment,
GAP, NOISE, LEVEL, REWARD, SQUARED_NORM, PENALTY, LEAST_MARGIN = range(7)
# then the step taken from it: the pair, their β before and after, and the parabola.
FIRST, SECOND, OLD, NEW, SLOPE, CURVATURE, GAIN = 7, 8, 9, 11, 13, 14, 15
COLUMNS = 16


@jit(f"i8({KERNEL}, f8[:, ::1], f8[:, ::1], i8[::1], f8[::1], f8[:, ::1], f8, f8, i8, i8, f8[:, ::1])")
def walk(
    kernel: tuple,
    points: np.ndarray,
    table: np.ndarray,
    point: np.ndarray,
    sums: np.ndarray,
    scratch: np.ndarray,
    scale: float,
    tol: float,
    i: int,
    j: int,
    log: np.ndarray,
) -> int:
    """Step until the optimum or the log's last row, which gets the next pair. Returns the number of steps.

    The first pair is (i, j), unless i is negative.
    """
    n, taken = len(sums), 0
    beta, low, high, gradient = table[BETA], table[LOW], table[HIGH], table[GRADIENT]
    diagonal, signs = table[DIAGONAL], table[TARGET]
    no_rise, no_fall, row_i, row_j = scratch[0], scratch[1], scratch[2], scratch[3]
    while True:
        gap, level, _, _, weight, reward, peak = _survey(table, point, sums, 0, n)
        noise = ROUNDING * (math.sqrt(scale * weight) + peak + 1.0)
        squared_norm, penalty, excess = 0.0, 0.0, BARRED
        for k in range(n):
            squared_norm += beta[k] * sums[k]
            penalty += (high[k] - low[k]) * larger(-signs[k] * gradient[k], 0.0)
            excess = smaller(excess, signs[k] * gradient[k])
            no_rise[k] = 0.0 if beta[k] < high[k] else BARRED
            no_fall[k] = 0.0 if beta[k] > low[k] else BARRED
        entry = log[taken]
        entry[GAP], entry[NOISE], entry[LEVEL], entry[REWARD] = gap, noise, level, reward
        entry[SQUARED_NORM], entry[PENALTY], entry[LEAST_MARGIN] = squared_norm, penalty, 1.0 + excess
        proposing = i < 0
        if proposing:
            i = _steepest(gradient, no_rise)
            if i < 0 or not gap > larger(tol, noise):
                entry[FIRST] = -1.0
                return taken
        linked_fill_row(kernel, points, i, points, 0, row_i)
        if proposing:
            j = _partner(i, gradient, no_fall, diagonal, row_i)[0]
        entry[FIRST], entry[SECOND] = i, j
        if taken == len(log) - 1:
            return taken

        old_i, old_j, gain = beta[i], beta[j], 0.0
        slope, curvature = gradient[j] - gradient[i], diagonal[i] + diagonal[j] - 2.0 * row_i[j]
        if slope != 0.0:
            rising, falling = (i, j) if slope > 0.0 else (j, i)
            gain = _move_pair(rising, falling, abs(slope), curvature, beta, low, high)[1]
        entry[OLD], entry[OLD + 1], entry[NEW], entry[NEW + 1] = old_i, old_j, beta[i], beta[j]
        entry[SLOPE], entry[CURVATURE], entry[GAIN] = -signs[j] * slope, curvature, gain
        linked_fill_row(kernel, points, j, points, 0, row_j)
        change_i, change_j = beta[i] - old_i, beta[j] - old_j
        for k in range(n):
            sums[k] += change_i * row_i[k] + change_j * row_j[k]
        i, taken = -1, taken + 1
