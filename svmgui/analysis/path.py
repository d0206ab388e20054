"""The regularisation path: how the solution changes as C rises."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.analysis.ladders import penalty_decade
from svmgui.analysis.refits import error_of, predictions, refit, sample_of, training_sample
from svmgui.scene.rows import held_out_rows
from svmgui.scene.scene import Scene
from svmgui.svm.model import Model
from svmgui.svm.trainer import Trainer

_MOST_ROWS = 2000
_DECADES = (-3, 4)
_STEPS_PER_DECADE = 10


@dataclass(frozen=True, eq=False)
class Path:
    """Each array has an entry for each C: NaN where there is no model, or none yet."""

    rows: np.ndarray
    log_c: np.ndarray
    shares: np.ndarray
    """α as a share of its bound, shape (rows, steps); with several machines, the largest."""
    widths: np.ndarray
    support: np.ndarray
    """The number of support vectors; from a sample, an estimate for all the rows."""
    training_errors: np.ndarray
    test_errors: np.ndarray


def margin_width(model: Model) -> float:
    """2/‖w‖; with several machines, the narrowest."""
    norm = max((machine.norm for machine in model.machines), default=0.0)
    return 2 / norm if norm else np.nan


def tracing(scene: Scene) -> Iterator[Path | None]:
    """Yields None between slices of work, and the path so far after each C."""
    training, test = training_sample(scene, _MOST_ROWS), sample_of(scene, held_out_rows(scene), _MOST_ROWS)
    low, high = (penalty_decade(scene, training) + decade for decade in _DECADES)
    log_c = np.linspace(low, high, (high - low) * _STEPS_PER_DECADE + 1)
    shares, figures = np.full((len(training.rows), len(log_c)), np.nan), np.full((4, len(log_c)), np.nan)
    trainer = Trainer()
    for step, power in enumerate(log_c.tolist()):
        settings = replace(scene.settings, C=10**power)
        model = yield from refit(trainer, training.features, training.targets, settings, training.weights)
        if model.machines:
            shares[:, step] = _shares(model, len(training.rows))
            errors = [error_of(scene, predictions(model, s.features), s.targets) for s in (training, test)]
            figures[:, step] = margin_width(model), training.weights[model.support].sum(), *errors
        yield Path(training.rows, log_c, shares.copy(), *figures.copy())


def _shares(model: Model, count: int) -> np.ndarray:
    shares = np.zeros(count)
    for machine in model.machines:
        own = machine.alpha / np.where(machine.upper > 0, machine.upper, np.inf)
        shares[machine.rows] = np.maximum(shares[machine.rows], own)
    return shares
