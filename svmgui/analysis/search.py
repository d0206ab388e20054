"""Cross-validation of every cell of a C×γ grid, on the training rows alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.analysis.fit import decided
from svmgui.analysis.ladders import RUNGS, Ladder, changes_at, ladders_for
from svmgui.analysis.refits import Sample, Steps, error_of, predictions, refit, strata, training_sample
from svmgui.analysis.side_by_side import side_by_side
from svmgui.scene.derived import scaling_figures
from svmgui.scene.rows import raw_features
from svmgui.scene.scene import Scene
from svmgui.svm.arrays import all_finite
from svmgui.svm.kernels import kernel_matrix
from svmgui.svm.model import Machine, Model
from svmgui.svm.status import Status
from svmgui.svm.trainer import Trainer

FOLDS = 5
MOST_ROWS = 2000
_ONE_THREAD_PRODUCT = 200_000
"""For a larger matrix BLAS may wake its threads, which costs more than the product."""


@dataclass(frozen=True, eq=False)
class Search:
    ladders: tuple[Ladder, ...]
    rows: np.ndarray
    errors: np.ndarray
    """The mean over the folds of the share misclassified, or of the RMSE, with an axis for each ladder.

    NaN where a fold had no model, and in cells that are still to come.
    """
    done: np.ndarray

    @property
    def best(self) -> tuple[int, ...] | None:
        """Among equals, the one nearest the middle of the grid: extreme settings are the most fragile."""
        if np.isnan(self.errors).all():
            return None
        cells = np.argwhere(self.errors <= np.nanmin(self.errors) * (1 + 1e-12))
        return tuple(cells[((cells - RUNGS // 2) ** 2).sum(axis=1).argmin()].tolist())


@dataclass(frozen=True, eq=False)
class _Fold:
    training: Sample
    features: np.ndarray
    targets: np.ndarray


def deal_folds(scene: Scene, rows: np.ndarray) -> np.ndarray:
    """A fold for each row. Classes are dealt in turn, so even the smallest is spread as evenly as can be."""
    shuffle = np.random.default_rng(scene.seed).random(len(rows))
    return np.lexsort([shuffle, strata(scene, rows)]).argsort() % FOLDS


def searching(scene: Scene) -> Iterator[Search]:
    """Yields the search so far after each slice of work."""
    sample = training_sample(scene, MOST_ROWS)
    ladders, folds = ladders_for(scene, sample), list(_folds(scene, sample))
    shape = tuple(len(ladder.values) for ladder in ladders)
    errors, done = np.full((FOLDS, *shape), np.nan), np.zeros((FOLDS, *shape), bool)

    def score(index: int, line: tuple[int, ...]) -> Iterator[None]:
        cells = [(rung, *line) for rung in range(shape[0])]
        climber = _Climber(scene, folds[index])
        for cell in cells:
            errors[index, *cell] = yield from climber.error_with(changes_at(ladders, cell))
            done[index, *cell] = True

    jobs = (score(index, line) for line in np.ndindex(shape[1:]) for index in range(FOLDS))
    for _ in side_by_side(jobs, FOLDS):
        finished = np.logical_and.reduce(done)
        yield Search(ladders, sample.rows, np.where(finished, errors.mean(axis=0), np.nan), finished)


def _folds(scene: Scene, sample: Sample) -> Iterator[_Fold]:
    raw, dealt = raw_features(scene, sample.rows), deal_folds(scene, sample.rows)
    for fold in range(FOLDS):
        kept = dealt != fold
        offsets, spreads = scaling_figures(scene.scaling.method, raw[kept])
        features = (raw - offsets) / spreads
        training = Sample(sample.rows[kept], features[kept], sample.targets[kept], sample.weights[kept])
        yield _Fold(training, features[~kept], sample.targets[~kept])


class _Climber:
    """Scores one fold up the first ladder, each fit starting from the last."""

    def __init__(self, scene: Scene, fold: _Fold) -> None:
        self._scene, self._fold, self._trainer = scene, fold, Trainer()
        self._kernel_values: np.ndarray | None = None
        self._final_error: float | None = None

    def error_with(self, changes: dict) -> Steps[float]:
        if self._final_error is not None:
            return self._final_error
        settings, training = self._scene.settings, self._fold.training
        # Only predictions matter here, so LIBSVM's tolerance will do, except where a small C makes f small.
        tolerance = (
            1e-3 * min(changes["C"], 1) if settings.task == "c-svc" and "C" in changes else settings.tol
        )
        settings = replace(settings, **changes, tol=tolerance)
        model = yield from refit(
            self._trainer, training.features, training.targets, settings, training.weights
        )
        error = error_of(self._scene, self._predict(model), self._fold.targets)
        if "C" in changes and _has_outgrown_c(model):
            self._final_error = error
        if changes.keys() == {"gamma"}:
            self._kernel_values = None
        return error

    def _predict(self, model: Model) -> np.ndarray:
        fold = self._fold
        if model.status == Status.ONE_CLASS:
            # The other class's only point is among those held out.
            return np.full(len(fold.targets), float(fold.training.targets[0]))
        if not model.machines or any(m.solution.direction or m.constant is not None for m in model.machines):
            return predictions(model, fold.features)
        if self._kernel_values is None:
            self._kernel_values = kernel_matrix(model.settings, fold.training.features, fold.features)
        values = np.empty((len(model.machines), len(fold.targets)))
        for k, machine in enumerate(model.machines):
            values[k] = _weighted_rows(self._kernel_values, machine) + machine.bias
        return model.decide(values) if all_finite(values) else decided(model, values)


def _weighted_rows(kernel_values: np.ndarray, machine: Machine) -> np.ndarray:
    if len(machine.rows) == len(kernel_values) and kernel_values.size < _ONE_THREAD_PRODUCT:
        return machine.coef.dot(kernel_values)
    used = machine.coef.nonzero()[0]
    return np.einsum("i,ij", machine.coef[used], kernel_values[machine.rows[used]])


def _has_outgrown_c(model: Model) -> bool:
    """Whether a larger C would change nothing, as no α is at its bound. In ν-SVR, C also sets Σα."""
    exact = model.status == Status.CONVERGED and model.settings.task != "nu-svr"
    return exact and not any(np.count_nonzero(machine.bound) for machine in model.machines)
