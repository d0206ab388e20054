"""Passes over all the variables: how far from optimal they are, and which to work on next."""

import numpy as np

from svmgui.svm.compiled.table import BETA, DIAGONAL, GRADIENT, HIGH, LOW, TARGET
from svmgui.svm.compiled.vector_math import bits, larger, smaller
from svmgui.svm.compiling import jit

BUCKETS = 256
_FREE, _RISING, _FALLING, _RESTING = range(4)


@jit("UniTuple(f8, 7)(f8[:, ::1], i8[::1], f8[::1], i8, i8)")
def survey(table: np.ndarray, point: np.ndarray, sums: np.ndarray, start: int, stop: int) -> tuple:
    """Set one group's gradient from the kernel sums, measured from its level (the multiplier of its sum).

    Returns the largest violation, the level, the counts of free variables and of violators, Σβ²K(x, x),
    Σβt, and the largest |sum|.
    """
    beta, low, high = table[BETA, start:stop], table[LOW, start:], table[HIGH, start:]
    gradient, diagonal, target = table[GRADIENT, start:], table[DIAGONAL, start:], table[TARGET, start:]
    points = point[start:]
    for k in range(len(beta)):
        gradient[k] = sums[np.uint64(points[k])]
    least, most = 1e300, -1e300
    free = level = weight = reward = peak = 0.0
    for k in range(len(beta)):
        peak = larger(peak, abs(gradient[k]))
        reward += beta[k] * target[k]
        weight += beta[k] * beta[k] * abs(diagonal[k])
        slope = gradient[k] - target[k]
        gradient[k] = slope
        rises, falls = beta[k] < high[k], beta[k] > low[k]
        least = smaller(least, slope if rises else 1e300)
        most = larger(most, slope if falls else -1e300)
        free += 1.0 if rises & falls else 0.0
        level += slope if rises & falls else 0.0
    if free > 0.0:
        level /= free
    elif least == 1e300:
        level = most
    else:
        level = least if most == -1e300 else 0.5 * (least + most)
    violators = 0.0
    for k in range(len(beta)):
        gradient[k] -= level
        rises, falls = beta[k] < high[k], beta[k] > low[k]
        violators += 1.0 if (rises != falls) & (rises == (gradient[k] < 0.0)) else 0.0
    return larger(most - least, 0.0), level, free, violators, weight, reward, peak


@jit("i8(f8[:, ::1], f8[::1], i8, i8, f8, UniTuple(i8, 4), i8[::1], i8, i8[::1], i8[:, ::1])")
def choose(
    table: np.ndarray,
    guide: np.ndarray,
    start: int,
    stop: int,
    gap: float,
    quotas: tuple,
    chosen: np.ndarray,
    count: int,
    keys: np.ndarray,
    counts: np.ndarray,
) -> int:
    """Append one group's share of the working set to chosen[:count], and return the new count.

    The quotas are for free variables, for violators that would rise and that would fall (each worst first),
    and for the rest (smallest |guide| first: those nearest the margin). Ranks come from a histogram of
    logarithms, and ties are thinned evenly. The worst pair is always included.
    """
    beta, low, high = table[BETA, start:stop], table[LOW, start:], table[HIGH, start:]
    gradient, nearness = table[GRADIENT, start:], guide[start:]
    histogram, spare = counts[0], counts[1]
    for key in range(4 * BUCKETS):
        histogram[key] = 0
    top = bits(gap) >> 50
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


@jit("i8(f8[:, ::1], f8[:, ::1], i8[::1], b1[::1])")
def match_points(old: np.ndarray, new: np.ndarray, origin: np.ndarray, moved: np.ndarray) -> int:
    """For each new point, the old point that it was (or −1) and whether it differs. Returns how many do."""
    i = changed = 0
    spare = old.shape[1] - new.shape[1]
    for j in range(new.shape[1]):
        same = False
        while i < old.shape[1]:
            same = True
            for feature in range(len(old)):
                same &= old[feature, i] == new[feature, j]
            if same or spare <= 0:
                break
            i += 1
            spare -= 1
        moved[j] = not same
        changed += not same
        if same or spare == 0:
            origin[j] = i
            i += 1
        else:
            origin[j] = -1
            spare += 1
    return changed
