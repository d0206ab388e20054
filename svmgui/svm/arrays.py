"""Reductions by NumPy's quickest routes. On small arrays the usual ones cost several times as much."""

from typing import Any

import numpy as np


def extremes(values: np.ndarray) -> tuple[Any, Any]:
    """The least and the greatest, as Python numbers; NaN if there is one."""
    return values.item(values.argmin()), values.item(values.argmax())


def all_finite(values: np.ndarray) -> bool:
    return np.count_nonzero(np.isfinite(values)) == values.size
