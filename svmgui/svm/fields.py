"""A field holds Σⱼ coefⱼ·K(xⱼ, x) at every training point x, and keeps it current as coefficients change."""

import math
from typing import NamedTuple

import numpy as np

from svmgui.svm.compiled.kernel_rows import fill_row
from svmgui.svm.features import FeatureMap
from svmgui.svm.kernels import BESSEL, CHI2, LAPLACE, LINEAR, RBF, SIGMOID
from svmgui.svm.sums import add_kernel_sums, diagonal
from svmgui.svm.work import Work

ROUNDING = 4 * 2.0**-52
_DOT = (LINEAR, 0.0, 0.0, 0)
_STIFF, _SUPPLE = 1e11, 1e9


class Direction(NamedTuple):
    """w, in explicit features: the field is w·features(x), which is the kernel sum less `offset`."""

    features: FeatureMap
    weights: np.ndarray
    offset: float


class KernelField:
    """Sums kept up to date by adding each change to them."""

    def __init__(self, kernel: tuple, points: np.ndarray) -> None:
        self.kernel, self.points = kernel, points
        self.diagonal: np.ndarray | float = 1.0
        self.scale = 1.0
        if kernel[0] not in (RBF, LAPLACE, CHI2, BESSEL):
            self.diagonal = diagonal(kernel, points)
        if kernel[0] not in (RBF, LAPLACE, CHI2, BESSEL, SIGMOID):
            # With a negative coef0, a polynomial kernel is largest off the diagonal.
            bounding = (
                diagonal((*kernel[:2], -kernel[2], kernel[3]), points) if kernel[2] < 0 else self.diagonal
            )
            self.scale = max(float(np.max(bounding)), 1e-100)
        self.finest = self.scale
        self.sums = np.zeros(points.shape[1])
        self.wear = 0.0
        """The squared size of all the changes added since the sums were fresh."""

    def add(self, sources: np.ndarray, amounts: np.ndarray) -> Work[None]:
        sums = self.sums.copy()
        yield from add_kernel_sums(self.kernel, sources, amounts[None], self.points, sums[None])
        self.sums = sums
        self.wear += self.scale * float(np.dot(amounts, amounts))

    def rebuild(self, coef: np.ndarray) -> Work[None]:
        support = coef.nonzero()[0]
        self.sums = np.zeros(len(coef))
        if len(support):
            yield from self.add(self.points.take(support, 1), coef[support])
        self.wear = 0.0

    def noise(self, weight: float) -> float:
        """The rounding error to expect in a sum, given Σβ²K(x, x)."""
        return ROUNDING * math.sqrt(self.scale * (weight + self.wear))

    def adapt(self, coef: np.ndarray, weight: float, unit: float) -> bool:
        return False

    def settle(self, coef: np.ndarray, weight: float, tolerance: float) -> Work[bool]:
        """Shed accumulated rounding if it matters. True if the sums needed no such care."""
        if self.wear <= 16 * weight or self.noise(weight) < 0.05 * tolerance:
            return True
        yield from self.rebuild(coef)
        return False

    def squared_norm(self, coef: np.ndarray) -> float:
        return float(np.einsum("i,i", coef, self.sums))

    def direction(self) -> Direction | None:
        return None


