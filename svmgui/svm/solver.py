"""Solves one machine to optimality, or to an honest reason why not."""

import math

import numpy as np

from svmgui.svm.compiled.table import DIAGONAL, GRADIENT, HIGH, LOW
from svmgui.svm.compiled.working_set import survey
from svmgui.svm.features import has_features
from svmgui.svm.fields import ROUNDING, FeatureField, Field, KernelField
from svmgui.svm.problems import FORMULATIONS, Problem
from svmgui.svm.rounds import improve
from svmgui.svm.settings import Settings
from svmgui.svm.solution import Solution, blank
from svmgui.svm.status import Status
from svmgui.svm.sums import packed
from svmgui.svm.warm_start import coefficients, start_cold, start_warm
from svmgui.svm.work import Work

HARD_C = 1e11
"""C·K beyond which a margin is too thin for float64 to tell from none."""
_LEAST_RHO = 1e-9
_ACCEPTABLE = 1e-3
"""The largest error, relative to the size of f, that still counts as converged when rounding is its cause."""
_LARGEST_SUM = 1e100
_PATIENCE = 30
_MOST_REPAIRS = 80


def _is_near(old: tuple, new: tuple) -> bool:
    """Whether a solution for one kernel is a useful start for another."""
    return old[0] == new[0] and old[3] == new[3] and old[1] / 3 <= new[1] <= old[1] * 3


def _is_feasible(problem: Problem) -> bool:
    return all(
        abs(total) <= abs(problem.table[HIGH if total > 0 else LOW, start:stop].sum()) * (1 + 1e-12)
        for start, stop, total in problem.groups
        if total
    )


def _place_diagonal(problem: Problem, field: Field) -> None:
    diagonal = field.diagonal
    problem.table[DIAGONAL] = diagonal if isinstance(diagonal, float) else diagonal[problem.point]


class Solver:
    """`solution` always holds the best answer so far, and the next solve starts from it."""

    def __init__(self) -> None:
        self.solution: Solution | None = None
        self.progress = 0.0

    def solve(self, points: np.ndarray, y: np.ndarray, upper: np.ndarray, settings: Settings) -> Work[None]:
        """`y` holds signs or targets, and `upper` each point's bound on α."""
        kernel, last = packed(settings), self.solution
        self.progress = 0.0
        field = (FeatureField if has_features(kernel, *points.shape) else KernelField)(kernel, points)
        if not field.scale < _LARGEST_SUM:
            self.solution = blank(Status.OVERFLOW, kernel, points, upper)
            return
        limit = math.inf
        if settings.hard_margin and settings.task == "c-svc":
            limit = HARD_C / field.finest
            upper = np.where(upper > 0, limit, 0.0)
        problem = FORMULATIONS[settings.task](y, upper, settings)
        if not _is_feasible(problem):
            self.solution = blank(Status.NU_INFEASIBLE, kernel, points, upper)
            return
        _place_diagonal(problem, field)

        guide = None
        usable = last is not None and last.status in (Status.CONVERGED, Status.RUNNING)
        if last is not None and usable and len(last.points) == len(points) and _is_near(last.kernel, kernel):
            guide = yield from start_warm(problem, field, kernel, points, upper, last)
        else:
            yield from start_cold(problem, field)
        yield from self._iterate(
            problem, field, blank(Status.RUNNING, kernel, points, upper), settings, limit, guide
        )

    def _iterate(
        self,
        problem: Problem,
        field: Field,
        empty: Solution,
        settings: Settings,
        limit: float,
        guide: np.ndarray | None,
    ) -> Work[None]:
        table, n = problem.table, len(empty.upper)
        is_nu_svc = settings.task == "nu-svc"
        least_unit = 0.0 if problem.unit else _LEAST_RHO * field.finest * min(1.0, abs(problem.groups[0][2]))
        steps = repairs = stalled = 0
        first_gap, best_gap = 0.0, math.inf
        while True:
            surveys = [
                survey(table, problem.point, field.sums, start, stop) for start, stop, _ in problem.groups
            ]
            gap, level, _, _, weight, reward, peak = surveys[0]
            other_level = level
            if len(surveys) == 2:
                other = surveys[1]
                gap, other_level, peak = max(gap, other[0]), other[1], max(peak, other[6])
                weight, reward = weight + other[4], reward + other[5]
            if not peak + abs(level) + math.sqrt(field.scale * weight) < _LARGEST_SUM:
                self.solution = empty._replace(status=Status.OVERFLOW)
                return

            rho = (level - other_level) / 2
            unit = problem.unit or (rho if is_nu_svc else peak)
            working_unit = problem.unit or max(unit, gap, least_unit)
            coef = coefficients(problem, n)
            if repairs < _MOST_REPAIRS and field.adapt(coef, weight, working_unit):
                _place_diagonal(problem, field)
                repairs, best_gap = repairs + 1, math.inf
                continue
            # The tolerance is absolute, as in LIBSVM, except where f is naturally small or huge.
            wanted = settings.tol * (
                working_unit if is_nu_svc else min(working_unit, max(1.0, working_unit / 1e3))
            )
            noise = field.noise(weight) + ROUNDING * (peak + (problem.unit or 0.0))
            squared_norm = field.squared_norm(coef)
            self.solution = solution = Solution(
                Status.RUNNING,
                empty.kernel,
                empty.points,
                empty.upper,
                coef,
                field.sums,
                field.direction(),
                problem.baseline - (level + other_level) / 2,
                max(rho, gap / 2, least_unit) if is_nu_svc else 1.0,
                max(-rho, 0.0) if settings.task == "nu-svr" else settings.epsilon,
                squared_norm,
                reward,
                gap + noise,
                noise,
                weight,
                field.wear,
                steps,
            )
            dual = reward - squared_norm / 2
            if dual > limit / 2:
                self.solution = empty._replace(status=Status.NOT_SEPARABLE)
                return

            stalled = stalled + 1 if best_gap / 2 < gap < 1e3 * noise else 0
            best_gap = best_gap if stalled else gap
            vanished = max(unit, gap) < least_unit
            if gap <= max(wanted, noise) or stalled > _PATIENCE or vanished:
                settled = repairs < _MOST_REPAIRS and (yield from field.settle(coef, weight, wanted))
                if not settled and repairs < _MOST_REPAIRS:
                    repairs, best_gap = repairs + 1, math.inf
                    continue
                exact = settled and max(gap, noise) <= max(_ACCEPTABLE, settings.tol) * working_unit
                if is_nu_svc and (rho < least_unit or noise > _ACCEPTABLE * rho):
                    self.solution = empty._replace(status=Status.ZERO_MARGIN)
                elif vanished:
                    self.solution = solution._replace(
                        status=Status.CONVERGED, noise=least_unit, error=least_unit
                    )
                elif limit < math.inf and (not exact or np.abs(coef).max() >= limit):
                    self.solution = empty._replace(status=Status.NOT_SEPARABLE)
                else:
                    self.solution = solution._replace(
                        status=Status.CONVERGED if exact else Status.ILL_CONDITIONED
                    )
                self.progress = 1.0
                return

            first_gap = max(first_gap, gap)
            self.progress = max(
                self.progress, math.log(first_gap / gap) / math.log(first_gap / max(wanted, noise))
            )
            nearness = table[GRADIENT] if guide is None else guide
            tolerance = max(0.9 * wanted, noise / 2)
            taken = yield from improve(
                problem, field, surveys, nearness, tolerance, limit - dual, working_unit
            )
            steps, guide = steps + taken, None
