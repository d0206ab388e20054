"""How good any straight line is, by the SVM's own measures."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Score:
    errors: int
    geometric: float
    """The distance to the worst-placed point; negative if that is on the wrong side."""
    norm: float
    penalty: float
    """Σ Cᵢξᵢ; infinite if a hard margin is violated."""

    @property
    def functional(self) -> float:
        return self.norm * self.geometric

    @property
    def objective(self) -> float:
        return self.norm * self.norm / 2 + self.penalty


def score(clearances: np.ndarray, costs: np.ndarray, norm: float, tolerance: float = 1e-9) -> Score:
    """`clearances` are distances from the line, positive on a point's own side; `costs` are each one's C."""
    slack = 1 - norm * clearances
    violators = slack > tolerance
    penalty = float(costs[violators] @ slack[violators])
    return Score(int(np.count_nonzero(clearances <= 0)), float(clearances.min()), norm, penalty)


def best_norm(clearances: np.ndarray, costs: np.ndarray) -> float:
    """The ‖w‖ that gives a line its lowest objective; 0 if w = 0 does as well as any."""
    if np.isinf(costs).any():
        return 1 / float(clearances.min()) if clearances.min() > 0 else 0.0
    # The objective's slope is ‖w‖ less the pull of the violators, which leave one by one as ‖w‖ grows.
    order = np.argsort(-clearances)[: np.count_nonzero(clearances > 0)]
    pulls = costs * clearances
    remaining = pulls.sum() - np.concatenate([[0], np.cumsum(pulls[order])])
    return max(0.0, float(np.minimum(remaining, np.append(1 / clearances[order], np.inf)).max()))
