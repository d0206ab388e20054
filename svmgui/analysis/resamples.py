"""Models trained on bootstrap resamples, and their error split into bias and variance."""

from dataclasses import dataclass

import numpy as np

from svmgui.analysis.refits import Steps, predictions, refit, strata, training_sample
from svmgui.scene.scene import Scene
from svmgui.svm.model import Model
from svmgui.svm.trainer import Trainer

RESAMPLES = 20
_MOST_ROWS = 3000


@dataclass(frozen=True, eq=False)
class Resamples:
    rows: np.ndarray
    counts: np.ndarray
    """How often each resample drew each row, shape (resamples, rows)."""
    models: tuple[Model, ...]
    bias: np.ndarray
    """Squared, and with the noise in it, since the true function is unknown."""
    variance: np.ndarray
    """For each row, the two add up to the mean loss of the models that never saw it; NaN if all did."""


def resampling(scene: Scene, draw: int) -> Steps[Resamples]:
    """`draw` chooses one of many seeded sets of resamples."""
    sample = training_sample(scene, _MOST_ROWS)
    counts = _bootstrap(strata(scene, sample.rows), np.random.default_rng([scene.seed, abs(draw)]))
    models, unseen = [], np.full(counts.shape, np.nan)
    for times, predicted in zip(counts, unseen, strict=True):
        drawn = times > 0
        # A point drawn twice is the same as one point with twice the bound on its α.
        weights = (times * sample.weights)[drawn]
        model = yield from refit(
            Trainer(), sample.features[drawn], sample.targets[drawn], scene.settings, weights
        )
        models.append(model)
        predicted[~drawn] = predictions(model, sample.features[~drawn])
    return Resamples(sample.rows, counts, tuple(models), *_split(scene, unseen, sample.targets))


def _bootstrap(groups: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each class is drawn from on its own, so that no resample lacks one."""
    counts = np.zeros((RESAMPLES, len(groups)), int)
    for group in np.unique(groups):
        size = np.count_nonzero(groups == group)
        counts[:, groups == group] = rng.multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return counts


def _split(scene: Scene, predicted: np.ndarray, actual: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Squared error, decomposed. Classes are corners at distance 1 from each other (Kohavi and Wolpert)."""
    known = np.isfinite(predicted)
    judges = np.where(known.any(axis=0), known.sum(axis=0), np.nan)
    if scene.kind == "regression":
        misses = predicted - actual
        mean = np.nansum(misses, axis=0) / judges
        return mean**2, np.nansum((misses - mean) ** 2, axis=0) / judges
    codes = np.unique(actual)[:, None]
    shares = (predicted[:, None] == codes).sum(axis=0) / judges
    return ((shares - (actual == codes)) ** 2).sum(axis=0) / 2, (shares * (1 - shares)).sum(axis=0) / 2
