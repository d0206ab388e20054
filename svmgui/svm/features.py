"""Explicit feature maps, for kernels that have a small one. They are quicker, and far more accurate."""

import math
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from svmgui.svm.compiled.monomials import multiply_out
from svmgui.svm.kernels import COSINE, LINEAR, POLY

_MOST_FEATURES = 128
_MOST_VALUES = 1.5e7


def has_features(kernel: tuple, d: int, n: int) -> bool:
    code, _, coef0, degree = kernel
    if code != POLY:
        return code in (LINEAR, COSINE)
    count = math.comb(d + degree - (coef0 == 0), degree)
    return coef0 >= 0 and degree >= 1 and count <= _MOST_FEATURES and count * n <= _MOST_VALUES


@cache
def _monomials(variables: int, degree: int) -> tuple[np.ndarray, np.ndarray]:
    """A recipe for `multiply_out` that builds every monomial of this degree, and the monomials' weights."""
    terms: list[tuple[int, ...]] = [()]
    recipe = []
    for power in range(1, degree + 1):
        place = {term: k for k, term in enumerate(terms)}
        terms = list(combinations_with_replacement(range(variables), power))
        # Backwards, so that each degree can overwrite the one before.
        recipe += [(k, place[term[:-1]], term[-1]) for k, term in enumerate(terms)][::-1]
    ways = [math.factorial(degree) / math.prod(map(math.factorial, Counter(term).values())) for term in terms]
    return np.array(recipe, np.int64), np.sqrt(ways)


class FeatureMap:
    """x ↦ φ(x) − φ(centre), computed without cancellation. K(x, z) = φ(x)·φ(z)."""

    def __init__(self, kernel: tuple, centre: np.ndarray) -> None:
        self.kernel, self.centre = kernel, centre

    def __call__(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The differences, (D, n), and φ(centre)."""
        code, gamma, coef0, degree = self.kernel
        offsets = np.subtract(points, self.centre[:, None], order="C")
        if code != POLY:
            return offsets, self.centre
        recipe, weights = _monomials(len(points) + (coef0 > 0), degree)
        differences, at_centre = np.empty((len(weights), points.shape[1])), np.empty(len(weights))
        multiply_out(
            recipe, weights, offsets, self.centre, math.sqrt(gamma), math.sqrt(coef0), differences, at_centre
        )
        return differences, at_centre
