"""The features of a polynomial kernel."""

import numpy as np

from svmgui.svm.compiling import jit


@jit("void(i8[:, ::1], f8[::1], f8[:, ::1], f8[::1], f8, f8, f8[:, ::1], f8[::1])")
def multiply_out(
    recipe: np.ndarray,
    weights: np.ndarray,
    offsets: np.ndarray,
    centre: np.ndarray,
    scale: float,
    constant: float,
    differences: np.ndarray,
    at_centre: np.ndarray,
) -> None:
    """Weighted monomials of scale·x and a constant: their values at the centre, and each point's difference.

    A row (a, b, v) of the recipe makes monomial a from monomial b times variable v, starting from 1. The
    variable after the last feature is the constant.
    """
    n = differences.shape[1]
    at_centre[0] = 1.0
    for k in range(n):
        differences[0, k] = 0.0
    for step in range(len(recipe)):
        new, old, variable = recipe[step, 0], recipe[step, 1], recipe[step, 2]
        is_constant = variable == len(centre)
        middle, stretch = (constant, 0.0) if is_constant else (scale * centre[variable], scale)
        weight = weights[new] if step >= len(recipe) - len(weights) else 1.0
        result, lower, along = differences[new], differences[old], offsets[0 if is_constant else variable]
        base = at_centre[old]
        for k in range(n):
            result[k] = weight * (lower[k] * middle + (lower[k] + base) * (stretch * along[k]))
        at_centre[new] = weight * base * middle
