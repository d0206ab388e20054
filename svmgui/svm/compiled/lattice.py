"""Sums of Gaussians in one or two dimensions, in time proportional to sources plus targets.

A Gaussian is the convolution of two narrower ones, and the trapezoid rule evaluates that integral to
float64 precision from WIDTH nodes. So sources are spread on to a lattice, and targets read it back.
Positions are in lattice steps, at least WIDTH / 2 from every edge.
"""

import math

import numpy as np

from svmgui.svm.compiled.vector_math import decay
from svmgui.svm.compiling import jit

WIDTH = 32
SHARPNESS = math.pi * math.sqrt(2) / WIDTH
"""A point's weight at a node t steps away is exp(−SHARPNESS·t²). This balances aliasing and truncation."""


@jit("void(f8[:, ::1], f8[::1], i8, i8, f8[:, ::1], b1, f8[::1])")
def exchange(
    positions: np.ndarray,
    amounts: np.ndarray,
    start: int,
    stop: int,
    lattice: np.ndarray,
    spread: bool,
    scratch: np.ndarray,
) -> None:
    """Spread amounts[start:stop] on to the lattice, or else add the lattice's readings to them."""
    across, up = scratch[:WIDTH], scratch[WIDTH:]
    flat = len(positions) == 1
    up[0] = 1.0
    for point in range(start, stop):
        left = int(positions[0, point]) - (WIDTH // 2 - 1)
        bottom = 0 if flat else int(positions[1, point]) - (WIDTH // 2 - 1)
        for axis in range(len(positions)):
            weights = scratch[axis * WIDTH :]
            offset = positions[axis, point] - (bottom if axis else left)
            for k in range(len(across)):
                distance = np.int32(k) - offset
                weights[k] = decay(SHARPNESS * distance * distance)
        total = 0.0
        for row in range(1 if flat else WIDTH):
            nodes = lattice[bottom + row, left:]
            if spread:
                amount = amounts[point] * up[row]
                for k in range(len(across)):
                    nodes[k] += amount * across[k]
            else:
                reading = 0.0
                for k in range(WIDTH):
                    reading += nodes[k] * across[k]
                total += reading * up[row]
        amounts[point] += total
