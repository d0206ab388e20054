"""Sets up a programme's table, and carries the last solution over to it."""

import numpy as np

from svmgui.svm.compiled.table import BETA, HIGH, LOW, ROUNDING, TARGET
from svmgui.svm.compiled.vector_math import larger, smaller
from svmgui.svm.compiling import jit

_OLD = "Tuple((f8[:, ::1], f8[::1], f8[::1], f8[::1]))"


@jit("f8(f8[:, ::1], f8[::1], f8[::1], f8)", brief=True)
def fill_box(table: np.ndarray, signs: np.ndarray, upper: np.ndarray, margin: float) -> float:
    """Bound each β between 0 and sign·upper, with sign·margin as its target. Returns the largest bound."""
    largest = 0.0
    for k in range(len(signs)):
        limit = signs[k] * upper[k]
        table[LOW, k], table[HIGH, k] = smaller(limit, 0.0), larger(limit, 0.0)
        table[TARGET, k] = signs[k] * margin
        largest = larger(largest, upper[k])
    return largest


@jit(f"f8({_OLD}, f8[:, ::1], f8[:, ::1])", brief=True)
def rescale(old: tuple, points: np.ndarray, table: np.ndarray) -> float:
    """If the points are the `old` ones and the box has only been stretched, stretch β with it.

    Returns the ratio, or 0 if more has changed or no β is at its bound.
    """
    old_points, old_upper, old_coef, _ = old
    ratio = 0.0
    for k in range(len(old_coef)):
        if abs(old_coef[k]) == old_upper[k] and old_upper[k] > 0.0:
            ratio = (table[HIGH, k] - table[LOW, k]) / old_upper[k]
            break
    for k in range(len(old_coef)):
        for feature in range(len(points)):
            if old_points[feature, k] != points[feature, k]:
                return 0.0
        limit, stretched = table[HIGH, k] + table[LOW, k], ratio * old_coef[k]
        beta = limit if abs(old_coef[k]) == old_upper[k] else stretched
        table[BETA, k] = beta = smaller(larger(beta, table[LOW, k]), table[HIGH, k])
        if abs(beta - stretched) > ROUNDING * abs(stretched):
            return 0.0
    return ratio


@jit(f"Tuple((i8, f8))({_OLD}, f8[:, ::1], f8[::1], f8[:, ::1], f8[::1], i8[::1])", brief=True)
def carry_over(
    old: tuple,
    points: np.ndarray,
    upper: np.ndarray,
    carried: np.ndarray,
    leaving: np.ndarray,
    strangers: np.ndarray,
) -> tuple[int, float]:
    """Match points to the `old` (points, bounds, coefficients, sums) in order, allowing for edits.

    Coefficients at their bound follow it, and the rest keep in proportion. The rows of `carried` get each
    point's starting coefficient, its share in the old sums times that ratio, and its old sum. `leaving` gets
    the old coefficients of points that moved or went, and `strangers` lists the points that moved or came.
    Returns how many of those there are, and the ratio.
    """
    old_points, old_upper, old_coef, old_sums = old
    start, kept, sums = carried[0], carried[1], carried[2]
    for i in range(len(old_coef)):
        leaving[i] = old_coef[i]
    i = changed = 0
    ratio, spare = 0.0, len(old_coef) - len(upper)
    for j in range(len(upper)):
        same = False
        while i < len(old_coef):
            feature = 0
            while feature < len(points) and old_points[feature, i] == points[feature, j]:
                feature += 1
            same = feature == len(points)
            if same or spare <= 0:
                break
            i, spare = i + 1, spare - 1
        start[j] = kept[j] = sums[j] = 0.0
        if same:
            kept[j], leaving[i] = old_coef[i], 0.0
        else:
            strangers[changed] = j
            changed += 1
        if same or spare == 0:
            start[j], sums[j] = old_coef[i], old_sums[i]
            if abs(old_coef[i]) == old_upper[i] and old_upper[i] > 0.0:
                # Far beyond the bound, whatever it now is, so that clipping lands on it exactly.
                start[j] = 1e200 if old_coef[i] > 0.0 else -1e200
                ratio = ratio if ratio else upper[j] / old_upper[i]
            i += 1
        else:
            spare += 1
    ratio = ratio if ratio else 1.0
    for j in range(len(upper)):
        start[j] *= ratio
        kept[j] *= ratio
    return changed, ratio


@jit("b1(f8[:, ::1], i8[::1], f8[::1], i8, i8, f8)", brief=True)
def settle_in(
    table: np.ndarray, point: np.ndarray, start: np.ndarray, first: int, stop: int, total: float
) -> bool:
    """Clip a group's starting coefficients into its box. True if the free ones can restore its sum."""
    beta, low, high, points = table[BETA, first:stop], table[LOW, first:], table[HIGH, first:], point[first:]
    missing, size = total, 0.0
    for k in range(len(beta)):
        beta[k] = smaller(larger(start[np.uint64(points[k])], low[k]), high[k])
        missing -= beta[k]
        size += abs(beta[k])
    k = 0
    while abs(missing) > 1e-14 * size and k < len(beta):
        if low[k] < beta[k] < high[k]:
            moved = smaller(larger(beta[k] + missing, low[k]), high[k])
            missing -= moved - beta[k]
            beta[k] = moved
        k += 1
    return abs(missing) <= 1e-14 * size
