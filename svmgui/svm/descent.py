"""Drives a feasible programme to its optimum, or to an honest reason why not."""

import math
from collections.abc import Callable

import numpy as np

from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.optimality import BY_MARGIN, BY_PEAK
from svmgui.svm.fields import Field, KernelField
from svmgui.svm.kernels import KERNELS
from svmgui.svm.problems import Problem
from svmgui.svm.rounds import Rounds, give_back, take_space
from svmgui.svm.settings import Settings
from svmgui.svm.solution import Solution
from svmgui.svm.starts import balance
from svmgui.svm.status import Status
from svmgui.svm.work import Work

LARGEST_SUM = 1e100
_LEAST_RHO = 1e-9
"""Relative to the kernel's values. Below this, a ν formulation has w = 0."""
_ACCEPTABLE = 1e-3
"""The largest error, relative to the size of f, that counts as converged when rounding is its cause."""
_PATIENCE = 30
_MOST_REPAIRS = 80
_LONGEST_STRUGGLE = 1.2e9


class Descent:
    """`limit` is the bound on α that stands for a hard margin, if there is one."""

    def __init__(
        self, problem: Problem, field: Field, empty: Solution, settings: Settings, limit: float
    ) -> None:
        self._problem, self._field, self._empty = problem, field, empty
        self._settings, self._limit = settings, limit
        self._total, self._least_unit = sum(total for _, _, total in problem.groups), 0.0
        if problem.unit is None:
            self._least_unit = _LEAST_RHO * field.finest * min(1.0, abs(problem.groups[0][2]))

    def _describe(self, memory: list[float]) -> Solution:
        problem, field, empty, settings = self._problem, self._field, self._empty, self._settings
        gap, level, other_level, weight, reward, _, _, _, noise = memory[: at.FREE]
        coef, rho = problem.coefficients(), (level - other_level) / 2
        return Solution(
            Status.RUNNING,
            empty.kernel,
            empty.points,
            empty.upper,
            coef,
            field.sums.copy(),
            field.direction(),
            problem.baseline - (level + other_level) / 2,
            max(rho, gap / 2, self._least_unit) if settings.task == "nu-svc" else 1.0,
            max(-rho, 0.0) if settings.task == "nu-svr" else settings.epsilon,
            field.squared_norm(coef),
            reward,
            gap + noise + 4 * field.blur,
            noise,
            weight,
            field.wear,
            field.blur,
            int(memory[at.STEPS]),
        )

    def run(self, guide: np.ndarray | None, report: Callable[[Solution, float], None]) -> Work[Solution]:
        """Reports each state on the way, with the share of the work that seems done."""
        space = take_space(len(self._field.points))
        try:
            natural = self._problem.unit or (BY_MARGIN if self._settings.task == "nu-svc" else BY_PEAK)
            goal = (float(self._settings.tol), natural, self._least_unit)
            return (yield from self._run(Rounds(self._problem, self._field, space, goal, guide), report))
        finally:
            give_back(space)

    def _run(self, rounds: Rounds, report: Callable[[Solution, float], None]) -> Work[Solution]:
        field = self._field
        repairs = stalled = 0
        dual, widest, best_gap, measured = 0.0, 2.0, math.inf, False
        while True:
            state = yield from rounds.advance(self._limit - dual, measured)
            gap, level, _, weight, _, peak, unit, wanted, noise = state[: at.FREE]
            if not peak + abs(level) + noise / at.ROUNDING < LARGEST_SUM:
                return self._empty._replace(status=Status.OVERFLOW)
            solution, measured = self._describe(state), False
            if repairs < _MOST_REPAIRS and field.adapt(solution.coef, weight, unit):
                rounds.pose()
                repairs, best_gap = repairs + 1, math.inf
                continue
            dual = solution.reward - solution.squared_norm / 2
            if dual > self._limit / 2:
                return self._empty._replace(status=Status.NOT_SEPARABLE)

            goal = max(wanted, noise)
            stalled = stalled + 1 if best_gap / 2 < gap < 1e3 * noise else 0
            best_gap = best_gap if stalled else gap
            if stalled:
                rounds.pose()
            if gap > goal and self._is_hopeless(state):
                return self._conclude(solution, state, settled=not field.is_softened)
            if gap > goal and stalled <= _PATIENCE and unit > self._least_unit:
                widest, measured = max(widest, gap / goal), True
                report(solution, 1 - math.log(gap / goal) / math.log(widest))
            elif repairs >= _MOST_REPAIRS:
                return self._conclude(solution, state, settled=False)
            elif self._has_drifted(solution.coef):
                balance(self._problem, self._problem.table[at.GRADIENT])
                yield from field.rebuild(self._problem.coefficients())
                repairs, best_gap = repairs + 1, math.inf
            elif (yield from field.settle(solution.coef, weight, noise)):
                return self._conclude(solution, state, settled=True)
            else:
                repairs, best_gap = repairs + 1, math.inf

    def _has_drifted(self, coef: np.ndarray) -> bool:
        """Whether rounding from a time when α was far larger has upset the equality constraint."""
        drift = abs(float(np.add.reduce(coef)) - self._total)
        if drift <= 1e-11 * coef.item(coef.argmax()):
            return False
        return drift > 1e-11 * float(np.add.reduce(np.abs(self._problem.table[at.BETA])))

    def _is_hopeless(self, state: list[float]) -> bool:
        """Whether a problem that may crawl for ever, being indefinite or too stiff, has had a fair chance."""
        n, settings, field = len(self._problem.point), self._settings, self._field
        overdue = state[at.WORK] > 6e7 + 4e5 * n + 30 * n * n
        # Without explicit features to shrink, more time does not mend stiffness.
        if not overdue and not (
            isinstance(field, KernelField) and state[at.WORK] > _LONGEST_STRUGGLE + 2e4 * n
        ):
            return False
        if overdue and not KERNELS[settings.kernel].is_psd(settings, len(self._empty.points)):
            return True
        # On unscaled data SMO gets nowhere alone, and Newton steps can hold only so many free variables.
        unaided = field.scale > 1e4 and state[at.FREE] + state[at.FREE + 1] > at.LARGEST_BASIS
        return field.scale * self._empty.upper.max() > (1e7 if unaided else 1e11) * state[at.UNIT]

    def _conclude(self, solution: Solution, state: list[float], settled: bool) -> Solution:
        gap, level, other_level, _, _, _, unit, _, noise = state[: at.FREE]
        task, rho, size = self._settings.task, (level - other_level) / 2, unit
        if task == "one-class" and solution.direction is not None:
            size = max(unit, abs(solution.direction.offset))
        exact = settled and max(gap, noise) <= max(_ACCEPTABLE, self._settings.tol) * size
        if task == "nu-svc" and rho < max(self._least_unit, noise / _ACCEPTABLE):
            return self._empty._replace(status=Status.ZERO_MARGIN)
        if unit <= self._least_unit:
            return solution._replace(status=Status.CONVERGED, noise=unit, error=unit)
        if self._limit < math.inf and (not exact or np.abs(solution.coef).max() >= self._limit):
            return self._empty._replace(status=Status.NOT_SEPARABLE)
        return Solution(Status.CONVERGED if exact else Status.ILL_CONDITIONED, *solution[1:])
