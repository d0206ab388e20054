"""Solves the programme over a working set: SMO steps, with Newton steps whenever they pay."""

import math

from svmgui.svm.compiled import newton, smo
from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.kernel_rows import KERNEL, linked_fill_four_rows, linked_fill_row, suits_four_rows
from svmgui.svm.compiled.lanes import LANES
from svmgui.svm.compiled.smo import BARRED
from svmgui.svm.compiled.vector_math import add_scaled, larger, smaller
from svmgui.svm.compiling import jit, linked

_steepest, _partner, _move_pair = linked(smo.steepest), linked(smo.partner), linked(smo.move_pair)
_extend, _remove, _descend = linked(newton.extend), linked(newton.remove), linked(newton.descend)

_MANY = 128


@jit(f"i8({KERNEL}, {at.SPACE}, i8)", entry=False)
def find_row(kernel: tuple, space: tuple, variable: int) -> int:
    """Where a variable's row of the kernel matrix starts. It is computed when first needed."""
    points, table, gram, _, _, marks, memory = space
    slots = marks[at.SLOTS]
    if slots[variable] < 0:
        n, start = int(memory[at.SIZE]), int(memory[at.CACHED])
        slots[variable], stride, rows = start, (n + 7) & -8, 1
        others, k = marks[at.COMPANIONS], int(memory[at.SCANNED])
        # Where four rows cost little more than two, add variables that are free or would like to move.
        while rows < 4 and k < n and suits_four_rows(kernel, len(points), n):
            beta, slope = table[at.BETA, k], table[at.GRADIENT, k]
            if slots[k] < 0 and beta != (table[at.HIGH, k] if slope < 0.0 else table[at.LOW, k]):
                others[rows] = k
                rows += 1
            k += 1
        memory[at.SCANNED] = k
        if rows == 4:
            for row in range(1, 4):
                slots[others[row]] = start + row * stride
            which = (variable, others[1], others[2], others[3])
            linked_fill_four_rows(kernel, points, which, points, 0, n, gram[start : start + 4 * stride])
        else:
            rows = 1
            linked_fill_row(kernel, points, variable, points, 0, gram[start : start + n])
        memory[at.CACHED] += rows * stride
        memory[at.WORK] += rows * n * (1.2 + 0.07 * len(points))
    return slots[variable]


_find_row = linked(find_row)


@jit(f"b1({KERNEL}, {at.SPACE}, f8, f8)", entry=False)
def polish(kernel: tuple, space: tuple, scale: float, deadline: float) -> bool:
    """Optimise all the free variables together, dropping those that reach a bound. False if out of time."""
    _, table, gram, factor, scratch, marks, memory = space
    n, split, size = int(memory[at.SIZE]), int(memory[at.SPLIT]), int(memory[at.FACTORED])
    beta, low, high, gradient = table[at.BETA], table[at.LOW], table[at.HIGH], table[at.GRADIENT, :n]
    basis, outside, before = marks[at.BASIS], marks[at.MEMBER], scratch[at.BEFORE]
    for variable in range(n):
        outside[variable] = (low[variable] < beta[variable]) & (beta[variable] < high[variable])
    place = size - 1
    while place >= 0:
        if outside[basis[place]] or memory[at.WORK] > deadline:
            outside[basis[place]] = 0
        else:
            _remove(factor, scratch, basis, size, place)
            memory[at.WORK] += size * (10.0 + 0.15 * size)
            size -= 1
        place -= 1
    if size == 0:
        # The shift should be like the variables' own kernel values, and must not drown the smallest.
        least, most = scale, 1e-8 * scale
        for variable in range(n):
            own = abs(table[at.DIAGONAL, variable])
            least, most = (smaller(least, own), larger(most, own)) if outside[variable] else (least, most)
        memory[at.SHIFT] = scale if memory[at.SHIFT] < 0.0 else larger(least, 1e-6 * most)
    raised = waiting = 0
    for variable in range(n):
        if outside[variable] and size + waiting < len(factor) and raised < 2:
            _find_row(kernel, space, variable)
            basis[size + waiting] = variable
            waiting += 1
        if waiting == LANES or (waiting and variable == n - 1):
            raised += _extend(space, size, waiting)
            size, waiting = size + waiting, 0
            memory[at.WORK] += size * (30.0 + 0.25 * size)
            if memory[at.WORK] > deadline and not raised and variable < n - 1:
                memory[at.FACTORED] = size
                return False

    if raised and memory[at.SHIFT] != scale:
        # The largest shift may be enough to make an indefinite kernel definite; it is tried next.
        memory[at.SHIFT] = -1.0
    entered, entrants = size, outside
    for place in range(entered):
        entrants[place], before[place] = basis[place], beta[basis[place]]
    finished = True
    while size > 1 and finished:
        blocked, gain = _descend(
            factor, scratch, basis, size, beta, low, high, gradient, split, size == entered
        )
        memory[at.GAIN] += gain
        memory[at.WORK] += 60.0 + size * (25.0 + 0.25 * size)
        if blocked < 0:
            break
        _remove(factor, scratch, basis, size, blocked)
        size -= 1
        finished = memory[at.WORK] < deadline
    memory[at.FACTORED] = 0 if raised else size
    for place in range(entered):
        variable = entrants[place]
        change = beta[variable] - before[place]
        add_scaled(gradient, change, gram[_find_row(kernel, space, variable) :])
        memory[at.TRAVEL] += change * change * abs(table[at.DIAGONAL, variable])
    memory[at.WORK] += n * (1.5 + 0.2 * entered)
    return finished


