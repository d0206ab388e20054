"""Which variables to work on next.

Loops over features count down in a `while`, which keeps LLVM from vectorising something so short.
"""

import numpy as np

from svmgui.svm.compiled import newton
from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.optimality import PROGRAMME, RULES
from svmgui.svm.compiled.table import BETA, BUCKETS, GRADIENT, HIGH, LOW, TARGET
from svmgui.svm.compiled.vector_math import INDEX_MASK, bits, larger, smaller, tagged
from svmgui.svm.compiling import jit, linked

_FREE, _RISING, _FALLING, _RESTING = range(4)
_CROWD, _NEIGHBOURS = 700, 320


@jit("i8(f8[:, ::1], f8[::1], f8[::1], i8, i8, f8, UniTuple(i8, 4), i8[::1], i8, i8[::1])", entry=False)
def choose(
    table: np.ndarray,
    guide: np.ndarray,
    distances: np.ndarray,
    start: int,
    stop: int,
    gap: float,
    quotas: tuple,
    chosen: np.ndarray,
    count: int,
    scratch: np.ndarray,
) -> int:
    """Append one group's share of the working set to chosen[:count], and return the new count.

    The quotas are for free variables, for violators that would rise and that would fall (each worst first),
    and for the rest (smallest |guide| first: those nearest the margin). Ranks come from a histogram of
    logarithms, and ties are thinned evenly. The worst pair is always included. If there are `distances`, the
    free variables are taken nearest first instead.
    """
    beta, low, high = table[BETA, start:stop], table[LOW, start:], table[HIGH, start:]
    gradient, nearness = table[GRADIENT, start:], guide[start:]
    histogram, spare, keys = scratch, scratch[4 * BUCKETS :], scratch[8 * BUCKETS :]
    for key in range(4 * BUCKETS):
        histogram[key] = 0
    top, local = bits(gap) >> 50, len(distances) > 0
    spans, unit_distance = distances[start:] if local else gradient, (bits(1.0) >> 50) - BUCKETS // 2
    least, most = 0.0, 0.0
    for k in range(len(beta)):
        slope = gradient[k]
        rises, falls = beta[k] < high[k], beta[k] > low[k]
        least = smaller(least, slope if rises else 0.0)
        most = larger(most, slope if falls else 0.0)
        kind = _RISING if rises & (slope < 0.0) else _FALLING if falls & (slope > 0.0) else _RESTING
        kind = _FREE if rises & falls else kind
        rank = top - (bits(abs(slope)) >> 50)
        rank = (bits(abs(nearness[k])) >> 50) - top + BUCKETS // 2 if kind == _RESTING else rank
        rank = (bits(spans[k]) >> 50) - unit_distance if local & (kind == _FREE) else rank
        keys[k] = kind * BUCKETS + (0 if rank < 0 else BUCKETS - 1 if rank >= BUCKETS else rank)
    for k in range(len(beta)):
        histogram[np.uint64(keys[k])] += 1

    # Turn each bucket's count into the share of it to take, in units of 2⁻³².
    for kind in range(4):
        left = quotas[kind]
        for key in range(kind * BUCKETS, (kind + 1) * BUCKETS):
            size = histogram[key]
            histogram[key] = 1 << 32 if size <= left else int(left * 2.0**32 / size)
            left = left - size if size <= left else 0
            spare[key] = 1 << 31
    for k in range(len(beta)):
        bucket = np.uint64(keys[k])
        worst = gradient[k] == least and beta[k] < high[k]
        if worst:
            least = -1e300
        elif gradient[k] == most and beta[k] > low[k]:
            worst, most = True, 1e300
        if histogram[bucket] or worst:
            spare[bucket] += histogram[bucket]
            if spare[bucket] >> 32 or worst:
                spare[bucket] &= (1 << 32) - 1
                chosen[count] = start + k
                count += 1
    return count


_choose, _remove = linked(choose), linked(newton.remove)


@jit(f"void({PROGRAMME})", entry=False)
def find_distances(programme: tuple) -> None:
    """Every variable's squared distance from the worst violator."""
    points, table, point, _, _, _, distances = programme
    worst = 0.0
    for k in range(len(point)):
        slope = table[GRADIENT, k]
        movable = table[BETA, k] != (table[HIGH, k] if slope < 0.0 else table[LOW, k])
        worst = larger(worst, tagged(abs(slope) if movable else 0.0, k))
    anchor = point[bits(worst) & INDEX_MASK]
    for k in range(len(point)):
        feature, distances[k] = len(points), 0.0
        while feature:
            feature -= 1
            step = points[feature, point[k]] - points[feature, anchor]
            distances[k] += step * step


@jit(f"void({at.SPACE}, i8, i8[::1])", entry=False)
def keep_factor(space: tuple, size: int, keys: np.ndarray) -> None:
    """Carry the Cholesky factor to a new set, less the variables left out, unless they are many."""
    _, _, _, factor, scratch, marks, memory = space
    chosen = marks[at.CHOSEN]
    basis, factored, missing = marks[at.BASIS], int(memory[at.FACTORED]), 0
    for place in range(factored):
        keys[basis[place]] = -1
    for k in range(size):
        keys[chosen[k]] = k
    for place in range(factored):
        basis[place] = keys[basis[place]]
        missing += basis[place] < 0
    place = factored = 0 if 8 * missing > factored else factored
    while place:
        place -= 1
        if basis[place] < 0:
            _remove(factor, scratch, basis, factored, place)
            factored -= 1
    memory[at.FACTORED] = factored


