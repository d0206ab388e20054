"""The five formulations, each posed as the one programme that the solver knows.

    minimise ½βᵀKβ − tᵀβ   with   low ≤ β ≤ high,   and a fixed sum of β over each of one or two groups.

A point's coefficient is the sum of its variables: one in classification, two in regression. At the optimum
the free variables of a group share one gradient, the group's level, from which b, ρ and ε follow.
"""

from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import extremes
from svmgui.svm.compiled.carry import fill_box
from svmgui.svm.compiled.table import BETA, HIGH, LOW, ROWS, TARGET
from svmgui.svm.settings import Settings


class Problem(NamedTuple):
    table: np.ndarray
    point: np.ndarray
    """Which point each variable belongs to."""
    groups: tuple[tuple[int, int, float], ...]
    """Start, stop and sum."""
    unit: float | None = 1.0
    """The natural size of f, or None if only the solution tells."""
    baseline: float = 0.0
    """Taken off the targets, to be added to the bias."""

    def coefficients(self) -> np.ndarray:
        beta = self.table[BETA]
        # One group whose last variable is the last point has one variable for each point, in order.
        in_order = len(self.groups) == 1 and self.point[-1] == len(beta) - 1
        return beta.copy() if in_order else np.bincount(self.point, beta)

    def is_feasible(self) -> bool:
        for start, stop, total in self.groups:
            if total and abs(total) > abs(self.table[HIGH if total > 0 else LOW, start:stop].sum()) * (
                1 + 1e-12
            ):
                return False
        return True


def _signed_box(signs: np.ndarray, upper: np.ndarray, margin: float = 0.0) -> np.ndarray:
    table = np.zeros((ROWS, len(signs)))
    fill_box(table, signs, upper, margin)
    return table


def _c_svc(signs: np.ndarray, upper: np.ndarray, settings: Settings) -> Problem:
    return Problem(_signed_box(signs, upper, 1.0), np.arange(len(signs)), ((0, len(signs), 0.0),))


def _nu_svc(signs: np.ndarray, upper: np.ndarray, settings: Settings) -> Problem:
    positives = (signs > 0).nonzero()[0]
    point = np.concatenate([positives, (signs < 0).nonzero()[0]])
    half = settings.nu * float(upper.sum()) / 2
    groups = ((0, len(positives), half), (len(positives), len(signs), -half))
    return Problem(_signed_box(signs[point], upper[point]), point, groups, None)


def _one_class(signs: np.ndarray, upper: np.ndarray, settings: Settings) -> Problem:
    groups = ((0, len(signs), settings.nu * float(upper.sum())),)
    return Problem(_signed_box(signs, upper), np.arange(len(signs)), groups, None)


def _regression(targets: np.ndarray, upper: np.ndarray, epsilon: float, groups: tuple) -> Problem:
    n = len(targets)
    least, most = extremes(targets)
    baseline = (least + most) / 2
    table = np.zeros((ROWS, 2 * n))
    table[HIGH, :n], table[LOW, n:] = upper, -upper
    centred = targets - baseline
    table[TARGET, :n], table[TARGET, n:] = centred - epsilon, centred + epsilon
    point = np.arange(2 * n)
    point[n:] -= n
    return Problem(table, point, groups, (most - least) or 1.0, baseline)


def _epsilon_svr(targets: np.ndarray, upper: np.ndarray, settings: Settings) -> Problem:
    return _regression(targets, upper, settings.epsilon, ((0, 2 * len(targets), 0.0),))


def _nu_svr(targets: np.ndarray, upper: np.ndarray, settings: Settings) -> Problem:
    n, half = len(targets), settings.nu * float(upper.sum()) / 2
    return _regression(targets, upper, 0.0, ((0, n, half), (n, 2 * n, -half)))


FORMULATIONS = {
    "c-svc": _c_svc,
    "nu-svc": _nu_svc,
    "one-class": _one_class,
    "epsilon-svr": _epsilon_svr,
    "nu-svr": _nu_svr,
}
