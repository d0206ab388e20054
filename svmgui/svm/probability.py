"""Class probabilities: Platt's sigmoid on cross-validated decision values, coupled for many classes."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.svm.machine import Match
from svmgui.svm.settings import Settings
from svmgui.svm.tasks import TASKS, largest_nu

_FOLDS = 5
_FEWEST_IN_A_CLASS = 3
_NODES_AT_ONCE = 2048


def _logistic(z: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(z / 2)


@dataclass(frozen=True, eq=False)
class Calibration:
    """Machine m gives its positive class the probability 1 / (1 + exp(−(slopes[m]·f + offsets[m])))."""

    classes: tuple[int, ...]
    pairs: tuple[tuple[int, int], ...]
    """Each machine's (positive, negative) as places in `classes`; empty for one-vs-rest."""
    slopes: np.ndarray
    offsets: np.ndarray

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        """From decision values (machines, ...) to probabilities (classes, ...)."""
        flat = values.reshape(len(values), -1)
        wins = _logistic(self.slopes[:, None] * flat + self.offsets[:, None])
        if len(self.classes) == 2:
            result = np.concatenate([1 - wins, wins])
        else:
            wins = wins.clip(1e-7, 1 - 1e-7)
            if self.pairs:
                starts = range(0, max(flat.shape[1], 1), _NODES_AT_ONCE)
                wins = np.hstack([self._couple(wins[:, start : start + _NODES_AT_ONCE]) for start in starts])
            result = wins / wins.sum(axis=0)
        return result.reshape(len(self.classes), *values.shape[1:])

    def _couple(self, wins: np.ndarray) -> np.ndarray:
        """Wu, Lin and Weng's second method, up to scale: minimise Σ (r_ji·p_i − r_ij·p_j)² with Σp fixed."""
        k = len(self.classes)
        # Adding 1 to every entry leaves the constrained minimum alone and makes the matrix definite.
        system, p = np.ones((k, k, wins.shape[1])), np.ones((k, wins.shape[1]))
        for (i, j), win in zip(self.pairs, wins, strict=True):
            system[i, i] += (1 - win) ** 2
            system[j, j] += win**2
            system[i, j] = system[j, i] = 1 - win * (1 - win)
        # Gaussian elimination on all the systems at once, which is far quicker than LAPACK on each.
        for i in range(k - 1):
            factors = system[i + 1 :, i] / system[i, i]
            system[i + 1 :, i + 1 :] -= factors[:, None] * system[i, i + 1 :]
            p[i + 1 :] -= factors * p[i]
        for i in range(k - 1, -1, -1):
            p[i] = (p[i] - (system[i, i + 1 :] * p[i + 1 :]).sum(axis=0)) / system[i, i]
        return np.maximum(p, 0)


def fit_sigmoid(values: np.ndarray, signs: np.ndarray) -> tuple[float, float]:
    """The slope and offset of greatest likelihood, with Platt's softened targets, by damped Newton steps."""
    positives, negatives = np.count_nonzero(signs > 0), np.count_nonzero(signs < 0)
    targets = np.where(signs > 0, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    middle, spread = values.mean(), values.std() or 1.0
    design = np.array([(values - middle) / spread, np.ones(len(values))])

    def loss(line: np.ndarray) -> float:
        z = line @ design
        return float((np.logaddexp(0, z) - targets * z).sum())

    line = np.array([0.0, np.log((positives + 1) / (negatives + 1))])
    for _ in range(100):
        p = _logistic(line @ design)
        step = np.linalg.solve((design * p * (1 - p)) @ design.T + 1e-12 * np.eye(2), design @ (targets - p))
        current = loss(line)
        while loss(line + step) > current and np.abs(step).max() > 1e-9:
            step /= 2
        line += step
        if np.abs(step).max() < 1e-8:
            break
    return float(line[0] / spread), float(line[1] - line[0] * middle / spread)


def _deal(y: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """A fold for every row, each class being shuffled and dealt out in turn."""
    order = np.random.default_rng(seed).permutation(len(y))
    fold = np.empty(len(y), int)
    fold[order[np.argsort(y[order], kind="stable")]] = np.arange(len(y)) % folds
    return fold


def _sigmoids(classes: tuple[int, ...], matches: list[Match], values: np.ndarray) -> Calibration | None:
    lines = np.array([fit_sigmoid(f[match.rows], match.y) for match, f in zip(matches, values, strict=True)])
    if not (lines[:, 0] > 0).any():
        return None
    # A machine that does no better than chance on unseen points says only how common its classes are.
    for line, match in zip(lines, matches, strict=True):
        if line[0] <= 0:
            line[:] = fit_sigmoid(np.zeros(len(match.y)), match.y)
    place: dict[int | None, int] = {code: k for k, code in enumerate(classes)}
    pairs = tuple(
        (place[match.positive], place[match.negative]) for match in matches if match.negative is not None
    )
    return Calibration(classes, pairs, lines[:, 0], lines[:, 1])


def calibrate(
    X: np.ndarray, y: np.ndarray, settings: Settings, seed: int, weights: np.ndarray | None = None
) -> Generator[float, None, Calibration | None]:
    """Yields progress. Returns None if a class has too few points, or probability would not rise with f."""
    from svmgui.svm.trainer import Trainer, plan_matches

    if TASKS[settings.task].kind != "classification" or len(y) == 0:
        return None
    y = np.asarray(y, np.int64)
    classes, matches = plan_matches(y, len(y), settings, weights)
    fewest = int(np.bincount(y)[list(classes)].min())
    if not matches or fewest < _FEWEST_IN_A_CLASS:
        return None
    folds = min(_FOLDS, fewest)
    fold, values = _deal(y, folds, seed), np.empty((len(matches), len(y)))
    for k in range(folds):
        held, trainer = fold == k, Trainer()
        # A fold's classes are in slightly different proportions, which can put ν just out of reach.
        feasible = replace(
            settings, nu=min(settings.nu, largest_nu(y[~held], settings)), tol=max(settings.tol, 1e-3)
        )
        for progress in trainer.fit(
            X[~held], y[~held], feasible, None if weights is None else weights[~held]
        ):
            yield (k + progress) / folds
        model = trainer.model()
        if len(model.machines) != len(matches):
            return None
        for rows in np.array_split(held.nonzero()[0], len(y) * len(model.support) // 50_000_000 + 1):
            values[:, rows] = model.decision(X[rows])
            yield (k + 1) / folds
    return _sigmoids(classes, matches, values) if np.isfinite(values).all() else None
