"""Explicit feature maps, for kernels that have a small one. They are quicker, and far more accurate."""

import math
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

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
def _monomials(variables: int, degree: int) -> tuple[list[tuple[np.ndarray, np.ndarray]], np.ndarray]:
    """For each degree from 2, every monomial as (lower monomial, variable); and the top ones' weights."""
    terms: list[tuple[int, ...]] = [(k,) for k in range(variables)]
    levels = []
    for power in range(2, degree + 1):
        place = {term: k for k, term in enumerate(terms)}
        terms = list(combinations_with_replacement(range(variables), power))
        levels.append((np.array([place[term[:-1]] for term in terms]), np.array([t[-1] for t in terms])))
    ways = [math.factorial(degree) / math.prod(map(math.factorial, Counter(term).values())) for term in terms]
    return levels, np.sqrt(ways)[:, None]


class FeatureMap:
    """x ↦ φ(x) − φ(centre), computed without cancellation. K(x, z) = φ(x)·φ(z)."""

    def __init__(self, kernel: tuple, centre: np.ndarray) -> None:
        self.kernel, self.centre = kernel, centre

    def __call__(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The differences, (D, n), and φ(centre)."""
        code, gamma, coef0, degree = self.kernel
        offsets = points - self.centre[:, None]
        if code != POLY:
            return offsets, self.centre
        d, variables = len(points), len(points) + (coef0 > 0)
        # The constant is one more variable, which never differs from its value at the centre.
        steps, middle = np.zeros((variables, points.shape[1])), np.full((variables, 1), math.sqrt(coef0))
        with np.errstate(over="ignore", invalid="ignore"):
            steps[:d], middle[:d, 0] = math.sqrt(gamma) * offsets, math.sqrt(gamma) * self.centre
            values = middle + steps
            levels, weights = _monomials(variables, degree)
            differences, at_centre = steps, middle
            for lower, variable in levels:
                differences, at_centre = differences.take(lower, 0), at_centre.take(lower, 0)
                differences *= values.take(variable, 0)
                differences += at_centre * steps.take(variable, 0)
                at_centre *= middle.take(variable, 0)
            return differences * weights, (at_centre * weights)[:, 0]
