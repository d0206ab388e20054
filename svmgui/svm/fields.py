"""A field holds Σⱼ coefⱼ·K(xⱼ, x) at every training point x, and keeps it current as coefficients change."""

import math
from typing import NamedTuple

import numpy as np

from svmgui.svm.compiled.kernel_rows import fill_row
from svmgui.svm.features import FeatureMap, has_features
from svmgui.svm.kernels import BESSEL, CHI2, LAPLACE, LINEAR, RBF, SIGMOID
from svmgui.svm.lattice import Lattice, narrowest, point_cost
from svmgui.svm.sums import add_kernel_sums, diagonal, lattice_for, suits_lattice, value_cost
from svmgui.svm.work import Work

_SMALL_SUM = 1.5e6
_LATTICE_OVERHEAD = 3e4
_BLUR_SHARE = 0.005
_DOT = (LINEAR, 0.0, 0.0, 0)
_STIFF, _SUPPLE = 1e11, 1e9


def _inner(a: np.ndarray, b: np.ndarray) -> float:
    # For longer vectors BLAS wakes its threads, which costs far more than the product.
    return float(a.dot(b) if len(a) < 10_000 else np.einsum("i,i", a, b))


class Direction(NamedTuple):
    """w, in explicit features: the field is w·features(x), which is the kernel sum less `offset`."""

    features: FeatureMap
    weights: np.ndarray
    offset: float


class KernelField:
    """Sums kept up to date by adding each change to them."""

    vector = np.empty((0, 0))
    is_softened = False

    def __init__(self, kernel: tuple, points: np.ndarray) -> None:
        self.kernel, self.points = kernel, points
        self.diagonal: np.ndarray | float = 1.0
        self.scale = 1.0
        if kernel[0] not in (RBF, LAPLACE, CHI2, BESSEL):
            self.diagonal = diagonal(kernel, points)
            # With a negative coef0, a polynomial kernel is largest off the diagonal.
            top = diagonal((*kernel[:2], -kernel[2], kernel[3]), points) if kernel[2] < 0 else self.diagonal
            self.scale = 1.0 if kernel[0] == SIGMOID else max(float(top.max()), 1e-100)
        self.finest = self.scale
        self.is_dear = len(points) >= 8
        """Whether kernel values cost so much that passing changes on should be done as seldom as possible."""
        self.sums = np.zeros(points.shape[1])
        self.wear = 0.0
        """The squared size of the changes added since the sums were fresh: a measure of their rounding."""
        self.blur = 0.0
        """The error that narrow lattice stencils have left in the sums."""
        self.tolerance = 0.0
        """The accuracy that the solver is after. One addition may blur by a small share of it."""
        self._lattices: dict[int, tuple[Lattice, np.ndarray]] = {}

    @property
    def affordable(self) -> int:
        """How many changes are best added term by term, in one go."""
        d, n = self.points.shape
        cost = _SMALL_SUM
        if suits_lattice(self.kernel, d):
            cost = min(cost, _LATTICE_OVERHEAD + n * point_cost(d, 16 if self.tolerance > 1e-5 else 24))
        return int(cost / (n * value_cost(self.kernel, d)))

    def _lattice(self, size: float, count: int) -> tuple[Lattice, np.ndarray] | None:
        """A lattice and the points' positions on it, if that is the quickest way to add so many changes."""
        d, n = self.points.shape
        width, direct = narrowest(_BLUR_SHARE * self.tolerance / size), count * n * value_cost(self.kernel, d)
        if not suits_lattice(self.kernel, d) or direct < _LATTICE_OVERHEAD + (n + count) * point_cost(
            d, width
        ):
            return None
        if width not in self._lattices:
            lattice = lattice_for(self.kernel, self.points, width)
            if lattice.cost(n + count) > direct:
                return None
            self._lattices[width] = lattice, lattice.place(self.points)
        return self._lattices[width] if self._lattices[width][0].cost(n + count) < direct else None

    def add(self, sources: np.ndarray, amounts: np.ndarray, foreign: bool = False) -> Work[None]:
        """`foreign` sources may lie beyond the field's own points, and so off its lattice."""
        weight = _inner(amounts, amounts)
        self.wear += self.scale * weight
        found = None if foreign or not weight else self._lattice(math.sqrt(weight), len(amounts))
        if found is None:
            yield from add_kernel_sums(self.kernel, sources, amounts[None], self.points, self.sums[None])
            return
        lattice, positions = found
        self.blur = math.hypot(self.blur, lattice.error * math.sqrt(weight))
        nodes = yield from lattice.spread(lattice.place(sources), amounts)
        yield from lattice.read(positions, nodes, self.sums)

    def rebuild(self, coef: np.ndarray) -> Work[None]:
        support = (coef != 0).nonzero()[0]
        self.sums[:] = self.blur = 0.0
        if len(support):
            yield from self.add(self.points.take(support, 1), coef[support])
        self.wear = 0.0

    def adapt(self, coef: np.ndarray, weight: float, unit: float) -> bool:
        return False

    def settle(self, coef: np.ndarray, weight: float, noise: float) -> Work[bool]:
        """Shed accumulated error if it matters. True if the sums needed no such care."""
        if self.blur <= 0.05 * self.tolerance and (self.wear <= 16 * weight or noise < 0.05 * self.tolerance):
            return True
        yield from self.rebuild(coef)
        return False

    def squared_norm(self, coef: np.ndarray) -> float:
        return _inner(coef, self.sums)

    def direction(self) -> Direction | None:
        return None


