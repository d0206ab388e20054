"""Sub-gradient descent on the linear primal, ½‖w‖² + Σ Cᵢ·max(0, 1 − yᵢ(w·xᵢ + b))."""

import math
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
    line, lines, objective = np.zeros(len(signed)), [], []
    for step in range(STEPS + 1):
        slack, weights = np.maximum(1 - line @ signed, 0), decay * line
        lines.append(line)
        objective.append(weights @ weights / 2 + penalties @ slack)
        if not objective[-1] <= _DIVERGED * objective[0]:
            break
        line = line - (stride / math.sqrt(step + 1) if shrinking else stride) * (
            weights - pulls @ np.sign(slack)
        )
        if step % (1 + _VALUES_PER_SLICE // signed.size) == 0:
            yield None
    yield Descent(np.array(lines), np.array(objective))
