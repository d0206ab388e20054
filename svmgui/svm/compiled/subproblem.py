"""Solves the programme over a working set: SMO steps, with Newton steps whenever they pay."""

import math

import numpy as np

from svmgui.svm.compiled import newton, smo
from svmgui.svm.compiled.kernel_rows import KERNEL, linked_fill_row
from svmgui.svm.compiled.smo import BARRED
from svmgui.svm.compiled.table import BETA, DIAGONAL, GRADIENT, HIGH, LOW
from svmgui.svm.compiled.vector_math import add_scaled, larger, smaller
from svmgui.svm.compiling import jit, linked

_steepest, _partner, _move_pair = linked(smo.steepest), linked(smo.partner), linked(smo.move_pair)
_append, _remove, _descend = linked(newton.append), linked(newton.remove), linked(newton.descend)

# What a paused solve remembers. Work is in rough nanoseconds.
STEPS, WORK, GAIN, _ROWS, _SIZE, _WEAR, _PATIENCE, _SMO_WORK, _SMO_GAIN = range(9)
MEMORY = 9
_EPSILON = 2.0**-52
_STATE = f"{KERNEL}, f8[:, ::1], f8[:, ::1], i8, f8[:, ::1], f8[:, ::1], f8[:, ::1], i8[:, ::1], f8[::1]"


@jit()
def _slot(
    variable: int, kernel: tuple, points: np.ndarray, gram: np.ndarray, slots: np.ndarray, memory: np.ndarray
) -> int:
    """Where a variable's row of the kernel matrix is in `gram`. It is computed when first needed."""
    if slots[variable] < 0:
        slots[variable] = int(memory[_ROWS])
        memory[_ROWS] += 1.0
        memory[WORK] += len(slots) * (1.0 + 0.15 * len(points))
        linked_fill_row(kernel, points, variable, points, 0, gram[slots[variable]])
    return slots[variable]


@jit(f"b1({_STATE}, f8, f8)")
def polish(
    kernel: tuple,
    points: np.ndarray,
    table: np.ndarray,
    split: int,
    gram: np.ndarray,
    factor: np.ndarray,
    scratch: np.ndarray,
    marks: np.ndarray,
    memory: np.ndarray,
    shift: float,
    deadline: float,
) -> bool:
    """Optimise all the free variables together, dropping those that reach a bound. False if out of time."""
    beta, low, high, gradient = table[BETA], table[LOW], table[HIGH], table[GRADIENT]
    slots, basis, member, before = marks[0], marks[1], marks[2], scratch[6]
    n, size = len(beta), int(memory[_SIZE])
    stale = 0
    for place in range(size):
        stale += not low[basis[place]] < beta[basis[place]] < high[basis[place]]
    if stale * size > 1e4 and 4 * stale > size:
        size = 0
    for variable in range(n):
        member[variable] = 0
        before[variable] = beta[variable]
    for place in range(size - 1, -1, -1):
        variable = basis[place]
        if low[variable] < beta[variable] < high[variable] or memory[WORK] > deadline:
            member[variable] = 1
        else:
            _remove(factor, scratch, basis, size, place)
            memory[WORK] += size * (10.0 + 0.15 * size)
            size -= 1
    for variable in range(n):
        if low[variable] < beta[variable] < high[variable] and not member[variable] and size < len(factor):
            if memory[WORK] > deadline:
                memory[_SIZE] = size
                return False
            row = gram[_slot(variable, kernel, points, gram, slots, memory)]
            size += _append(factor, scratch, basis, size, variable, row, split, shift)
            memory[WORK] += size * (8.0 + 0.1 * size)

    fresh, finished = True, True
    while size > 1:
        blocked, gain = _descend(factor, scratch, basis, size, beta, low, high, gradient, split, fresh)
        memory[GAIN] += gain
        memory[WORK] += 60.0 + size * (25.0 + 0.25 * size)
        if blocked < 0:
            break
        _remove(factor, scratch, basis, size, blocked)
        size -= 1
        fresh = False
        if memory[WORK] > deadline:
            finished = False
            break
    memory[_SIZE] = size
    for variable in range(n):
        change = beta[variable] - before[variable]
        if change != 0.0:
            add_scaled(gradient, change, gram[slots[variable]])
            memory[_WEAR] += change * change * table[DIAGONAL, variable]
            memory[WORK] += 0.15 * n
    memory[WORK] += 2.0 * n
    return finished


