"""Newton steps on the free variables, with a Cholesky factor that follows them as they come and go.

The factor is the upper triangle R, with RᵀR = K + shift·[same group] + ridge·I over the `basis`. The shift
changes nothing along directions that keep each group's sum. The ridge is at the level of rounding: where K
is singular it gives a very long step, which the box then stops.

The first four rows of scratch are the `sides`: R⁻ᵀ times each group's indicator, R⁻ᵀ·gradient, and a spare.
"""

import math

import numpy as np

from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.lanes import LANES, load, repeat, store
from svmgui.svm.compiled.vector_math import add_scaled, dot
from svmgui.svm.compiling import jit

_RIDGE = 2e-14


@jit(f"i8({at.SPACE}, i8, i8)", entry=False)
def extend(space: tuple, size: int, count: int) -> int:
    """Bring up to LANES more variables into the factor: basis[size : size + count], whose rows are cached.

    Returns how many diagonal entries had to be raised to keep it definite. Steps still descend then, and
    lengthen along a direction of negative curvature, but are no longer exact.
    """
    _, table, gram, factor, scratch, marks, memory = space
    basis, panel, end = marks[at.BASIS], gram[len(gram) - at.PANEL :], size + count
    split, shift = memory[at.SPLIT], memory[at.SHIFT]
    # The new columns lie side by side, one in each lane, and are eliminated together.
    for k in range(end):
        store(panel, LANES * k, repeat(0.0))
    for lane in range(count):
        variable = basis[size + lane]
        row = gram[marks[at.SLOTS, variable] :]
        for k in range(end):
            panel[LANES * k + lane] = row[basis[k]] + (
                shift if (basis[k] < split) == (variable < split) else 0.0
            )
    raised = 0
    held = first_side = second_side = repeat(0.0)
    for j in range(end):
        row, pivot = factor[j], factor[j, j]
        if j >= size:
            ridge = _RIDGE * (abs(table[at.DIAGONAL, basis[j]]) + shift)
            pivot = panel[LANES * j + j - size] + ridge
            raised += not pivot > 0.25 * ridge
            pivot = math.sqrt(pivot if pivot > 0.25 * ridge else ridge - pivot)
            store(panel, LANES * end, first_side)
            store(panel, LANES * end + LANES, second_side)
            scratch[0, j] = ((basis[j] < split) - panel[LANES * end + j - size]) / pivot
            scratch[1, j] = ((basis[j] >= split) - panel[LANES * end + LANES + j - size]) / pivot
        solved = load(panel, LANES * j) * repeat(1.0 / pivot)
        store(row, size, solved)
        row[j] = pivot
        first_side = first_side + repeat(scratch[0, j]) * solved
        second_side = second_side + repeat(scratch[1, j]) * solved
        # Rows are applied in pairs, which halves the stores.
        if j & 1:
            own, above = row[j + 1 :], factor[j - 1, j + 1 :]
            for k in range(end - j - 1):
                place = LANES * (j + 1 + k)
                store(panel, place, load(panel, place) - repeat(own[k]) * solved - repeat(above[k]) * held)
        elif j + 1 < end:
            held = solved
            store(panel, LANES * j + LANES, load(panel, LANES * j + LANES) - repeat(row[j + 1]) * solved)
    return raised


@jit("void(f8[:, ::1], f8[:, ::1], i8[::1], i8, i8)", entry=False)
def remove(factor: np.ndarray, sides: np.ndarray, basis: np.ndarray, size: int, place: int) -> None:
    """Delete a column, and rotate neighbouring rows until the factor is triangular again."""
    carried = sides[3]
    for k in range(place + 1):
        tail = factor[k, place:size]
        for c in range(len(tail) - 1):
            tail[c] = tail[c + 1]
    for c in range(place, size - 1):
        carried[c] = factor[place, c]
    for k in range(place, size - 1):
        basis[k] = basis[k + 1]
        upper, lower, rest = factor[k, k : size - 1], factor[k + 1, k + 1 :], carried[k:]
        length = 1.0 / math.sqrt(rest[0] * rest[0] + lower[0] * lower[0])
        cos, sin = rest[0] * length, lower[0] * length
        for c in range(len(upper)):
            a, b = rest[c], lower[c]
            upper[c], rest[c] = cos * a + sin * b, cos * b - sin * a
        for side in range(3):
            a, b = sides[side, k], sides[side, k + 1]
            sides[side, k], sides[side, k + 1] = cos * a + sin * b, cos * b - sin * a


@jit(
    "Tuple((i8, f8))(f8[:, ::1], f8[:, ::1], i8[::1], i8, f8[::1], f8[::1], f8[::1], f8[::1], i8, b1)",
    entry=False,
)
def descend(
    factor: np.ndarray,
    sides: np.ndarray,
    basis: np.ndarray,
    size: int,
    beta: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    gradient: np.ndarray,
    split: int,
    fresh: bool,
) -> tuple[int, float]:
    """Move the basis towards its optimum. Returns the place of what hit a bound, or −1, and the gain.

    sides[2] carries R⁻ᵀ·gradient from one call to the next; it is computed anew when `fresh`.
    """
    first, second, residual, step = sides[0, :size], sides[1, :size], sides[2, :size], sides[3, :size]
    if fresh:
        for k in range(size):
            residual[k] = gradient[basis[k]]
        for k in range(size):
            residual[k] /= factor[k, k]
            add_scaled(residual[k + 1 :], -residual[k], factor[k, k + 1 :])

    # Project out what the equality constraints forbid, twice for accuracy. An absent group forbids nothing.
    in_first = 0
    for k in range(size):
        in_first += basis[k] < split
    first_weight = 1.0 / dot(first, first) if in_first > 0 else 0.0
    overlap = dot(first, second)
    ratio = overlap * first_weight
    second_weight = 1.0 / (dot(second, second) - ratio * overlap) if in_first < size else 0.0
    for _ in range(2):
        along_first = dot(residual, first)
        along_second = (dot(residual, second) - ratio * along_first) * second_weight
        add_scaled(residual, ratio * along_second - along_first * first_weight, first)
        add_scaled(residual, -along_second, second)

    blocked, reach = -1, 1.0
    for k in range(size - 1, -1, -1):
        step[k] = -(residual[k] + dot(step[k + 1 :], factor[k, k + 1 :])) / factor[k, k]
        variable = basis[k]
        room = (high[variable] if step[k] > 0.0 else low[variable]) - beta[variable]
        if abs(room) < reach * abs(step[k]):
            blocked, reach = k, abs(room / step[k])
    gain = reach * (1.0 - 0.5 * reach) * dot(residual, residual)
    if not gain < 1e300:
        return -1, 0.0
    for k in range(size):
        variable = basis[k]
        moved = beta[variable] + reach * step[k]
        if moved > high[variable] or (k == blocked and step[k] > 0.0):
            moved = high[variable]
        elif moved < low[variable] or k == blocked:
            moved = low[variable]
        beta[variable] = moved
        residual[k] *= 1.0 - reach
    return blocked, gain
