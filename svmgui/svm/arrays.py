"""NumPy by its quickest routes. On small arrays the usual reductions cost several times as much."""

import math
from typing import Any

import numpy as np


def extremes(values: np.ndarray) -> tuple[Any, Any]:
    """The least and the greatest, as Python numbers; NaN if there is one."""
    return values.item(values.argmin()), values.item(values.argmax())


def all_finite(values: np.ndarray) -> bool:
    return np.count_nonzero(np.isfinite(values)) == values.size


def aligned_zeros(*shape: int) -> np.ndarray:
    """An array that starts on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    padded = np.zeros(size + 8)
    start = -padded.ctypes.data // 8 % 8
    return padded[start : start + size].reshape(shape)
