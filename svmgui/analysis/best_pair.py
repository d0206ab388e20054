"""The two columns that tell the classes apart best."""

import numpy as np

from svmgui.scene.derived import scaling_figures
from svmgui.scene.edits import plot_columns
from svmgui.scene.rows import training_rows
from svmgui.scene.scene import Scene

_MOST_ROWS = 5000
_RIDGE = 1e-6


def best_pair(values: np.ndarray, labels: np.ndarray) -> tuple[int, int]:
    """The pair with the least Wilks's lambda: scatter within the classes over scatter in all."""
    with np.errstate(all="ignore"):
        means = np.nansum(values, axis=0) / np.isfinite(values).sum(axis=0).clip(min=1)
    values = np.where(np.isnan(values), means, values)
    offsets, spreads = scaling_figures("standard", values)
    centred = (values - offsets) / spreads
    residuals = centred.copy()
    for label in np.unique(labels):
        residuals[labels == label] -= centred[labels == label].mean(axis=0)
    ratios = _pair_determinants(residuals) / _pair_determinants(centred)
    ratios[np.tril_indices(len(ratios))] = np.inf
    first, second = np.unravel_index(ratios.argmin(), ratios.shape)
    return int(first), int(second)


def plot_best_pair(scene: Scene) -> Scene:
    rows = training_rows(scene)
    if not len(rows):
        return scene
    rows = rows[:: 1 + len(rows) // _MOST_ROWS]
    values = np.column_stack([column.values[rows] for column in scene.data.columns])
    return plot_columns(scene, *best_pair(values, scene.data.labels[rows]))


def _pair_determinants(values: np.ndarray) -> np.ndarray:
    scatter = values.T @ values / len(values)
    variances = np.diag(scatter) + _RIDGE
    return np.outer(variances, variances) - scatter**2
