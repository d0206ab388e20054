"""Training other models than the scene's own, on its training rows and in cancellable slices."""

import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from svmgui.analysis.fit import decided
from svmgui.scene.rows import scaled_features, targets, training_rows
from svmgui.scene.scene import Scene
from svmgui.svm.model import Model
from svmgui.svm.settings import Settings
from svmgui.svm.trainer import Trainer

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Yields wherever it may be cancelled, and returns its result."""

_FEWEST_OF_A_CLASS = 5
_GLIMPSE_SECONDS = 0.15


@dataclass(frozen=True, eq=False)
class Sample:
    """Scene rows as the model sees them."""

    rows: np.ndarray
    features: np.ndarray
    targets: np.ndarray
    weights: np.ndarray
    """How many rows each stands for. Weighting them so keeps the meaning of C in a sample."""


def strata(scene: Scene, rows: np.ndarray) -> np.ndarray:
    return scene.data.labels[rows] * (scene.kind == "classification")


def training_sample(scene: Scene, most: int) -> Sample:
    return sample_of(scene, training_rows(scene), most)


def sample_of(scene: Scene, rows: np.ndarray, most: int) -> Sample:
    """All the rows, or a seeded choice of about `most` that keeps the classes in proportion."""
    weights = np.ones(len(rows))
    if len(rows) > most:
        rng, groups = np.random.default_rng(scene.seed), strata(scene, rows)
        weights[:] = 0
        for group in np.unique(groups):
            members = np.flatnonzero(groups == group)
            kept = min(max(round(most * len(members) / len(rows)), _FEWEST_OF_A_CLASS), len(members))
            weights[rng.choice(members, kept, replace=False)] = len(members) / kept
        rows, weights = rows[weights > 0], weights[weights > 0]
    return Sample(rows, scaled_features(scene, rows), targets(scene, rows), weights)


def refit(
    trainer: Trainer, features: np.ndarray, y: np.ndarray, settings: Settings, weights: np.ndarray
) -> Steps[Model]:
    for _ in trainer.fit(features, y, settings, weights):
        yield None
    yield None
    return trainer.model()


def predictions(model: Model, features: np.ndarray) -> np.ndarray:
    """As floats; NaN where there is no model or its kernel is undefined."""
    if not model.machines or not len(features):
        return np.full(len(features), np.nan)
    return decided(model, model.decision(features))


def error_of(scene: Scene, predicted: np.ndarray, actual: np.ndarray) -> float:
    """The share misclassified, or the RMSE, among the rows that have a prediction."""
    misses = (predicted - actual)[np.isfinite(predicted)]
    if not len(misses):
        return np.nan
    if scene.kind == "regression":
        return float(np.sqrt(np.mean(misses**2)))
    return np.count_nonzero(misses) / len(misses)


def paced(results: Iterator[T | None]) -> Iterator[T | None]:
    """Passes on the last result, and earlier ones only as often as is worth drawing them."""
    due, latest = time.perf_counter() + _GLIMPSE_SECONDS, None
    for result in results:
        latest = latest if result is None else result
        if latest is not None and time.perf_counter() >= due:
            yield latest
            due, latest = time.perf_counter() + _GLIMPSE_SECONDS, None
        else:
            yield None
    yield latest
