"""Cross-validation of every cell of a C×γ grid, on the training rows alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.analysis.ladders import RUNGS, Ladder, changes_at, ladders_for
from svmgui.analysis.refits import Sample, error_of, predictions, refit, strata, training_sample
from svmgui.analysis.side_by_side import side_by_side
from svmgui.scene.derived import scaling_figures
from svmgui.scene.rows import raw_features
from svmgui.scene.scene import Scene
from svmgui.svm.model import Model
from svmgui.svm.status import Status
from svmgui.svm.trainer import Trainer

FOLDS = 5
MOST_ROWS = 2000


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

    def climb(index: int, line: tuple[int, ...]) -> Iterator[None]:
        """One fold up the first ladder, each fit starting from the last."""
        fold, trainer, settled = folds[index], Trainer(), False
        training = fold.training
        for rung in range(shape[0]):
            cell = (rung, *line)
            if not settled:
                settings = replace(scene.settings, **changes_at(ladders, cell))
                model = yield from refit(
                    trainer, training.features, training.targets, settings, training.weights
                )
                error = error_of(scene, _predict(model, fold), fold.targets)
                settled = ladders[0].name == "C" and _has_outgrown_c(model)
            errors[index, *cell], done[index, *cell] = error, True

    jobs = (climb(index, line) for line in np.ndindex(shape[1:]) for index in range(FOLDS))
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


def _predict(model: Model, fold: _Fold) -> np.ndarray:
    if model.status == Status.ONE_CLASS:
        # The other class's only point is among those held out.
        return np.full(len(fold.targets), float(fold.training.targets[0]))
    return predictions(model, fold.features)


def _has_outgrown_c(model: Model) -> bool:
    """Whether a larger C would change nothing, as no α is at its bound. In ν-SVR, C also sets Σα."""
    exact = model.status == Status.CONVERGED and model.settings.task != "nu-svr"
    return exact and not any(machine.bound.any() for machine in model.machines)
