"""Cross-validation of every cell of a C×γ grid, on the training rows alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.analysis.ladders import Ladder, changes_at, ladders_for
from svmgui.analysis.refits import Sample, Steps, error_of, predictions, refit, strata, training_sample
from svmgui.scene.derived import scaling_figures
from svmgui.scene.rows import raw_features
from svmgui.scene.scene import Scene
from svmgui.svm.settings import Settings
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
        """Among equals, the one whose neighbours do best: the middle of a plateau is the safest place."""
        if np.isnan(self.errors).all():
            return None
        worst = np.nanmax(self.errors)
        padded = np.pad(np.fmin(self.errors, worst), 1, constant_values=worst)
        cells = np.argwhere(self.errors <= np.nanmin(self.errors) * (1 + 1e-12)).tolist()
        return tuple(min(cells, key=lambda cell: padded[tuple(slice(i, i + 3) for i in cell)].sum()))


@dataclass(frozen=True, eq=False)
class _Fold:
    training: Sample
    features: np.ndarray
    targets: np.ndarray


def deal_folds(scene: Scene, rows: np.ndarray) -> np.ndarray:
    """A fold for each row. Classes are dealt in turn, so even the smallest is spread as evenly as can be."""
    shuffle = np.random.default_rng(scene.seed).random(len(rows))
    return np.lexsort([shuffle, strata(scene, rows)]).argsort() % FOLDS


def searching(scene: Scene) -> Iterator[Search | None]:
    """Yields None between slices of work, and the search so far whenever it has grown."""
    sample = training_sample(scene, MOST_ROWS)
    ladders, folds = ladders_for(scene, sample), list(_folds(scene, sample))
    shape = tuple(len(ladder.values) for ladder in ladders)
    errors, done = np.full(shape, np.nan), np.zeros(shape, bool)
    for line in np.ndindex(shape[1:]):
        trainers = [Trainer() for _ in folds]
        for rung in range(shape[0]):
            cell = (rung, *line)
            settings, total = replace(scene.settings, **changes_at(ladders, cell)), 0.0
            for fold, trainer in zip(folds, trainers, strict=True):
                total += error_of(scene, (yield from _predict(fold, trainer, settings)), fold.targets)
            errors[cell], done[cell] = total / FOLDS, True
            yield Search(ladders, sample.rows, errors.copy(), done.copy())


def _folds(scene: Scene, sample: Sample) -> Iterator[_Fold]:
    raw, dealt = raw_features(scene, sample.rows), deal_folds(scene, sample.rows)
    for fold in range(FOLDS):
        kept = dealt != fold
        offsets, spreads = scaling_figures(scene.scaling.method, raw[kept])
        features = (raw - offsets) / spreads
        training = Sample(sample.rows[kept], features[kept], sample.targets[kept], sample.weights[kept])
        yield _Fold(training, features[~kept], sample.targets[~kept])


def _predict(fold: _Fold, trainer: Trainer, settings: Settings) -> Steps[np.ndarray]:
    training = fold.training
    model = yield from refit(trainer, training.features, training.targets, settings, training.weights)
    if model.status == Status.ONE_CLASS:
        # The other class's only point is the one held out.
        return np.full(len(fold.targets), float(training.targets[0]))
    return predictions(model, fold.features)