_polish = linked(polish)


@jit(f"b1({_STATE}, f8, f8, f8, f8)")
def solve(
    kernel: tuple,
    points: np.ndarray,
    table: np.ndarray,
    split: int,
    gram: np.ndarray,
    factor: np.ndarray,
    scratch: np.ndarray,
    marks: np.ndarray,
    memory: np.ndarray,
    scale: float,
    tolerance: float,
    enough: float,
    deadline: float,
) -> bool:
    """Improve table[BETA] until no pair violates by more than `tolerance`, or the gain is `enough`.

    Variables before `split` keep their sum, and so do the rest. `scale` is the size of the kernel's values.
    Returns False if the work reaches `deadline` first; calling again resumes. `memory` starts as zeros.
    """
    beta, low, high, gradient = table[BETA], table[LOW], table[HIGH], table[GRADIENT]
    diagonal, no_rise, no_fall, slots = table[DIAGONAL], scratch[4], scratch[5], marks[0]
    n = len(beta)
    if memory[_PATIENCE] == 0.0:
        memory[_PATIENCE] = 1.0
        for k in range(n):
            slots[k] = -1
    free = -1
    while memory[WORK] < deadline:
        if free < 0:
            free = 0
            for k in range(n):
                no_rise[k] = 0.0 if beta[k] < high[k] else BARRED
                no_fall[k] = 0.0 if beta[k] > low[k] else BARRED
                free += (beta[k] < high[k]) & (beta[k] > low[k])

        started = memory[WORK]
        rising = falling = 0
        best = violation = 0.0
        for group in range(2):
            start, stop = (split, n) if group else (0, split)
            slopes = gradient[start:stop]
            i = _steepest(slopes, no_rise[start:]) if start < stop else -1
            if i >= 0:
                row = gram[_slot(start + i, kernel, points, gram, slots, memory), start:]
                j, promise, gap = _partner(i, slopes, no_fall[start:], diagonal[start:], row, 1e-15 * scale)
                violation = larger(violation, gap)
                if promise > best and gap > 0.0:
                    rising, falling, best = start + i, start + j, promise
        rounding = _EPSILON * math.sqrt(scale * abs(memory[_WEAR]))
        if not violation > larger(tolerance, rounding) or memory[GAIN] > enough:
            return True

        up, down = gram[slots[rising]], gram[_slot(falling, kernel, points, gram, slots, memory)]
        curvature = diagonal[rising] + diagonal[falling] - 2.0 * up[falling]
        slope = gradient[falling] - gradient[rising]
        distance, gain = _move_pair(rising, falling, slope, curvature, beta, low, high)
        # Keeping the gradient of the free variables near 0 keeps its low bits meaningful.
        level = gradient[rising] + distance * (diagonal[rising] - up[falling]) if split == n else 0.0
        for k in range(n):
            gradient[k] += distance * (up[k] - down[k]) - level
        for end in range(2):
            k = falling if end else rising
            free -= no_rise[k] + no_fall[k] == 0.0
            no_rise[k] = 0.0 if beta[k] < high[k] else BARRED
            no_fall[k] = 0.0 if beta[k] > low[k] else BARRED
            free += no_rise[k] + no_fall[k] == 0.0
        memory[STEPS] += 1.0
        memory[GAIN] += gain
        memory[WORK] += 60.0 + 0.8 * n
        memory[_SMO_GAIN] += gain
        memory[_SMO_WORK] += memory[WORK] - started

        # A Newton step is due once SMO has used its share of what the step would cost.
        size = smaller(float(free), float(len(factor)))
        missing = larger(size - memory[_SIZE], 0.0) + 2.0
        cost = 2.0 * n + size * (0.15 * n + missing * (20.0 + 0.1 * size))
        if free > 2 and memory[_SMO_WORK] > memory[_PATIENCE] * cost:
            started, gained = memory[WORK], memory[GAIN]
            if not _polish(
                kernel, points, table, split, gram, factor, scratch, marks, memory, scale, deadline
            ):
                return False
            paid = (memory[GAIN] - gained) * memory[_SMO_WORK] > memory[_SMO_GAIN] * (memory[WORK] - started)
            memory[_PATIENCE] = smaller(larger(memory[_PATIENCE] * (0.5 if paid else 1.5), 0.1), 2.0)
            memory[_SMO_WORK] = memory[_SMO_GAIN] = 0.0
            memory[STEPS] += 1.0
            free = -1
    return False
