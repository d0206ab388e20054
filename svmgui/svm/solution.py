"""What the solver knows about one machine."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from svmgui.svm.status import Status

if TYPE_CHECKING:
    from svmgui.svm.fields import Direction


class Solution(NamedTuple):
    """In the solver's own scale: f = (sums + bias) / margin. Its arrays are never written to again."""

    status: Status
    kernel: tuple
    points: np.ndarray
    upper: np.ndarray
    coef: np.ndarray
    sums: np.ndarray
    direction: "Direction | None" = None
    bias: float = 0.0
    margin: float = 1.0
    """ρ for ν-SVC, otherwise 1."""
    epsilon: float = 0.0
    squared_norm: float = 0.0
    reward: float = 0.0
    """tᵀβ."""
    error: float = 0.0
    """How far f may be from meeting the KKT conditions."""
    noise: float = 0.0
    """The part of that which is rounding."""
    weight: float = 0.0
    wear: float = 0.0
    blur: float = 0.0
    iterations: int = 0


def blank(status: Status, kernel: tuple, points: np.ndarray, upper: np.ndarray) -> Solution:
    zeros = np.zeros(len(upper))
    return Solution(status, kernel, points, upper, zeros, zeros)
