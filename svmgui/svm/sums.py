"""Kernel matrices and weighted sums of kernels. `points` are always (d, n), one row per feature."""

import math

import numpy as np

from svmgui.svm.compiled.kernel_rows import add_sums, fill_matrix
from svmgui.svm.compiled.lattice import SHARPNESS, WIDTH, exchange
from svmgui.svm.kernels import ANOVA, BESSEL, CHI2, KERNELS, LAPLACE, RBF, SIGMOID, SPLINE
from svmgui.svm.settings import Settings
from svmgui.svm.work import PIECE, Work

_FINISH_COST = {RBF: 0.8, LAPLACE: 1.3, CHI2: 0.8, SIGMOID: 1.4, BESSEL: 6.0}
_FEATURE_COST = {CHI2: 0.4, ANOVA: 0.9, SPLINE: 0.3}
_LATTICE_POINT_COST = (40.0, 170.0)
_MOST_NODES = 4e6


def packed(settings: Settings) -> tuple:
    """(code, gamma, coef0, degree), as compiled code takes a kernel. Parameters it ignores are zero."""
    kernel = KERNELS[settings.kernel]
    return (
        kernel.code,
        float(settings.gamma) if "gamma" in kernel.parameters else 0.0,
        float(settings.coef0) if "coef0" in kernel.parameters else 0.0,
        int(settings.degree) if "degree" in kernel.parameters else 0,
    )


def as_points(X: np.ndarray, settings: Settings) -> np.ndarray:
    """A private (d, n) copy of rows of data; unit vectors for the cosine kernel."""
    points = np.array(np.asarray(X).T, dtype=float, order="C")
    if settings.kernel == "cosine":
        lengths = np.hypot.reduce(points, axis=0, initial=0.0)
        with np.errstate(invalid="ignore"):
            points /= np.where(lengths > 0, lengths, 1.0)
    return points


def undefined(points: np.ndarray) -> np.ndarray:
    """Which points a kernel for non-negative inputs cannot take."""
    return points.min(axis=0) < 0


def matrix(kernel: tuple, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    values = np.empty((sources.shape[1], targets.shape[1]))
    fill_matrix(kernel, sources, targets, values, False)
    return values


def diagonal(kernel: tuple, points: np.ndarray) -> np.ndarray:
    values = np.empty((points.shape[1], 1))
    fill_matrix(kernel, points, points, values, True)
    return values[:, 0]


def value_cost(kernel: tuple, d: int) -> float:
    """Rough nanoseconds for one term of a sum."""
    return 0.3 + _FINISH_COST.get(kernel[0], 0.2) + d * _FEATURE_COST.get(kernel[0], 0.1)


class Lattice:
    """The grid through which Gaussian sums pass, for points between the corners `low` and `high`."""

    def __init__(self, gamma: float, low: np.ndarray, high: np.ndarray) -> None:
        self.density = math.sqrt(2 * gamma / SHARPNESS)
        self.low = low[:, None]
        self.sides = [
            (b - a) * self.density + WIDTH + 2 for a, b in zip(low.tolist(), high.tolist(), strict=True)
        ]
        self.size = math.prod(self.sides)

    def cost(self, points: int) -> float:
        if not self.size < _MOST_NODES:
            return math.inf
        return 1e4 + 0.5 * self.size + points * _LATTICE_POINT_COST[len(self.sides) - 1]

    def place(self, points: np.ndarray) -> np.ndarray:
        return (points - self.low) * self.density + WIDTH / 2

    def spread(self, positions: np.ndarray, coef: np.ndarray) -> Work[np.ndarray]:
        """The weight of each node, (rows up, columns across)."""
        nodes = np.zeros((int(self.sides[1]) if len(self.sides) == 2 else 1, int(self.sides[0])))
        scaled = coef * (2 * SHARPNESS / math.pi) ** (len(self.sides) / 2)
        yield from self._exchange(positions, scaled, nodes, True)
        return nodes

    def read(self, positions: np.ndarray, nodes: np.ndarray, out: np.ndarray) -> Work[None]:
        return self._exchange(positions, out, nodes, False)

    def _exchange(
        self, positions: np.ndarray, amounts: np.ndarray, nodes: np.ndarray, spread: bool
    ) -> Work[None]:
        cost = _LATTICE_POINT_COST[len(positions) - 1]
        stride, scratch = int(PIECE / cost), np.empty(2 * WIDTH)
        for start in range(0, len(amounts), stride):
            stop = min(start + stride, len(amounts))
            exchange(positions, amounts, start, stop, nodes, spread, scratch)
            yield cost * (stop - start)


def add_kernel_sums(
    kernel: tuple, sources: np.ndarray, coefs: np.ndarray, targets: np.ndarray, out: np.ndarray
) -> Work[None]:
    """out[m] += Σⱼ coefs[m, j]·K(source j, targets), by the quickest route."""
    (d, m), n = sources.shape, targets.shape[1]
    each = value_cost(kernel, d)
    if kernel[0] == RBF and d <= 2 and each * m * n > 3e4 + len(coefs) * (m + n) * _LATTICE_POINT_COST[d - 1]:
        low = np.minimum(sources.min(axis=1), targets.min(axis=1))
        lattice = Lattice(kernel[1], low, np.maximum(sources.max(axis=1), targets.max(axis=1)))
        if len(coefs) * lattice.cost(m + n) < each * m * n:
            here, there = lattice.place(sources), lattice.place(targets)
            for coef, total in zip(coefs, out, strict=True):
                nodes = yield from lattice.spread(here, coef)
                yield from lattice.read(there, nodes, total)
            return

    scratch = np.empty(256)
    batch = int(PIECE / (each * min(n, 256) + 20)) + 1
    for first in range(0, m, batch):
        some, weights = sources, coefs
        if m > batch:
            some, weights = sources[:, first : first + batch].copy(), coefs[:, first : first + batch].copy()
        cost = each * some.shape[1]
        stride = 256 * (int(PIECE / (256 * cost)) + 1)
        for start in range(0, n, stride):
            stop = min(start + stride, n)
            add_sums(kernel, some, weights, targets, start, stop, out, scratch)
            yield cost * (stop - start)