_polish = linked(polish)


@jit(f"b1({KERNEL}, {at.SPACE}, f8, f8, f8)", entry=False)
def solve(kernel: tuple, space: tuple, scale: float, enough: float, deadline: float) -> bool:
    """Improve the working set until no pair violates by more than its tolerance, or the gain is `enough`.

    Variables before the split keep their sum, and so do the rest. `scale` is the size of the kernel's values.
    Returns False if the work reaches `deadline` first; calling again resumes.
    """
    _, table, gram, factor, scratch, _, memory = space
    n, split = int(memory[at.SIZE]), int(memory[at.SPLIT])
    beta, low, high, gradient = table[at.BETA], table[at.LOW], table[at.HIGH], table[at.GRADIENT]
    diagonal, no_rise, no_fall = table[at.DIAGONAL], scratch[at.NO_RISE], scratch[at.NO_FALL]
    free = -1
    memory[at.PATIENCE] = memory[at.PATIENCE] or 1.0
    while memory[at.WORK] < deadline:
        if free < 0:
            free = 0
            for k in range(n):
                no_rise[k] = 0.0 if beta[k] < high[k] else BARRED
                no_fall[k] = 0.0 if beta[k] > low[k] else BARRED
                free += (beta[k] < high[k]) & (beta[k] > low[k])

        rising = falling = start = 0
        best = violation = 0.0
        while start < n:
            stop = split if start < split else n
            slopes = gradient[start:stop]
            i = _steepest(slopes, no_rise[start:])
            if i >= 0:
                row = gram[_find_row(kernel, space, start + i) + start :]
                j, promise, gap = _partner(i, slopes, no_fall[start:], diagonal[start:], row)
                violation = larger(violation, gap)
                if promise > best and gap > 0.0:
                    rising, falling, best = start + i, start + j, promise
            start = stop
        rounding = 0.25 * at.ROUNDING * math.sqrt(scale * memory[at.TRAVEL])
        if not violation > larger(memory[at.TOLERANCE], rounding) or memory[at.GAIN] > enough:
            return True

        up, down = gram[_find_row(kernel, space, rising) :], gram[_find_row(kernel, space, falling) :]
        curvature = diagonal[rising] + diagonal[falling] - 2.0 * up[falling]
        slope = gradient[falling] - gradient[rising]
        if free > _MANY and no_fall[rising] + no_rise[falling] == 0.0:
            # Among many free variables, overshooting a little saves steps.
            curvature *= 0.72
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
        memory[at.STEPS] += 1.0
        memory[at.GAIN] += gain
        memory[at.SMO_GAIN] += gain
        memory[at.WORK] += 100.0 + n
        memory[at.SMO_WORK] += 100.0 + n

        # A Newton step is due once SMO has used its share of what the step would cost.
        size = smaller(float(free), float(len(factor)))
        known = larger(smaller(memory[at.FACTORED], size) - 4.0, 0.0)
        cost = n * (1.5 + 0.2 * size) + size * size * (2.5 + size / 90) - known * known * (2.0 + known / 90)
        if free > _MANY and violation < 50.0 * memory[at.TOLERANCE]:
            # SMO is nearly there, and a Newton step's precision would be wasted.
            cost *= 3.0
        if free > 2 and memory[at.SMO_WORK] > memory[at.PATIENCE] * cost:
            started, gained = memory[at.WORK], memory[at.GAIN]
            if not _polish(kernel, space, scale, deadline):
                return False
            rate = (memory[at.GAIN] - gained) / (memory[at.WORK] - started)
            # Late gains are small whoever makes them, so Newton is given the benefit of the doubt.
            paid = 8.0 * rate * memory[at.SMO_WORK] > memory[at.SMO_GAIN]
            memory[at.PATIENCE] = smaller(larger(memory[at.PATIENCE] * (0.4 if paid else 1.5), 0.05), 2.0)
            memory[at.SMO_WORK] = memory[at.SMO_GAIN] = 0.0
            memory[at.STEPS] += 1.0
            free = -1
    return False