class FeatureField:
    """Sums computed as w·φ(x).

    With mixed units or a huge C, w = Σβφ is a tiny difference of huge terms and rounding swamps it. The field
    then shrinks the offending directions (its points become R⁻ᵀφ, and its vector R·w). That poses the problem
    with an extra pull towards the previous w, and `settle` repeats this proximal step until w stands still.
    """

    kernel = _DOT
    wear = 0.0

    def __init__(self, kernel: tuple, points: np.ndarray) -> None:
        self._map = FeatureMap(kernel, np.add.reduce(points, axis=1) / points.shape[1])
        self._features, self._centre = self._map(points)
        self._shrink: np.ndarray | None = None
        self._softness = 0.0
        self._use(self._features)
        self._natural_scale = self.scale

    def _use(self, points: np.ndarray) -> None:
        self.points = points
        self.diagonal: np.ndarray | float = np.einsum("dn,dn->n", points, points)
        self.scale = max(float(np.maximum.reduce(self.diagonal)), 1e-100)

    @property
    def finest(self) -> float:
        """The squared extent of the narrowest feature that is not constant."""
        extents = np.ptp(self._features, axis=1) / 2
        return max(float(extents[extents > 0].min()) ** 2, 1e-100) if extents.any() else 1.0

    def _move_to(self, vector: np.ndarray) -> None:
        self._vector, self.sums = vector, np.empty(self.points.shape[1])
        fill_row(_DOT, vector[:, None], 0, self.points, 0, self.sums)

    def _combine(self, coef: np.ndarray) -> np.ndarray:
        vector = np.einsum("dn,n->d", self.points, coef)
        # Only one-class coefficients, which are never negative, have a sum other than 0.
        if np.minimum.reduce(coef) >= 0:
            centre = self._centre if self._shrink is None else self._centre @ self._shrink
            vector += np.add.reduce(coef) * centre
        return vector

    def add(self, sources: np.ndarray, amounts: np.ndarray) -> Work[None]:
        self._move_to(self._vector + sources @ amounts)
        yield 0.5 * self.points.size

    def rebuild(self, coef: np.ndarray) -> Work[None]:
        self._move_to(self._combine(coef))
        yield 1.0 * self.points.size

    def noise(self, weight: float) -> float:
        return ROUNDING * math.sqrt(self.scale * weight)

    def adapt(self, coef: np.ndarray, weight: float, unit: float) -> bool:
        """Shrink the features as much as the present coefficients need. True if that changed the problem."""
        stiffness = math.sqrt(self.scale * weight) / unit
        if stiffness < _STIFF and (self._shrink is None or stiffness > _SUPPLE / 1e3):
            return False
        size = math.sqrt(np.dot(coef, coef)) / unit
        if size * self._natural_scale < _SUPPLE:
            self._shrink, self._softness = None, 0.0
            self._use(self._features)
        elif self._softness / 30 < size / _SUPPLE < self._softness * 3:
            return False
        else:
            from scipy.linalg import solve_triangular

            self._softness = size / _SUPPLE
            d, n = self._features.shape
            # The largest points must be in the sample, or they would stay large.
            lengths = np.einsum("dn,dn->n", self._features, self._features)
            sample = np.union1d(np.arange(0, n, n // (1000 + 4 * d) + 1), np.argsort(lengths)[-100:])
            scaled = self._features.T[sample] * math.sqrt(self._softness * min(1.0, d / len(sample)))
            root = np.linalg.qr(np.vstack([scaled, np.eye(d)]), mode="r")
            self._shrink = solve_triangular(root, np.eye(d))
            self._use(np.ascontiguousarray(self._shrink.T @ self._features))
        self._move_to(self._combine(coef))
        return True

    def settle(self, coef: np.ndarray, weight: float, tolerance: float) -> Work[bool]:
        """Take a proximal step if the features are shrunk. True if w has stopped moving."""
        if self._shrink is None:
            return True
        vector, sums = self._vector, self.sums
        self._move_to(vector + self._combine(coef) - self._weights() @ self._shrink)
        yield 2.0 * self.points.size
        if np.ptp(self.sums - sums) > max(tolerance, 30 * self.noise(weight)):
            return False
        self._vector, self.sums = vector, sums
        return True

    def _weights(self) -> np.ndarray:
        return self._vector if self._shrink is None else self._shrink @ self._vector

    def squared_norm(self, coef: np.ndarray) -> float:
        weights = self._weights()
        return float(np.dot(weights, weights))

    def direction(self) -> Direction | None:
        weights = self._weights()
        return Direction(self._map, weights, float(np.dot(weights, self._centre)))


Field = KernelField | FeatureField
