"""Sub-gradient descent on the linear primal, ½‖w‖² + Σ Cᵢ·max(0, 1 − yᵢ(w·xᵢ + b))."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

STEPS = 500
_DIVERGED = 1e9
"""How many times its first value the objective may reach."""
_VALUES_PER_SLICE = 200_000


@dataclass(frozen=True, eq=False)
class Descent:
    lines: np.ndarray
    """(w, b) as one row, before the first step and after each."""
    objective: np.ndarray
    complete: bool = True

    @property
    def length(self) -> int:
        return len(self.objective) - 1

    @property
    def diverged(self) -> bool:
        return self.length < STEPS


def descending(
    X: np.ndarray, signs: np.ndarray, penalties: np.ndarray, rate: float, shrinking: bool
) -> Iterator[Descent | None]:
    """From w = 0 and b = 0. The rate is divided by 1 + ΣC, so that one range of rates suits every C."""
    signed = np.vstack([X.T, np.ones(len(X))]) * signs
    pulls, stride = signed * penalties, rate / (1 + penalties.sum())
    decay = np.append(np.ones(X.shape[1]), 0.0)
    strides = stride / np.sqrt(np.arange(1, STEPS + 2)) if shrinking else np.full(STEPS + 1, stride)
    lines, objective = np.zeros((STEPS + 2, len(signed))), np.zeros(STEPS + 1)
    kept, line, pulling = 1 - np.outer(strides, decay), lines[0], np.empty(len(X))
    block = 1 + _VALUES_PER_SLICE // signed.size
    for first in range(0, STEPS + 1, block):
        steps = range(first, min(first + block, STEPS + 1))
        with np.errstate(all="ignore"):  # Past a divergence, which is cut off below.
            for step in steps:
                pull = pulls.dot(np.less(line.dot(signed), 1.0, out=pulling))
                line = lines[step + 1] = kept[step] * line + strides[step] * pull
            taken = lines[first : steps.stop]
            objective[steps] = taken**2 @ decay / 2 + np.maximum(1 - taken @ signed, 0) @ penalties
        yield None
    wild = np.flatnonzero(~(objective <= _DIVERGED * objective[0]))
    count = wild[0] + 1 if len(wild) else STEPS + 1
    yield Descent(lines[:count], objective[:count])
