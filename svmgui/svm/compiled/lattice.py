"""The inner loop of `svmgui.svm.lattice`."""

import numpy as np

from svmgui.svm.compiled.lanes import LANES, load, repeat, store, total
from svmgui.svm.compiling import jit

BATCH = 16


@jit("void(f8[:, ::1], f8[::1], i8, i8, f8[:, ::1], f8[:, ::1], b1, f8[::1])")
def exchange(
    positions: np.ndarray,
    amounts: np.ndarray,
    start: int,
    stop: int,
    nodes: np.ndarray,
    stencil: np.ndarray,
    spread: bool,
    weights: np.ndarray,
) -> None:
    """Spread amounts[start:stop] on to the nodes, or else add the nodes' readings to them.

    A point touches the `width` nodes on each axis that start at the whole part of its position. Column k of
    `stencil` is the polynomial, in the fractional part less ½, that gives the kth node's weight.
    """
    terms, width = stencil.shape
    last, stride = len(positions) - 1, nodes.shape[1]
    for first in range(start, stop, BATCH):
        count = BATCH if first + BATCH < stop else stop - first
        # Weights for a batch first, so that neither loop waits on the other.
        for k in range(count):
            u, v = positions[0, first + k], positions[last, first + k]
            right, above = repeat(u - int(u) - 0.5), repeat(v - int(v) - 0.5)
            for column in range(0, width, LANES):
                across = up = load(stencil, column)
                for term in range(1, terms):
                    coefficient = load(stencil, term * width + column)
                    across, up = across * right + coefficient, up * above + coefficient
                store(weights, 2 * k * width + column, across)
                store(weights, (2 * k + 1) * width + column, up)
        for k in range(count):
            corner = int(positions[0, first + k]) + last * stride * int(positions[last, first + k])
            heights = weights[(2 * k + 1) * width :]
            reading = repeat(0.0)
            for column in range(0, width, LANES):
                across, place = load(weights, 2 * k * width + column), corner + column
                if spread:
                    across = across * repeat(amounts[first + k])
                    for row in range(width if last else 1):
                        share = across * repeat(heights[row] if last else 1.0)
                        store(nodes, place + row * stride, load(nodes, place + row * stride) + share)
                elif last:
                    even = odd = repeat(0.0)
                    for pair in range(width >> 1):
                        even = even + repeat(heights[2 * pair]) * load(nodes, place)
                        odd = odd + repeat(heights[2 * pair + 1]) * load(nodes, place + stride)
                        place += 2 * stride
                    reading = reading + (even + odd) * across
                else:
                    reading = reading + load(nodes, place) * across
            amounts[first + k] += total(reading)
