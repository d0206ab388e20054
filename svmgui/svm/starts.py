"""A feasible starting point, as close to the last solution as the changes allow."""

import numpy as np

from svmgui.svm.compiled.carry import carry_over, settle_in
from svmgui.svm.compiled.optimality import survey
from svmgui.svm.compiled.table import BETA, GRADIENT, HIGH, LOW, TARGET
from svmgui.svm.fields import Field, KernelField
from svmgui.svm.problems import Problem
from svmgui.svm.solution import Solution
from svmgui.svm.status import Status
from svmgui.svm.sums import add_kernel_sums, matrix
from svmgui.svm.work import Work

_GOLDEN = 0.6180339887498949
_MOSTLY_BOUND = 0.5
LARGEST_RATIO = 10
_FEW = 4


def scattered(n: int) -> np.ndarray:
    """Numbers spread evenly over 0 to 1, in an order that no sorting of the rows will line up with."""
    multiples = np.arange(n) * _GOLDEN
    return multiples - np.floor(multiples)


def balance(problem: Problem, preference: np.ndarray | None) -> None:
    """Restore each group's sum: raise the variables of lowest preference first, or lower the highest."""
    for start, stop, total in problem.groups:
        table = problem.table[:, start:stop]
        beta = table[BETA]
        missing = total - float(np.add.reduce(beta))
        if missing == 0 or abs(missing) <= 1e-14 * float(np.add.reduce(np.abs(beta))):
            continue
        keys = scattered(len(beta)) if preference is None else preference[start:stop]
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
    if problem.groups[0][2]:
        balance(problem, None)
        yield from field.rebuild(problem.coefficients())


def start_from_sample(
    problem: Problem, field: Field, rows: np.ndarray, sample: Solution
) -> Work[np.ndarray | None]:
    """Put at their bound the variables that a sample's solution says belong there. Returns a guide."""
    bound = np.count_nonzero(np.abs(sample.coef) == sample.upper)
    if sample.status is not Status.CONVERGED or bound < _MOSTLY_BOUND * np.count_nonzero(sample.coef):
        return None
    coef, table = np.zeros(len(field.sums)), problem.table
    coef[rows] = sample.coef
    yield from field.rebuild(coef)
    table[BETA] = table[LOW]
    guide = field.sums[problem.point] - table[TARGET]
    balance(problem, guide)
    for first, stop, _ in problem.groups:
        survey(table, problem.point, field.sums, first, stop)
    yield from field.rebuild(problem.coefficients())
    return table[GRADIENT].copy()


def inherited_wear(last: Solution, ratio: float) -> float:
    """The rounding in the last solution's sums, once they are multiplied by `ratio`."""
    return (last.wear + last.weight / 16) * ratio**2


def start_warm(problem: Problem, field: Field, empty: Solution, last: Solution) -> Work[np.ndarray | None]:
    """Returns the last gradient, as a guide to which points lie near the margin; None if too much changed."""
    kernel, points, table, n = empty.kernel, empty.points, problem.table, len(empty.upper)
    carried, leaving, strangers = np.empty((3, n)), np.empty(len(last.coef)), np.empty(n, np.int64)
    old = (last.points, last.upper, last.coef, last.sums)
    changed, ratio = carry_over(old, points, empty.upper, carried, leaving, strangers)
    if 2 * changed > n + 4 or ratio > LARGEST_RATIO:
        return None
    start, kept, old_sums = carried
    balanced = True
    for first, stop, total in problem.groups:
        balanced &= settle_in(table, problem.point, start, first, stop, total)
        survey(table, problem.point, old_sums, first, stop)
    guide = table[GRADIENT].copy()
    if not balanced:
        balance(problem, guide)
    coef = problem.coefficients()
    if not isinstance(field, KernelField) or last.kernel != kernel or last.direction is not None:
        yield from field.rebuild(coef)
        return guide

    # Patch the old sums: take away what left or moved, and add what is new or different.
    amounts = coef - kept
    arrivals = (np.abs(amounts) > 2.0**-50 * empty.upper if ratio != 1 else amounts != 0).nonzero()[0]
    departures, support = (leaving != 0).nonzero()[0], (coef != 0).nonzero()[0]
    if len(arrivals) + len(departures) + changed > len(support):
        yield from field.rebuild(coef)
        return guide
    field.sums, field.blur = old_sums * ratio, last.blur * ratio
    field.wear = inherited_wear(last, ratio)
    if len(arrivals) or len(departures):
        sources = np.concatenate([points.take(arrivals, 1), last.points.take(departures, 1)], axis=1)
        amounts = np.concatenate([amounts[arrivals], leaving[departures] * -ratio])
        yield from field.add(sources, amounts, foreign=True)
    if changed:
        rows, sources = strangers[:changed], points.take(support, 1)
        if changed <= _FEW:
            field.sums[rows] = np.einsum("ij,j", matrix(kernel, points.take(rows, 1), sources), coef[support])
        else:
            fresh = np.zeros((1, changed))
            yield from add_kernel_sums(kernel, sources, coef[support][None], points.take(rows, 1), fresh)
            field.sums[rows] = fresh[0]
    return guide
