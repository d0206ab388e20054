"""One trained decision function, and what it says about each of its training rows."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import extremes
from svmgui.svm.settings import Settings
from svmgui.svm.solution import Solution
from svmgui.svm.tasks import TASKS


class Match(NamedTuple):
    """The data for one machine."""

    positive: int | None
    negative: int | None
    rows: np.ndarray
    y: np.ndarray
    """Signs, or regression targets."""
    upper: np.ndarray


class Machine:
    """f(x) = Σ coef·K(row, x) + bias. Arrays run over `rows`, and must not be changed.

    f > 0 means class `positive`. `negative` is None for "the rest"; both are None outside classification.
    """

    def __init__(self, settings: Settings, match: Match, solution: Solution) -> None:
        self.positive, self.negative, self.rows = match.positive, match.negative, match.rows
        self.solution = solution
        self._settings, self._y = settings, match.y
        self._kind = TASKS[settings.task].kind
        self.epsilon = solution.epsilon if self._kind == "regression" else 0.0

    @cached_property
    def signs(self) -> np.ndarray:
        return np.ones(len(self.rows)) if self._kind == "regression" else self._y

    @cached_property
    def coef(self) -> np.ndarray:
        return self.solution.coef / self.solution.margin

    @cached_property
    def alpha(self) -> np.ndarray:
        return np.abs(self.coef)

    @cached_property
    def upper(self) -> np.ndarray:
        if self._settings.has_hard_margin:
            return np.full(len(self.rows), np.inf)
        return self.solution.upper / self.solution.margin

    @cached_property
    def bound(self) -> np.ndarray:
        return (self.alpha >= self.upper) & (self.alpha > 0)

    @cached_property
    def free(self) -> np.ndarray:
        return (self.alpha > 0) & ~self.bound

    @cached_property
    def constant(self) -> float | None:
        """The value of f, if w is 0 as far as rounding and the tolerance can tell."""
        solution = self.solution
        least, most = extremes(solution.sums)
        doubt = 8 * solution.noise
        if self._kind == "novelty":
            return 0.0 if abs(solution.squared_norm) <= (doubt * solution.coef.sum()) else None
        leftover = 4 * min(solution.error, 1e-6 * solution.margin)
        if self._kind == "classification" and most - least <= leftover and self.free.any():
            doubt = max(doubt, leftover)
        if most - least > doubt:
            return None
        value = (least + most) / 2 + solution.bias
        return 0.0 if abs(value) <= doubt else value / solution.margin

    @cached_property
    def values(self) -> np.ndarray:
        if self.constant is not None:
            return np.full(len(self.rows), self.constant)
        return (self.solution.sums + self.solution.bias) / self.solution.margin

    @cached_property
    def slack(self) -> np.ndarray:
        if self._kind == "regression":
            shortfall = np.abs(self._y - self.values) - self.epsilon
        else:
            shortfall = (self._kind == "classification") - self._y * self.values
        # Below its bound a point has no slack, only the solver's tolerance.
        return np.where((shortfall > self.tolerance) | (self.bound & (shortfall > 0)), shortfall, 0.0)

    @property
    def tolerance(self) -> float:
        """How far from its level a point that lies on it may seem to be."""
        solution = self.solution
        error = min(
            solution.error, max(self._settings.tol * max(1.0, abs(solution.bias)), 1e3 * solution.noise)
        )
        return (error + 8 * solution.noise) / solution.margin

    @property
    def bias(self) -> float:
        if self.constant is not None:
            return self.constant
        direction = self.solution.direction
        return (self.solution.bias - (direction.offset if direction else 0.0)) / self.solution.margin

    @property
    def norm(self) -> float:
        if self.constant is not None:
            return 0.0
        return math.sqrt(max(self.solution.squared_norm, 0.0)) / self.solution.margin

    @property
    def objective(self) -> float:
        """The optimum of the primal; for ν-SVC that of the equivalent C-SVC, and for one class ½‖w‖²."""
        energy = self.solution.squared_norm / self.solution.margin**2 / 2
        if self._kind == "novelty":
            return energy
        return (float(self.alpha.sum()) if self._kind == "classification" else self.solution.reward) - energy

    @cached_property
    def weights(self) -> np.ndarray | None:
        if self._settings.kernel != "linear":
            return None
        direction = self.solution.direction
        if direction is None or self.constant is not None:
            return np.zeros(len(self.solution.points))
        return direction.weights / self.solution.margin
