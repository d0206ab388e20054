"""Kernel values, a row at a time. A kernel is the tuple (code, gamma, coef0, degree)."""

# `code in (...)` compiles to a loop, and slowly.
# ruff: noqa: SIM109

import math

import numpy as np

from svmgui.svm.compiled.lanes import LANES, load, repeat, store
from svmgui.svm.compiled.vector_math import FAR, add_scaled, decay, jinc_far, jinc_near, larger, smaller
from svmgui.svm.compiling import jit, linked
from svmgui.svm.kernels import ANOVA, BESSEL, CHI2, LAPLACE, POLY, RBF, SIGMOID, SPLINE

KERNEL = "Tuple((i8, f8, f8, i8))"
_RUN = 3 * LANES
BLOCK = 20 * _RUN
STRIP = 64


@jit(f"void({KERNEL}, f8[::1])", entry=False)
def finish(kernel: tuple, out: np.ndarray) -> None:
    """From sums or products over the features to the kernel's values."""
    code, gamma, coef0, degree = kernel
    n = len(out)
    if code == LAPLACE or code == BESSEL:
        for k in range(n):
            out[k] = math.sqrt(out[k])
    if code == RBF or code == LAPLACE or code == CHI2:
        for k in range(n):
            out[k] = decay(gamma * out[k])
    elif code == BESSEL:
        # Values that need the far formula are parked as −x, out of the function's range.
        least = 0.0
        for k in range(n):
            x = gamma * out[k]
            out[k] = jinc_near(x) if x < FAR else -x
            least = smaller(least, out[k])
        for k in range(n if least < -2.0 else 0):
            out[k] = jinc_far(-out[k]) if out[k] < -2.0 else out[k]
    elif code == POLY:
        for k in range(n):
            out[k] = gamma * out[k] + coef0
    elif code == SIGMOID:
        for k in range(n):
            argument = gamma * out[k] + coef0
            small = decay(2.0 * abs(argument))
            out[k] = math.copysign((1.0 - small) / (1.0 + small), argument)

    if (code == POLY or code == ANOVA or code == BESSEL) and degree != 1:
        if degree < 16:
            for k in range(n):
                base = out[k]
                square = base * base
                fourth = square * square
                low = (base if degree & 1 else 1.0) * (square if degree & 2 else 1.0)
                out[k] = low * (fourth if degree & 4 else 1.0) * (fourth * fourth if degree & 8 else 1.0)
        else:
            for k in range(n):
                out[k] = math.pow(out[k], float(degree))


_finish = linked(finish)


