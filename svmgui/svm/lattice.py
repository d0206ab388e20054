"""Sums of Gaussians in one or two dimensions, in time proportional to sources plus targets.

A Gaussian is the convolution of two narrower ones, and the trapezoid rule evaluates that integral from a few
nodes, to float64 precision with 32 on each axis. So sources are spread on to a lattice, and targets read it.
"""

import math
from functools import cache

import numpy as np

from svmgui.svm.compiled.lattice import BATCH, exchange
from svmgui.svm.work import Work, in_pieces

EXACT = 32
_ERRORS = {16: 8e-8, 24: 1.2e-11, EXACT: 0.0}
"""The error in a kernel value, beyond rounding, for each width of stencil."""
_MOST_NODES = 4e6


def narrowest(allowed_error: float) -> int:
    return 16 if allowed_error >= _ERRORS[16] else 24 if allowed_error >= _ERRORS[24] else EXACT


def point_cost(d: int, width: int) -> float:
    return width * (0.8 if d == 1 else 1.0 + 0.12 * width)


def _sharpness(width: int) -> float:
    """A node t steps from a point weighs exp(−sharpness·t²). This value balances aliasing and truncation."""
    return math.pi * math.sqrt(2) / width


def _weight(steps: np.ndarray, width: int) -> np.ndarray:
    exponent = _sharpness(width) * steps**2
    return np.exp(-np.minimum(exponent, 200)) * (exponent < 200) * (2 * _sharpness(width) / math.pi) ** 0.25


@cache
def _stencil(width: int) -> np.ndarray:
    terms = width // 4 + 5
    fractions = np.cos(np.pi * (np.arange(terms) + 0.5) / terms) / 2
    values = _weight(np.arange(width) - (width - 1) / 2 - fractions[:, None], width)
    return np.ascontiguousarray(np.linalg.solve(np.vander(fractions), values))


class Lattice:
    """The nodes for points between the corners `low` and `high`."""

    def __init__(self, gamma: float, low: np.ndarray, high: np.ndarray, width: int = EXACT) -> None:
        self.width, self.error = width, _ERRORS[width]
        self._density, self._low = math.sqrt(2 * gamma / _sharpness(width)), low
        self.sides = [extent * self._density + width + 1 for extent in (high - low).tolist()]
        self.size = math.prod(self.sides)
        self._point_cost = point_cost(len(low), width)

    def cost(self, points: int) -> float:
        return 1.5e4 + 0.5 * self.size + points * self._point_cost if self.size < _MOST_NODES else math.inf

    def place(self, points: np.ndarray) -> np.ndarray:
        return (points - self._low[:, None]) * self._density

    def spread(self, positions: np.ndarray, coef: np.ndarray) -> Work[np.ndarray]:
        """The weight of each node, (rows up, columns across)."""
        nodes = np.zeros((int(self.sides[1]) if len(self.sides) == 2 else 1, int(self.sides[0])))
        yield from self._exchange(positions, coef, nodes, spread=True)
        return nodes

    def read(self, positions: np.ndarray, nodes: np.ndarray, out: np.ndarray) -> Work[None]:
        return self._exchange(positions, out, nodes, spread=False)

    def line_reader(self, axis: int, xs: np.ndarray) -> np.ndarray:
        """The weight of every node on an axis for every coordinate in xs, which may lie anywhere."""
        places = (xs - self._low[axis]) * self._density + (self.width / 2 - 1)
        return _weight(np.arange(int(self.sides[axis]))[:, None] - places, self.width)

    def _exchange(
        self, positions: np.ndarray, amounts: np.ndarray, nodes: np.ndarray, spread: bool
    ) -> Work[None]:
        def run(start: int, stop: int) -> None:
            weights = np.empty(2 * BATCH * self.width)
            exchange(positions, amounts, start, stop, nodes, _stencil(self.width), spread, weights)

        return in_pieces(run, len(amounts), self._point_cost, independent=not spread)