_find_distances, _keep_factor = linked(find_distances), linked(keep_factor)


@jit(f"void({PROGRAMME}, {at.SPACE}, {RULES})", entry=False)
def open_set(programme: tuple, space: tuple, rules: tuple) -> None:
    """Choose a working set straight after `measure`, and copy it out. A guide is used once."""
    points, table, point, _, guide, keys, distances = programme
    own_points, own_table, _, _, _, marks, memory = space
    _, _, _, _, split, violators, resting = rules
    chosen, gap = marks[at.CHOSEN], memory[at.GAP]
    halve = 1 if split < len(point) else 0
    nearness = guide if len(guide) and memory[at.STEPS] == 0.0 else table[GRADIENT]

    # Many free variables in few dimensions hinder only their neighbours, so a neighbourhood may pay better.
    if memory[at.GAIN] > 0.0:
        price = (memory[at.WORK] - memory[at.OPENED]) / memory[at.GAIN]
        memory[at.LOCAL_PRICE if memory[at.LOCAL] else at.GLOBAL_PRICE] = price
    crowded = memory[at.FREE] + memory[at.FREE + 1] > _CROWD and len(points) <= 4
    local = crowded and memory[at.LOCAL_PRICE] <= 4.0 * memory[at.GLOBAL_PRICE]
    memory[at.LOCAL], memory[at.OPENED] = local, memory[at.WORK]
    if local:
        _find_distances(programme)

    size = start = 0
    complete = True
    while start < len(point):
        stop = split if start < split else len(point)
        free, found = int(memory[at.FREE + (start > 0)]), int(memory[at.VIOLATORS + (start > 0)])
        worst = violators >> (halve + crowded)
        room = ((at.LARGEST_SET - 8) >> halve) - (found if found < 2 * worst else 2 * worst)
        room = len(point) if len(point) <= at.LARGEST_SET - 8 else room
        most = _NEIGHBOURS >> halve if crowded else room
        complete &= free <= most and found <= 2 * worst
        free = free if free < most else most
        rest = (resting >> (halve + crowded)) + (free >> 3)
        quotas = (free, worst, worst, rest if rest < room - free else room - free)
        size = _choose(
            table, nearness, distances[: len(point) * local], start, stop, gap, quotas, chosen, size, keys
        )
        memory[at.SPLIT] = memory[at.SPLIT] if start else size
        start = stop

    _keep_factor(space, size, keys)

    for k in range(size):
        variable = chosen[k]
        marks[at.SLOTS, k] = -1
        for row in range(TARGET):
            own_table[row, k] = table[row, variable]
        feature = len(points)
        while feature:
            feature -= 1
            own_points[feature, k] = points[feature, point[variable]]
    for entry in range(at.GAIN, at.MEMORY):
        memory[entry] = 0.0
    memory[at.SIZE] = size
    # While violators are left outside, an exact answer for those inside would be wasted.
    rough = 0.0 if complete else (0.25 if size < 2000 else 0.05) * smaller(gap, memory[at.UNIT])
    memory[at.TOLERANCE] = larger(larger(0.9 * memory[at.WANTED], 0.5 * memory[at.NOISE]), rough)


@jit(f"i8({PROGRAMME}, {at.SPACE})", entry=False)
def close_set(programme: tuple, space: tuple) -> int:
    """Copy the working set back. Lists the changes in its points and scratch[AMOUNTS], and counts them.

    marks[MEMBER] gets where each change's kernel row is.
    """
    table = programme[1]
    own_points, own_table, _, _, scratch, marks, memory = space
    size, count, near = int(memory[at.SIZE]), 0, 0.0
    for k in range(size):
        largest = larger(abs(own_table[BETA, k]), abs(table[BETA, marks[at.CHOSEN, k]]))
        near = larger(near, 2 * at.ROUNDING * largest)
    for k in range(size):
        variable, beta = marks[at.CHOSEN, k], own_table[BETA, k]
        if beta != table[BETA, variable]:
            # A value within rounding of its bound must not pass for free: it would decide the bias.
            low, high = own_table[LOW, k], own_table[HIGH, k]
            beta = low if beta - low < near else high if high - beta < near else beta
            marks[at.MEMBER, count] = marks[at.SLOTS, k]
            scratch[at.AMOUNTS, count] = beta - table[BETA, variable]
            table[BETA, variable] = beta
            feature = len(own_points)
            while feature:
                feature -= 1
                own_points[feature, count] = own_points[feature, k]
            count += 1
    for place in range(int(memory[at.FACTORED])):
        marks[at.BASIS, place] = marks[at.CHOSEN, marks[at.BASIS, place]]
    memory[at.SIZE] = 0.0
    return count