@jit(f"void({KERNEL}, f8[:, ::1], i8, f8[:, ::1], i8, f8[::1])")
def fill_row(
    kernel: tuple, sources: np.ndarray, source: int, targets: np.ndarray, start: int, out: np.ndarray
) -> None:
    """out[k] = K(sources[:, source], targets[:, start + k]). For the cosine kernel, pass unit vectors."""
    code, gamma, _, _ = kernel
    n, d = len(out), len(sources)

    if code == CHI2 or code == ANOVA or code == SPLINE:
        for k in range(n):
            out[k] = 1.0 if code == SPLINE else 0.0
        for feature in range(d):
            x, zs = sources[feature, source], targets[feature, start:]
            if code == CHI2:
                for k in range(n):
                    out[k] += (x - zs[k]) * (x - zs[k]) / larger(x + zs[k], 1e-300)
            elif code == ANOVA:
                for k in range(n):
                    out[k] += decay(gamma * ((x - zs[k]) * (x - zs[k])))
            else:
                for k in range(n):
                    low, high = smaller(x, zs[k]), larger(x, zs[k])
                    out[k] *= 1.0 + low * high + low * low * (0.5 * high - low * (1 / 6))
    else:
        radial = code == RBF or code == LAPLACE or code == BESSEL
        stride = targets.shape[1]
        for block in range((n + _RUN - 1) // _RUN if n >= _RUN else 0):
            # The last block overlaps its neighbour rather than running short.
            k = _RUN * block if _RUN * (block + 1) < n else n - _RUN
            first = second = third = repeat(0.0)
            for feature in range(d if radial else 0):
                own, place = repeat(sources[feature, source]), feature * stride + start + k
                a, b = load(targets, place) - own, load(targets, place + LANES) - own
                c = load(targets, place + 2 * LANES) - own
                first, second, third = first + a * a, second + b * b, third + c * c
            for feature in range(0 if radial else d):
                own, place = repeat(sources[feature, source]), feature * stride + start + k
                first, second = (
                    first + own * load(targets, place),
                    second + own * load(targets, place + LANES),
                )
                third = third + own * load(targets, place + 2 * LANES)
            store(out, k, first)
            store(out, k + LANES, second)
            store(out, k + 2 * LANES, third)
        for k in range(n if n < _RUN else 0):
            total = 0.0
            for feature in range(d):
                x, z = sources[feature, source], targets[feature, start + k]
                total += (x - z) * (x - z) if radial else x * z
            out[k] = total
    _finish(kernel, out)


@jit(f"void({KERNEL}, f8[:, ::1], UniTuple(i8, 4), f8[:, ::1], i8, i8, f8[::1])", entry=False)
def fill_four_rows(
    kernel: tuple, sources: np.ndarray, which: tuple, targets: np.ndarray, start: int, n: int, out: np.ndarray
) -> None:
    """Four rows of n ≥ LANES values, each at the start of a quarter of `out`, if `suits_four_rows`.

    With many features, sharing each load among four sources is twice as quick.
    """
    stride, quarter = targets.shape[1], len(out) >> 2
    for block in range((n + LANES - 1) // LANES):
        k = LANES * block if LANES * (block + 1) < n else n - LANES
        first = second = third = fourth = repeat(0.0)
        for feature in range(len(sources)):
            own, others = sources[feature], load(targets, feature * stride + start + k)
            a, b = others - repeat(own[np.uint64(which[0])]), others - repeat(own[np.uint64(which[1])])
            first, second = first + a * a, second + b * b
            a, b = others - repeat(own[np.uint64(which[2])]), others - repeat(own[np.uint64(which[3])])
            third, fourth = third + a * a, fourth + b * b
        store(out, k, first)
        store(out, quarter + k, second)
        store(out, 2 * quarter + k, third)
        store(out, 3 * quarter + k, fourth)
    _finish(kernel, out)


@jit()
def suits_four_rows(kernel: tuple, d: int, n: int) -> bool:
    return d >= 8 and n >= LANES and (kernel[0] == RBF or kernel[0] == LAPLACE or kernel[0] == BESSEL)


linked_fill_row, linked_fill_four_rows = linked(fill_row), linked(fill_four_rows)


@jit(f"void({KERNEL}, f8[:, ::1], f8[:, ::1], i8, f8[:, ::1], i8, i8, f8[:, ::1], f8[::1])")
def add_sums(
    kernel: tuple,
    sources: np.ndarray,
    coefs: np.ndarray,
    count: int,
    targets: np.ndarray,
    start: int,
    stop: int,
    out: np.ndarray,
    scratch: np.ndarray,
) -> None:
    """out[m, k] += Σⱼ coefs[m, j]·K(source j, target k) for j < count and start ≤ k < stop, in blocks."""
    block = BLOCK if len(sources) < 8 else 4 * _RUN
    while start < stop:
        end = start + block if start + block < stop else stop
        n, source = end - start, 0
        while source < count:
            rows = 4 if source + 4 <= count and suits_four_rows(kernel, len(sources), n) else 1
            if rows == 4:
                which = (source, source + 1, source + 2, source + 3)
                linked_fill_four_rows(kernel, sources, which, targets, start, n, scratch[: 4 * n])
            else:
                linked_fill_row(kernel, sources, source, targets, start, scratch[:n])
            for row in range(rows):
                for machine in range(len(coefs)):
                    if coefs[machine, source] != 0.0:
                        add_scaled(out[machine, start:end], coefs[machine, source], scratch[row * n :])
                source += 1
        start = end


@jit(f"void({KERNEL}, f8[:, ::1], f8[:, ::1], f8[:, ::1], b1)")
def fill_matrix(
    kernel: tuple, sources: np.ndarray, targets: np.ndarray, out: np.ndarray, diagonal: bool
) -> None:
    """One row of `out` for each source; with `diagonal`, a single column of K(source j, target j)."""
    for source in range(len(out)):
        linked_fill_row(kernel, sources, source, targets, source if diagonal else 0, out[source])


@jit(f"void({KERNEL}, f8[:, ::1], i8, i8, f8[::1], f8[::1])")
def fill_strip(
    kernel: tuple, points: np.ndarray, n: int, first: int, gram: np.ndarray, scratch: np.ndarray
) -> None:
    """STRIP columns of an n×n kernel matrix, from the diagonal down, and their mirror image.

    n is a multiple of LANES, and the kernel `suits_four_rows`.
    """
    width, row = STRIP if first + STRIP < n else n - first, first
    while row < n:
        which = (row, row + 1, row + 2, row + 3)
        linked_fill_four_rows(kernel, points, which, points, first, width, scratch[: 4 * width])
        k = 0
        while k < width:
            for own in range(4):
                value = scratch[np.uint64(own * width + k)]
                gram[np.uint64((row + own) * n + first + k)] = value
                gram[np.uint64((first + k) * n + row + own)] = value
            k += 1
        row += 4
