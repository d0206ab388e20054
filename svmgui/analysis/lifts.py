"""Feature spaces that can be looked at: explicit maps, and an honest projection of any other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import polynomial

MONOMIALS = {
    "x": (1, 0),
    "y": (0, 1),
    "x²": (2, 0),
    "xy": (1, 1),
    "y²": (0, 2),
    "x³": (3, 0),
    "x²y": (2, 1),
    "xy²": (1, 2),
    "y³": (0, 3),
}
_BLOCK = 8
_MOST_SWEEPS = 8


@dataclass(frozen=True, eq=False)
class ExplicitMap:
    names: tuple[str, ...]
    coefficients: np.ndarray
    """Feature k is the sum of coefficients[k, i, j]·xⁱyʲ."""

    @classmethod
    def of(cls, features: dict[str, dict[str, float]]) -> "ExplicitMap":
        coefficients = np.zeros((len(features), 4, 4))
        for table, terms in zip(coefficients, features.values(), strict=True):
            for name, factor in terms.items():
                table[MONOMIALS[name]] = factor
        return cls(tuple(features), coefficients)

    def __call__(self, points: np.ndarray) -> np.ndarray:
        mapped = np.zeros((len(self.names), len(points)))
        with np.errstate(over="ignore", invalid="ignore"):
            for k, i, j in np.argwhere(self.coefficients).tolist():
                mapped[k] += self.coefficients[k, i, j] * points[:, 0] ** i * points[:, 1] ** j
        return mapped.T

    def grid(self, weights: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """w·φ, of shape (len(ys), len(xs))."""
        with np.errstate(over="ignore", invalid="ignore"):
            return polynomial.polygrid2d(ys, xs, np.tensordot(weights, self.coefficients, 1).T)


PARABOLOID = ExplicitMap.of({"x": {"x": 1}, "y": {"y": 1}, "x² + y²": {"x²": 1, "y²": 1}})
QUADRATIC = ExplicitMap.of({"x²": {"x²": 1}, "√2xy": {"xy": math.sqrt(2)}, "y²": {"y²": 1}})


def monomial_map(names: Sequence[str]) -> ExplicitMap:
    return ExplicitMap.of({name: {name: 1} for name in MONOMIALS if name in names})


def project(gram: np.ndarray, heights: np.ndarray, guide: np.ndarray) -> np.ndarray:
    """Coordinates on three orthonormal directions of feature space, of which the last is w's.

    `heights` are the points' distances along w. The first two directions span the leading principal plane of
    what is left, turned within it to look like `guide`, so that the picture holds still under small changes.
    """
    centred = heights - heights.mean()
    means = gram.mean(axis=0)
    scatter = gram - means - (means - means.mean())[:, None] - np.outer(centred, centred)
    # Ritz vectors give orthonormal directions even before the iteration has converged.
    basis = np.random.default_rng(0).standard_normal((len(gram), min(_BLOCK, len(gram))))
    size = float(np.abs(scatter.diagonal()).max()) or 1.0
    scatter /= size
    for _ in range(_MOST_SWEEPS):
        basis = np.linalg.qr(scatter @ (scatter @ basis)).Q
    variances, turns = np.linalg.eigh(basis.T @ scatter @ basis)
    variances, axes = variances[-2:], basis @ turns[:, -2:]
    real = variances > 1e-11 * len(gram) * float(np.abs(gram.diagonal()).max()) / size
    floor = scatter @ axes * (real * np.sqrt(size / np.where(real, variances, 1)))
    left, _, right = np.linalg.svd(floor.T @ (guide - guide.mean(axis=0)))
    return np.column_stack([floor @ left @ right, heights])
