"""One step of sequential minimal optimisation on  min ½βᵀKβ − tᵀβ,  Σβ fixed,  low ≤ β ≤ high.

β is the signed α. A step raises one β and lowers another by the same amount.
"""

import numpy as np

from svmgui.svm.compiled.table import ROUNDING
from svmgui.svm.compiled.vector_math import INDEX_MASK, bits, larger, smaller, tagged
from svmgui.svm.compiling import jit

BARRED = 1e300
"""A variable's `no_rise` or `no_fall` is this when it is at the bound in question, and otherwise 0."""


@jit("i8(f8[::1], f8[::1])", entry=False)
def steepest(gradient: np.ndarray, no_rise: np.ndarray) -> int:
    """The variable whose rise lowers the objective fastest, or −1 if none can rise."""
    best = BARRED
    for k in range(len(gradient)):
        best = smaller(best, tagged(gradient[k] + no_rise[k], k))
    return bits(best) & INDEX_MASK if best < 0.5 * BARRED else -1


@jit("Tuple((i8, f8, f8))(i8, f8[::1], f8[::1], f8[::1], f8[::1])", entry=False)
def partner(
    rising: int,
    gradient: np.ndarray,
    no_fall: np.ndarray,
    diagonal: np.ndarray,
    row: np.ndarray,
) -> tuple[int, float, float]:
    """The variable to lower with it for the most gain, twice that gain, and the largest KKT violation."""
    level, own = gradient[rising], diagonal[rising]
    flattest = 1e-15 * abs(own) + 1e-100
    best = violation = 0.0
    for k in range(len(gradient)):
        slope = larger(gradient[k] - level - no_fall[k], 0.0)
        curvature = larger(own + diagonal[k] - 2.0 * row[k], flattest)
        violation = larger(violation, slope)
        best = larger(best, tagged(slope * slope / curvature + 1e-290, k))
    return bits(best) & INDEX_MASK, best, violation


@jit("UniTuple(f8, 2)(i8, i8, f8, f8, f8[::1], f8[::1], f8[::1])", entry=False)
def move_pair(
    rising: int,
    falling: int,
    slope: float,
    curvature: float,
    beta: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
) -> tuple[float, float]:
    """Go to the parabola's lowest point, or as far as the box allows. Returns the distance and the gain."""
    headroom, legroom = high[rising] - beta[rising], beta[falling] - low[falling]
    distance = smaller(headroom, legroom)
    if slope < distance * curvature:
        distance = slope / curvature
    # A value left within rounding of its bound would pass for free, and decide the bias.
    near = smaller(2 * ROUNDING * (abs(beta[rising]) + abs(beta[falling]) + distance), 1e-6 * distance)
    beta[rising] = high[rising] if headroom - distance <= near else beta[rising] + distance
    beta[falling] = low[falling] if legroom - distance <= near else beta[falling] - distance
    return distance, distance * (slope - 0.5 * distance * curvature)
