"""A feasible starting point, as close to the last solution as the changes allow."""

import numpy as np

from svmgui.svm.compiled.table import BETA, GRADIENT, HIGH, LOW
from svmgui.svm.compiled.working_set import match_points, survey
from svmgui.svm.fields import Field, KernelField
from svmgui.svm.problems import Problem
from svmgui.svm.solution import Solution
from svmgui.svm.sums import add_kernel_sums
from svmgui.svm.work import Work

_GOLDEN = 0.6180339887498949


def coefficients(problem: Problem, n: int) -> np.ndarray:
    return np.bincount(problem.point, problem.table[BETA], n)


def _balance(problem: Problem, preference: np.ndarray | None) -> None:
    """Restore each group's sum: raise the variables of lowest preference first, or lower the highest."""
    for start, stop, total in problem.groups:
        table = problem.table[:, start:stop]
        beta = table[BETA]
        missing = total - float(np.add.reduce(beta))
        if missing == 0 or abs(missing) <= 1e-14 * float(np.add.reduce(np.abs(beta))):
            continue
        keys = np.arange(len(beta)) * _GOLDEN % 1.0 if preference is None else preference[start:stop]
        limit = table[HIGH if missing > 0 else LOW]
        order = (beta != limit).nonzero()[0]
        order = order[np.argsort(keys[order] if missing > 0 else -keys[order])]
        filled = np.abs(limit[order] - beta[order]).cumsum()
        whole = int(filled.searchsorted(abs(missing) * (1 + 1e-14), "right"))
        beta[order[:whole]] = limit[order[:whole]]
        rest = abs(missing) - (filled[whole - 1] if whole else 0.0)
        if whole < len(order) and rest > 1e-14 * abs(missing):
            beta[order[whole]] += rest if missing > 0 else -rest


def start_cold(problem: Problem, field: Field) -> Work[None]:
    if any(total for _, _, total in problem.groups):
        _balance(problem, None)
    yield from field.rebuild(coefficients(problem, field.points.shape[1]))


def start_warm(
    problem: Problem, field: Field, kernel: tuple, points: np.ndarray, upper: np.ndarray, last: Solution
) -> Work[np.ndarray | None]:
    """Returns the gradient at the last solution, as a guide to which points lie near the margin."""
    n = points.shape[1]
    origin, moved = np.empty(n, np.int64), np.empty(n, np.bool_)
    changed = match_points(last.points, points, origin, moved)
    if 2 * changed > n + 4:
        yield from start_cold(problem, field)
        return None
    old_coef, old_upper, old_sums = last.coef[origin], last.upper[origin], last.sums[origin]
    changes = moved.nonzero()[0]
    old_coef[changes[origin[changes] < 0]] = 0.0

    # Coefficients at their bound follow it, and the free ones keep in proportion.
    start, ratio = old_coef, 1.0
    if (old_upper != upper).any():
        bound = (np.abs(old_coef) == old_upper) & (old_coef != 0)
        if bound.any():
            first = bound.argmax()
            ratio = float(upper[first] / old_upper[first])
            if ratio > 10:
                yield from start_cold(problem, field)
                return None
            start = np.where(bound, np.copysign(upper, old_coef), old_coef * ratio)
    table = problem.table
    np.minimum(np.maximum(start[problem.point], table[LOW]), table[HIGH], out=table[BETA])
    for first, stop, _ in problem.groups:
        survey(table, problem.point, old_sums, first, stop)
    guide = table[GRADIENT].copy()
    _balance(problem, guide)
    coef = coefficients(problem, n)

    if not isinstance(field, KernelField) or last.kernel != kernel or last.direction is not None:
        yield from field.rebuild(coef)
        return guide
    # Patch the old sums: take away what left or moved, and add what is new or different.
    kept = old_coef * ratio
    kept[changes] = 0.0
    amounts = coef - kept
    arrivals = (np.abs(amounts) > 2.0**-50 * upper if ratio != 1 else amounts).nonzero()[0]
    leaving = last.coef * -ratio
    leaving[origin[~moved]] = 0.0
    departures = leaving.nonzero()[0]
    if len(arrivals) + len(departures) + changed > np.count_nonzero(coef):
        yield from field.rebuild(coef)
        return guide
    field.sums, field.wear = old_sums * ratio, (last.wear + last.weight / 16) * ratio**2
    if len(arrivals) or len(departures):
        sources = np.concatenate([points.take(arrivals, 1), last.points.take(departures, 1)], axis=1)
        yield from field.add(sources, np.concatenate([amounts[arrivals], leaving[departures]]))
    if changed:
        fresh, support = np.zeros((1, changed)), coef.nonzero()[0]
        sources = points.take(support, 1)
        yield from add_kernel_sums(kernel, sources, coef[support][None], points.take(changes, 1), fresh)
        field.sums[changes] = fresh[0]
    return guide
