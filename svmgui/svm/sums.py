"""Kernel matrices and weighted sums of kernels. `points` are always (d, n), one row per feature."""

from functools import partial

import numpy as np

from svmgui.svm.compiled.kernel_rows import BLOCK, add_sums, fill_matrix
from svmgui.svm.kernels import ANOVA, BESSEL, CHI2, KERNELS, LAPLACE, RBF, SIGMOID, SPLINE
from svmgui.svm.lattice import EXACT, Lattice, point_cost
from svmgui.svm.settings import Settings
from svmgui.svm.work import PIECE, Work, in_pieces

_INSTANT = 2e5
_FINISH_COST = {RBF: 0.8, LAPLACE: 1.3, CHI2: 0.8, SIGMOID: 1.4, BESSEL: 6.0}
_FEATURE_COST = {CHI2: 0.4, ANOVA: 0.9, SPLINE: 0.3}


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
    return 0.3 + _FINISH_COST.get(kernel[0], 0.2) + d * _FEATURE_COST.get(kernel[0], 0.06)


def lattice_for(kernel: tuple, points: np.ndarray, width: int) -> Lattice:
    return Lattice(kernel[1], np.minimum.reduce(points, axis=1), np.maximum.reduce(points, axis=1), width)


def suits_lattice(kernel: tuple, d: int) -> bool:
    return kernel[0] == RBF and d <= 2


def add_direct_sums(
    kernel: tuple, sources: np.ndarray, coefs: np.ndarray, targets: np.ndarray, out: np.ndarray
) -> Work[None]:
    """out[m] += Σⱼ coefs[m, j]·K(source j, targets), term by term."""
    (d, m), n = sources.shape, targets.shape[1]
    each = value_cost(kernel, d)
    batch = int(PIECE / (each * min(n, 256) + 20)) + 1

    def run(some: np.ndarray, weights: np.ndarray, start: int, stop: int) -> None:
        add_sums(kernel, some, weights, some.shape[1], targets, start, stop, out, np.empty(BLOCK))

    if each * m * n < _INSTANT:
        run(sources, coefs, 0, n)
        return
    for first in range(0, m, batch):
        some, weights = (np.ascontiguousarray(part[:, first : first + batch]) for part in (sources, coefs))
        yield from in_pieces(partial(run, some, weights), n, each * some.shape[1])


def add_kernel_sums(
    kernel: tuple, sources: np.ndarray, coefs: np.ndarray, targets: np.ndarray, out: np.ndarray
) -> Work[None]:
    """The same, to the same precision, by the quickest route."""
    (d, m), n = sources.shape, targets.shape[1]
    direct = value_cost(kernel, d) * m * n / len(coefs)
    if suits_lattice(kernel, d) and direct > 3e4 + (m + n) * point_cost(d, EXACT):
        lattice = lattice_for(kernel, np.concatenate([sources, targets], axis=1), EXACT)
        if lattice.cost(m + n) < direct:
            here, there = lattice.place(sources), lattice.place(targets)
            for coef, total in zip(coefs, out, strict=True):
                nodes = yield from lattice.spread(here, coef)
                yield from lattice.read(there, nodes, total)
            return
    yield from add_direct_sums(kernel, sources, coefs, targets, out)
