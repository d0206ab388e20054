"""SMO one step at a time, for teaching: the solver's own pair selection and update, and nothing else."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.svm.compiled.optimality import survey
from svmgui.svm.compiled.smo import BARRED, move_pair, partner, steepest
from svmgui.svm.compiled.table import BETA, DIAGONAL, GRADIENT, HIGH, LOW, ROUNDING
from svmgui.svm.fields import Field, make_field
from svmgui.svm.machine import Machine
from svmgui.svm.model import Model
from svmgui.svm.problems import FORMULATIONS
from svmgui.svm.settings import Settings
from svmgui.svm.solution import Solution
from svmgui.svm.solver import HARD_C
from svmgui.svm.status import Status
from svmgui.svm.sums import as_points, matrix, packed
from svmgui.svm.trainer import plan_matches
from svmgui.svm.work import finish


@dataclass(frozen=True)
class Step:
    """Moving α_j by t, with α_i following to keep Σαy = 0, raises the dual by slope·t − ½·curvature·t²."""

    i: int
    j: int
    old_i: float
    old_j: float
    new_i: float
    low: float
    """L, the least that α_j may become."""
    high: float
    """H, the most."""
    slope: float
    curvature: float
    unclipped: float
    """The best α_j without the box; infinite when the curvature is not positive."""
    clipped: float
    """The new α_j."""
    violation: float
    """How far the pair was from its KKT conditions."""
    gain: float


class Stepper:
    """Binary C-SVC from α = 0. Signs are ±1, with both present; they count as class codes 1 and 0.

    A hard margin is a bound on α so large that only inseparable data reaches it.
    """

    def __init__(self, X: np.ndarray, signs: np.ndarray, settings: Settings) -> None:
        self.settings = settings
        self._kernel, self._points = packed(settings), as_points(X, settings)
        (self._match,) = plan_matches(np.asarray(signs) > 0, len(signs), settings)[1]
        self.signs, self.upper = self._match.y, self._match.upper
        self._field = self._new_field(np.zeros(len(signs)))
        if settings.hard_margin:
            self.upper = np.full(len(signs), HARD_C / self._field.finest)
        self._problem = FORMULATIONS["c-svc"](self.signs, self.upper, settings)
        self._table = self._problem.table
        self._table[DIAGONAL] = self._field.diagonal
        self._steps = 0
        self._now = self._describe(self._table, self._field)

    def _new_field(self, coef: np.ndarray) -> Field:
        field = make_field(self._kernel, self._points)
        finish(field.rebuild(coef))
        return field

    def _describe(self, table: np.ndarray, field: Field) -> Solution:
        coef = table[BETA].copy()
        gap, level, _, _, weight, reward, peak = survey(table, self._problem.point, field.sums, 0, len(coef))
        noise = ROUNDING * (math.sqrt(field.scale * weight) + peak + 1)
        return Solution(
            Status.CONVERGED if gap <= max(self.settings.tol, noise) else Status.RUNNING,
            self._kernel,
            self._points,
            self.upper,
            coef,
            field.sums.copy(),
            field.direction(),
            bias=-level,
            squared_norm=field.squared_norm(coef),
            reward=reward,
            error=gap + noise,
            noise=noise,
            iterations=self._steps,
        )

    @property
    def alpha(self) -> np.ndarray:
        return np.abs(self._now.coef)

    @property
    def values(self) -> np.ndarray:
        return self._now.sums + self._now.bias

    @property
    def bias(self) -> float:
        return self._now.bias - (self._now.direction.offset if self._now.direction else 0.0)

    @property
    def gap(self) -> float:
        return self._now.error - self._now.noise

    @property
    def dual(self) -> float:
        return self._now.reward - self._now.squared_norm / 2

    @property
    def primal(self) -> float:
        """½‖w‖² + CΣξ. For a hard margin: ½‖w‖² with w scaled up until it is feasible, or infinity."""
        margins, energy = self.signs * self.values, self._now.squared_norm / 2
        if self.settings.hard_margin:
            return energy / float(margins.min()) ** 2 if margins.min() > 0 else np.inf
        return energy + float(self.upper @ np.maximum(1 - margins, 0))

    @property
    def converged(self) -> bool:
        return self._now.status is Status.CONVERGED

    def _row(self, i: int) -> np.ndarray:
        return matrix(self._field.kernel, self._field.points.take([i], 1), self._field.points)[0]

    def propose(self) -> tuple[int, int] | None:
        """The pair that the solver would take next, or None at the optimum."""
        if self.converged:
            return None
        table = self._table
        i = steepest(table[GRADIENT], BARRED * (table[BETA] >= table[HIGH]))
        no_fall = BARRED * (table[BETA] <= table[LOW])
        return i, partner(i, table[GRADIENT], no_fall, table[DIAGONAL], self._row(i))[0]

    def step(self, pair: tuple[int, int] | None = None) -> Step:
        """Optimise a pair, by default the proposed one. A pair that cannot improve stays where it is."""
        pair = pair or self.propose()
        if pair is None or pair[0] == pair[1]:
            raise ValueError("A step needs two different points, and none are proposed at the optimum.")
        i, j = pair
        beta, gradient, diagonal = self._table[BETA], self._table[GRADIENT], self._table[DIAGONAL]
        before, sign = beta[[i, j]], float(self.signs[j])
        old_i, old_j = np.abs(before).tolist()
        room = (old_i - self.upper[i], old_i) if self.signs[i] == sign else (-old_i, self.upper[i] - old_i)
        low, high = max(0.0, old_j + room[0]), min(self.upper[j], old_j + room[1])
        slope = sign * float(gradient[i] - gradient[j])
        curvature = float(diagonal[i] + diagonal[j] - 2 * self._row(i)[j])
        unclipped = old_j + (
            slope / curvature if curvature > 0 else np.copysign(np.inf, slope) if slope else 0.0
        )

        distance = gain = 0.0
        if slope:
            rising, falling = (i, j) if gradient[i] < gradient[j] else (j, i)
            distance, gain = move_pair(
                rising, falling, abs(slope), curvature, beta, self._table[LOW], self._table[HIGH]
            )
        finish(self._field.add(self._field.points.take([i, j], 1), beta[[i, j]] - before))
        self._steps += 1
        self._now = self._describe(self._table, self._field)
        new_i, new_j = np.abs(beta[[i, j]]).tolist()
        violation = abs(slope) if distance > 0 else 0.0
        ends = float(low), float(high)
        return Step(
            i, j, old_i, old_j, new_i, *ends, slope, curvature, float(unclipped), new_j, violation, gain
        )

    def model(self, alpha: np.ndarray | None = None) -> Model:
        """The model for the present α, or for any other."""
        solution = self._now
        if alpha is not None:
            table = self._table.copy()
            table[BETA] = self.signs * alpha
            solution = self._describe(table, self._new_field(table[BETA]))
        machine = Machine(self.settings, self._match, solution)
        return Model(self.settings, solution.status, (0, 1), (machine,), self._points)
