"""Trains all the machines of a model, in slices, starting each from its last solution."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from svmgui.svm.arrays import extremes
from svmgui.svm.kernels import KERNELS
from svmgui.svm.machine import Machine, Match
from svmgui.svm.model import Model
from svmgui.svm.settings import Settings
from svmgui.svm.solution import blank
from svmgui.svm.status import Status
from svmgui.svm.tasks import TASKS
from svmgui.svm.work import Work, finish

if TYPE_CHECKING:
    from svmgui.svm.solver import Solver

_SLICE = 1.2e7
_LARGEST_INPUT = 1e100
_USABLE = (Status.CONVERGED, Status.RUNNING, Status.ILL_CONDITIONED)


@cache
def _sign_table(positive: int) -> np.ndarray:
    """By class code. Its last entry stands for all later codes."""
    return np.where(np.arange(positive + 2) == positive, 1.0, -1.0)


def _signs(codes: np.ndarray, positive: int) -> np.ndarray:
    return _sign_table(positive).take(codes, mode="clip")


def plan_matches(
    y: np.ndarray, n: int, settings: Settings, weights: np.ndarray | None = None
) -> tuple[tuple[int, ...], list[Match]]:
    """The classes present, and each machine's share of the rows."""
    task = TASKS[settings.task]
    penalty = float(settings.C) if "C" in task.parameters else 1.0
    upper = np.array(penalty).repeat(n) if weights is None else penalty * np.asarray(weights, float)
    if task.kind != "classification":
        targets = np.array(y, float) if task.kind == "regression" else np.ones(n)
        return (), [Match(None, None, np.arange(n), targets, upper)]

    codes = np.asarray(y, np.int64)
    counts = np.bincount(codes, weights)
    classes = tuple(counts.nonzero()[0].tolist())
    weighted = settings.is_soft_c_svc
    if weighted and settings.class_weights:
        upper *= np.array(settings.class_weights + (1.0,) * len(counts))[codes]
    against_rest = settings.multiclass == "ovr" and len(classes) > 2
    if weighted and settings.balanced and not against_rest:
        upper *= (counts.sum() / len(classes) / np.where(counts > 0, counts, 1))[codes]

    matches = []
    if against_rest:
        for code in classes:
            inside, bounds = codes == code, upper
            if weighted and settings.balanced:
                bounds = (
                    upper * counts.sum() / 2 / np.where(inside, counts[code], counts.sum() - counts[code])
                )
            matches.append(Match(code, None, np.arange(n), _signs(codes, code), bounds))
    elif len(classes) == 2:
        matches.append(Match(classes[1], classes[0], np.arange(n), _signs(codes, classes[1]), upper))
    else:
        members = {code: codes == code for code in classes}
        for negative, positive in combinations(classes, 2):
            rows = (members[negative] | members[positive]).nonzero()[0]
            matches.append(Match(positive, negative, rows, _signs(codes[rows], positive), upper[rows]))
    return classes, matches


def _obstacle(points: np.ndarray, matches: list[Match], settings: Settings) -> Status | None:
    if not matches:
        return Status.ONE_CLASS
    least, most = extremes(points)
    if not -_LARGEST_INPUT < least <= most < _LARGEST_INPUT:
        return Status.OVERFLOW
    if TASKS[settings.task].kind == "regression" and not np.abs(matches[0].y).max() < _LARGEST_INPUT:
        return Status.OVERFLOW
    if least < 0 and KERNELS[settings.kernel].needs_nonnegative:
        return Status.UNDEFINED_KERNEL
    if "nu" in TASKS[settings.task].parameters and not 0 < settings.nu <= 1:
        return Status.NU_INFEASIBLE
    return None


class Trainer:
    """Keeps the last solutions, so that each fit pays only for what has changed. For one thread at a time."""

    def __init__(self) -> None:
        self._solvers: dict[tuple, Solver] = {}
        self._settings = Settings()
        self._points = np.empty((0, 0))
        self._classes: tuple[int, ...] = ()
        self._matches: list[Match] = []
        self._own_points: list[np.ndarray] = []
        self._status = Status.NO_DATA

    def fit(
        self, X: np.ndarray, y: np.ndarray, settings: Settings, weights: np.ndarray | None = None
    ) -> Iterator[float]:
        """Yields its progress, from 0 to 1, after every 10 to 20 ms of work. Abandon it to cancel.

        `weights` multiply each row's bound on α.
        """
        done = 0.0
        for work in self._train(X, y, settings, weights):
            done += work
            if done > _SLICE:
                done = 0.0
                yield sum(solver.progress for solver in self._solvers.values()) / len(self._solvers)

    def _train(
        self, X: np.ndarray, y: np.ndarray, settings: Settings, weights: np.ndarray | None
    ) -> Work[None]:
        # Importing these compiles them, which must wait until the window is up.
        import svmgui.svm.solver as solving
        import svmgui.svm.sums as sums

        self._settings, self._own_points = settings, []
        self._points = points = sums.as_points(X, settings)
        if points.size == 0:
            self._classes, self._status = (), Status.NO_DATA
            return
        self._classes, self._matches = plan_matches(y, points.shape[1], settings, weights)
        self._status = _obstacle(points, self._matches, settings) or Status.RUNNING
        if self._status is not Status.RUNNING:
            return

        keys = [(settings.task, match.positive, match.negative) for match in self._matches]
        self._solvers = {key: self._solvers.get(key) or solving.Solver() for key in keys}
        for solver in self._solvers.values():
            solver.progress = 0.0
        status = Status.CONVERGED
        for match, solver in zip(self._matches, self._solvers.values(), strict=True):
            own = points if len(match.rows) == points.shape[1] else points.take(match.rows, 1)
            self._own_points.append(own)
            solution = yield from solver.solve(own, match.y, match.upper, settings)
            if solution.status is not Status.CONVERGED:
                status = solution.status
                if status not in _USABLE:
                    break
        self._status = status

    def model(self) -> Model:
        """The model as it stands. A machine whose turn has not come is f = 0."""
        machines = []
        if self._status in _USABLE:
            for k, (match, solver) in enumerate(zip(self._matches, self._solvers.values(), strict=True)):
                solution = solver.solution
                if (
                    solution is None
                    or k >= len(self._own_points)
                    or solution.points is not self._own_points[k]
                ):
                    from svmgui.svm.sums import packed

                    points = self._points.take(match.rows, 1)
                    solution = blank(Status.RUNNING, packed(self._settings), points, match.upper)
                machines.append(Machine(self._settings, match, solution))
        return Model(self._settings, self._status, self._classes, tuple(machines), self._points)


def train(X: np.ndarray, y: np.ndarray, settings: Settings) -> Model:
    """Fit once, from cold, to the end."""
    trainer = Trainer()
    finish(trainer._train(X, y, settings, None))
    return trainer.model()
