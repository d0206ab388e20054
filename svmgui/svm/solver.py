"""Solves one machine, from the best starting point to hand."""

import math
from dataclasses import replace

import numpy as np

from svmgui.svm.descent import LARGEST_SUM, Descent
from svmgui.svm.fields import Field, make_field
from svmgui.svm.problems import FORMULATIONS, Problem
from svmgui.svm.settings import Settings
from svmgui.svm.shortcut import MOST_ROWS, take_shortcut
from svmgui.svm.solution import Solution, blank
from svmgui.svm.starts import scattered, start_cold, start_from_sample, start_warm
from svmgui.svm.status import Status
from svmgui.svm.sums import packed
from svmgui.svm.work import Work

HARD_C = 1e11
"""C·K beyond which a margin is too thin for float64 to tell from none."""
_WORTH_SAMPLING = 1200
_SAMPLE_SHARE = 0.2


def _can_start(last: Solution, kernel: tuple, points: np.ndarray) -> bool:
    old = last.kernel
    similar = old[0] == kernel[0] and old[3] == kernel[3] and old[1] / 3 <= kernel[1] <= old[1] * 3
    return similar and len(last.points) == len(points) and last.status in (Status.CONVERGED, Status.RUNNING)


class Solver:
    """`solution` always holds the best answer so far, and the next solve starts from it."""

    def __init__(self) -> None:
        self.solution: Solution | None = None
        self.progress = 0.0

    def _report(self, solution: Solution, progress: float) -> None:
        self.solution, self.progress = solution, max(self.progress, progress)

    def solve(
        self, points: np.ndarray, y: np.ndarray, upper: np.ndarray, settings: Settings
    ) -> Work[Solution]:
        """`y` holds signs or targets, and `upper` each point's bound on α."""
        self.progress = 0.0
        if settings.task == "nu-svr":
            solution = yield from self._solve_nu_svr(points, y, upper, settings)
        else:
            solution = yield from self._solve(points, y, upper, settings)
        self._report(solution, 1.0)
        return solution

    def _solve_nu_svr(
        self, points: np.ndarray, y: np.ndarray, upper: np.ndarray, settings: Settings
    ) -> Work[Solution]:
        """When the tube closes, the budget for Σα is not all needed, and the surplus cancels out in pairs.

        That costs precision, so ε-SVR with ε = 0, which then has the same optimum, has the last word.
        """
        solution = yield from self._solve(points, y, upper, settings)
        budget = settings.nu * float(upper.sum())
        if solution.status is Status.CONVERGED and np.abs(solution.coef).sum() > 1e-3 * budget:
            return solution
        closed = yield from Solver().solve(
            points, y, upper, replace(settings, task="epsilon-svr", epsilon=0.0)
        )
        return (
            closed if closed.status is Status.CONVERGED and np.abs(closed.coef).sum() <= budget else solution
        )

    def _solve(
        self, points: np.ndarray, y: np.ndarray, upper: np.ndarray, settings: Settings
    ) -> Work[Solution]:
        kernel, last = packed(settings), self.solution
        if last is not None and not _can_start(last, kernel, points):
            last = None
        if len(y) <= MOST_ROWS and settings.is_soft_c_svc:
            found, work = take_shortcut(kernel, points, y, upper, settings.tol, last)
            self.solution = last = found or last
            yield work
            if found and found.status is Status.CONVERGED:
                return found
        field = make_field(kernel, points)
        if not field.scale < LARGEST_SUM:
            return blank(Status.OVERFLOW, kernel, points, upper)
        limit = math.inf
        if settings.has_hard_margin:
            limit = HARD_C / field.finest
            upper = np.where(upper > 0, limit, 0.0)
        problem = FORMULATIONS[settings.task](y, upper, settings)
        if not problem.is_feasible():
            return blank(Status.NU_INFEASIBLE, kernel, points, upper)

        field.tolerance = settings.tol * min(1.0, problem.unit or (last.margin if last else 1.0))
        empty, guide = blank(Status.RUNNING, kernel, points, upper), None
        if last is not None:
            guide = yield from start_warm(problem, field, empty, last)
        if guide is None and len(y) > _WORTH_SAMPLING and limit == math.inf and not field.is_dear:
            guide = yield from self._start_from_sample(problem, field, empty, y, settings)
        if guide is None:
            yield from start_cold(problem, field)
        return (yield from Descent(problem, field, empty, settings, limit).run(guide, self._report))

    def _start_from_sample(
        self, problem: Problem, field: Field, empty: Solution, y: np.ndarray, settings: Settings
    ) -> Work[np.ndarray | None]:
        rows = (scattered(len(y)) < _SAMPLE_SHARE).nonzero()[0]
        if np.ptp(y[rows]) == 0 and settings.task != "one-class":
            return None
        rough = replace(settings, tol=max(settings.tol, 1e-2))
        sample = yield from Solver()._solve(
            empty.points.take(rows, 1), y[rows], empty.upper[rows] / _SAMPLE_SHARE, rough
        )
        return (yield from start_from_sample(problem, field, rows, sample))
