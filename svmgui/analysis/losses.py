"""Losses as functions of y·f(x), and logistic regression to set beside the SVM."""

from collections.abc import Callable, Iterator

import numpy as np

LOSSES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "hinge": lambda margins: np.maximum(1 - margins, 0),
    "squared hinge": lambda margins: np.maximum(1 - margins, 0) ** 2,
    "logistic": lambda margins: np.logaddexp(0, -margins),
    "0-1": lambda margins: (margins <= 0) * 1.0,
}
_MOST_NEWTON_STEPS = 100
_SHORTEST_STEP = 1e-9
_PRECISION = 1e-14


def logistic_pull(margins: np.ndarray) -> np.ndarray:
    """How steeply the logistic loss falls: a point's weight in w, as a share of its C."""
    return np.exp(-np.logaddexp(0, margins))


def logistic_regression(
    X: np.ndarray, signs: np.ndarray, penalties: np.ndarray
) -> Iterator[np.ndarray | None]:
    """Minimises ½‖w‖² + Σ Cᵢ·log(1 + exp(−yᵢ(w·xᵢ + b))) by Newton's method, and yields (w, b) last."""
    centre = X.mean(axis=0)  # b is not penalised, so centring changes only the rounding.
    signed = np.vstack([(X - centre).T, np.ones(len(X))]) * signs
    decay = np.append(np.ones(X.shape[1]), 0.0)

    def objective(line: np.ndarray) -> float:
        return float(decay @ line**2 / 2 + penalties @ LOSSES["logistic"](line @ signed))

    line = np.zeros(len(signed))
    value = objective(line)
    for _ in range(_MOST_NEWTON_STEPS):
        pull = logistic_pull(line @ signed)
        gradient = decay * line - signed @ (penalties * pull)
        hessian = (signed * (penalties * pull * (1 - pull))) @ signed.T + np.diag(decay)
        units = np.sqrt(hessian.diagonal().clip(min=1e-200))
        step = np.linalg.lstsq(hessian / np.outer(units, units), gradient / units)[0] / units
        promise, length = float(gradient @ step), 1.0
        if not promise > _PRECISION * value:
            break
        while (
            lower := objective(line - length * step)
        ) > value - length * promise / 4 and length > _SHORTEST_STEP:
            length /= 2
        if not lower < value:
            break
        line, value = line - length * step, lower
        yield None
    yield np.append(line[:-1], line[-1] - line[:-1] @ centre)
