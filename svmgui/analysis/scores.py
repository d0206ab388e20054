"""How well a fit predicts a set of rows."""

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.scene.rows import targets


def accuracy(fit: Fit, rows: np.ndarray) -> float | None:
    if fit.scene.kind != "classification" or not fit.solved or not len(rows):
        return None
    return float(np.mean(fit.predicted[rows] == targets(fit.scene, rows)))


def rmse(fit: Fit, rows: np.ndarray) -> float | None:
    if fit.scene.kind != "regression" or not fit.solved or not len(rows):
        return None
    return float(np.sqrt(np.mean((fit.predicted[rows] - targets(fit.scene, rows)) ** 2)))


def r_squared(fit: Fit, rows: np.ndarray) -> float | None:
    error = rmse(fit, rows)
    if error is None:
        return None
    variance = float(np.var(targets(fit.scene, rows)))
    return 1 - error**2 / variance if variance else None