class FeatureField:
    """Sums computed as w·φ(x).

    With mixed units or a huge C, w = Σβφ is a tiny difference of huge terms and rounding swamps it. The field
    then shrinks the offending directions (its points become R⁻ᵀφ, and its vector R·w). That poses the problem
    with an extra pull towards the previous w, and `settle` repeats this proximal step until w stands still.
    """

    kernel = _DOT
    blur = tolerance = 0.0
    affordable = 0
    is_dear = False

    def __init__(self, kernel: tuple, points: np.ndarray) -> None:
        self._map = FeatureMap(kernel, np.add.reduce(points, axis=1) / points.shape[1])
        self._features, self._centre = self._map(points)
        self._shrink: np.ndarray | None = None
        self._softness = 0.0
        self._use(self._features)
        self._natural_scale = self.scale
        self.vector, self.sums = np.zeros((len(self.points), 1)), np.zeros(points.shape[1])

    @property
    def is_softened(self) -> bool:
        return self._shrink is not None

    @property
    def wear(self) -> float:
        """Sums are always fresh, but the terms of w·φ may be much larger than their total."""
        if self._shrink is None:
            return float(self.vector[:, 0].dot(self.vector[:, 0]))
        return float(np.abs(self._weights()) @ np.abs(self._features).max(axis=1)) ** 2 / self.scale

    def _use(self, points: np.ndarray) -> None:
        self.points = points
        self.diagonal: np.ndarray | float = np.einsum("dn,dn->n", points, points)
        self.scale = max(self.diagonal.item(self.diagonal.argmax()), 1e-100)

    @property
    def finest(self) -> float:
        """The squared extent of the narrowest feature that is not constant."""
        extents = np.ptp(self._features, axis=1) / 2
        return max(float(extents[extents > 0].min()) ** 2, 1e-100) if extents.any() else 1.0

    def _move_to(self, vector: np.ndarray) -> None:
        self.vector[:, 0] = vector
        fill_row(_DOT, self.vector, 0, self.points, 0, self.sums)

    def _combine(self, coef: np.ndarray) -> np.ndarray:
        vector = np.einsum("dn,n->d", self.points, coef)
        # Only one-class coefficients, which are never negative, have a sum other than 0.
        if np.minimum.reduce(coef) >= 0:
            centre = self._centre if self._shrink is None else self._centre @ self._shrink
            vector += np.add.reduce(coef) * centre
        return vector

    def add(self, sources: np.ndarray, amounts: np.ndarray) -> Work[None]:
        self._move_to(self.vector[:, 0] + sources @ amounts)
        yield 0.5 * self.points.size

    def rebuild(self, coef: np.ndarray) -> Work[None]:
        self._move_to(self._combine(coef))
        yield 1.0 * self.points.size

    def adapt(self, coef: np.ndarray, weight: float, unit: float) -> bool:
        """Shrink the features as much as the present coefficients need. True if that changed the problem."""
        stiffness = math.sqrt(self.scale * weight) / unit
        if stiffness < _STIFF and (self._shrink is None or stiffness > _SUPPLE / 1e3):
            return False
        size = math.sqrt(_inner(coef, coef)) / unit
        if size * self._natural_scale < _SUPPLE:
            self._shrink, self._softness = None, 0.0
            self._use(self._features)
        elif self._softness / 30 < size / _SUPPLE < self._softness * 3:
            return False
        else:
            self._softness = size / _SUPPLE
            d, n = self._features.shape
            # The largest points must be in the sample, or they would stay large.
            lengths = np.einsum("dn,dn->n", self._features, self._features)
            sample = np.union1d(np.arange(0, n, n // (1000 + 4 * d) + 1), np.argsort(lengths)[-100:])
            scaled = self._features.T[sample] * math.sqrt(self._softness * min(1.0, d / len(sample)))
            root = np.linalg.qr(np.vstack([scaled, np.eye(d)]), mode="r")
            self._shrink = np.linalg.inv(root)  # Triangular, so this is plain back substitution.
            self._use(np.ascontiguousarray(self._shrink.T @ self._features))
        self._move_to(self._combine(coef))
        return True

    def settle(self, coef: np.ndarray, weight: float, noise: float) -> Work[bool]:
        """Take a proximal step if the features are shrunk. True if w has stopped moving."""
        if self._shrink is None:
            return True
        vector, sums = self.vector[:, 0].copy(), self.sums.copy()
        self._move_to(vector + self._combine(coef) - self._weights() @ self._shrink)
        yield 2.0 * self.points.size
        if np.ptp(self.sums - sums) > max(self.tolerance, 30 * noise):
            return False
        self._move_to(vector)
        return True

    def _weights(self) -> np.ndarray:
        return self.vector[:, 0].copy() if self._shrink is None else self._shrink @ self.vector[:, 0]

    def squared_norm(self, coef: np.ndarray) -> float:
        weights = self._weights()
        return float(np.dot(weights, weights))

    def direction(self) -> Direction | None:
        weights = self._weights()
        return Direction(self._map, weights, float(np.dot(weights, self._centre)))


Field = KernelField | FeatureField


def make_field(kernel: tuple, points: np.ndarray) -> Field:
    """A field whose coefficients are all 0."""
    return (FeatureField if has_features(kernel, *points.shape) else KernelField)(kernel, points)
