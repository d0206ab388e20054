"""SMO one step at a time, for teaching: the solver's own pair selection and update, and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmgui.svm.compiled import walk as at
from svmgui.svm.compiled.table import BETA, DIAGONAL
from svmgui.svm.fields import make_field
from svmgui.svm.machine import Machine
from svmgui.svm.model import Model
from svmgui.svm.problems import FORMULATIONS
from svmgui.svm.settings import Settings
from svmgui.svm.solution import Solution
from svmgui.svm.solver import HARD_C
from svmgui.svm.status import Status
from svmgui.svm.sums import as_points, packed, value_cost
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


class History(Sequence[Step]):
    """The steps taken up to some moment. Each `Step` is built when it is asked for."""

    def __init__(self, log: np.ndarray, signs: np.ndarray, upper: np.ndarray, hard_margin: bool) -> None:
        self._log, self._signs, self._upper, self._hard_margin = log, signs, upper, hard_margin

    def __len__(self) -> int:
        return len(self._log) - 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and np.array_equal(self._log[:-1], other._log[:-1])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[k] for k in range(len(self))[index]]
        entry, upper = self._log[:-1][index].tolist(), self._upper
        i, j = int(entry[at.FIRST]), int(entry[at.SECOND])
        old_i, old_j, new_i, new_j = map(abs, entry[at.OLD : at.NEW + 2])
        slope, curvature, gain = entry[at.SLOPE :]
        room = (old_i - upper[i], old_i) if self._signs[i] == self._signs[j] else (-old_i, upper[i] - old_i)
        ends = float(max(0.0, old_j + room[0])), float(min(upper[j], old_j + room[1]))
        shift = slope / curvature if curvature > 0 else slope * np.inf if slope else 0.0
        violation = abs(slope) if gain > 0 else 0.0
        return Step(i, j, old_i, old_j, new_i, *ends, slope, curvature, old_j + shift, new_j, violation, gain)

    @property
    def pairs(self) -> np.ndarray:
        return self._log[:-1, at.FIRST : at.SECOND + 1].astype(int)

    @property
    def alphas(self) -> np.ndarray:
        """Each pair's α after its step."""
        return np.abs(self._log[:-1, at.NEW : at.NEW + 2])

    @property
    def dual(self) -> np.ndarray:
        """Before the first step, and after each."""
        return self._log[:, at.REWARD] - self._log[:, at.SQUARED_NORM] / 2

    @property
    def primal(self) -> np.ndarray:
        """½‖w‖² + CΣξ. For a hard margin: ½‖w‖² with w scaled up until it is feasible, or infinity."""
        energy, margin = self._log[:, at.SQUARED_NORM] / 2, self._log[:, at.LEAST_MARGIN]
        if self._hard_margin:
            return np.divide(energy, margin**2, out=np.full(len(margin), np.inf), where=margin > 0)
        return energy + self._log[:, at.PENALTY]


class Stepper:
    """Binary C-SVC from α = 0. Signs are ±1, with both present; they count as class codes 1 and 0.

    A hard margin is a bound on α so large that only inseparable data reaches it.
    """

    def __init__(self, X: np.ndarray, signs: np.ndarray, settings: Settings) -> None:
        self.settings = settings
        self._kernel, self._points = packed(settings), as_points(X, settings)
        (self._match,) = plan_matches(np.asarray(signs) > 0, len(signs), settings)[1]
        self.signs, self.upper = self._match.y, self._match.upper
        self._field = field = make_field(self._kernel, self._points)
        if settings.hard_margin:
            self.upper = np.full(len(signs), HARD_C / field.finest)
        self._problem = FORMULATIONS["c-svc"](self.signs, self.upper, settings)
        self._table = self._problem.table
        self._table[DIAGONAL] = field.diagonal
        self._log = self._walk(self._table, field.sums, 0)
        self.step_cost = 200 + len(signs) * (4 + 2 * value_cost(field.kernel, len(field.points)))
        """Rough nanoseconds."""

    def _walk(
        self, table: np.ndarray, sums: np.ndarray, most: int, pair: tuple[int, int] | None = None
    ) -> np.ndarray:
        field, log, scratch = self._field, np.zeros((most + 1, at.COLUMNS)), np.empty((4, len(sums)))
        taken = at.walk(
            field.kernel, field.points, table, self._problem.point, sums, scratch,
            field.scale, self.settings.tol, *(pair or (-1, -1)), log,
        )  # fmt: skip
        return log[: taken + 1]

    @property
    def history(self) -> History:
        return History(self._log, self.signs, self.upper, self.settings.hard_margin)

    @property
    def alpha(self) -> np.ndarray:
        return np.abs(self._table[BETA])

    @property
    def values(self) -> np.ndarray:
        return self._field.sums - self._log[-1, at.LEVEL]

    @property
    def bias(self) -> float:
        return self.model().machines[0].bias

    @property
    def gap(self) -> float:
        return float(self._log[-1, at.GAP])

    @property
    def dual(self) -> float:
        return float(self.history.dual[-1])

    @property
    def primal(self) -> float:
        return float(self.history.primal[-1])

    @property
    def converged(self) -> bool:
        return self.propose() is None

    def propose(self) -> tuple[int, int] | None:
        """The pair that the solver would take next, or None at the optimum."""
        i, j = map(int, self._log[-1, at.FIRST : at.SECOND + 1])
        return None if i < 0 else (i, j)

    def run(self, most: int, pair: tuple[int, int] | None = None) -> None:
        """Take `most` steps, or fewer if that reaches the optimum. `pair` replaces the first proposal."""
        pair = pair or self.propose()
        if pair is None or pair[0] == pair[1]:
            raise ValueError("A step needs two different points, and none are proposed at the optimum.")
        i, j = (range(len(self.signs))[k] for k in pair)  # Compiled code does not check indices.
        self._log = np.concatenate([self._log[:-1], self._walk(self._table, self._field.sums, most, (i, j))])

    def step(self, pair: tuple[int, int] | None = None) -> Step:
        """Optimise a pair, by default the proposed one. A pair that cannot improve stays where it is."""
        self.run(1, pair)
        return self.history[-1]

    def model(self, alpha: np.ndarray | None = None) -> Model:
        """The model for the present α, or for any other."""
        table, field = self._table.copy(), make_field(self._kernel, self._points)
        if alpha is not None:
            table[BETA] = self.signs * alpha
        coef = table[BETA]
        finish(field.rebuild(coef))
        now = (self._log if alpha is None else self._walk(table, field.sums, 0))[-1].tolist()
        solution = Solution(
            Status.CONVERGED if now[at.FIRST] < 0 else Status.RUNNING,
            self._kernel,
            self._points,
            self.upper,
            coef,
            field.sums,
            field.direction(),
            bias=-now[at.LEVEL],
            squared_norm=field.squared_norm(coef),
            reward=now[at.REWARD],
            error=now[at.GAP] + now[at.NOISE],
            noise=now[at.NOISE],
            iterations=len(self.history),
        )
        machine = Machine(self.settings, self._match, solution)
        return Model(self.settings, solution.status, (0, 1), (machine,), self._points)
