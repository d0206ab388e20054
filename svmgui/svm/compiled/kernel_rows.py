"""Kernel values, a row at a time. A kernel is the tuple (code, gamma, coef0, degree)."""

# `code in (...)` compiles to a loop, and slowly.
# ruff: noqa: SIM109

import math

import numpy as np

from svmgui.svm.compiled.vector_math import add_scaled, decay, jinc, larger, smaller
from svmgui.svm.compiling import jit, linked
from svmgui.svm.kernels import ANOVA, BESSEL, CHI2, LAPLACE, POLY, RBF, SIGMOID, SPLINE

KERNEL = "Tuple((i8, f8, f8, i8))"
_BLOCK = 256


@jit(f"void({KERNEL}, f8[:, ::1], i8, f8[:, ::1], i8, f8[::1])")
def fill_row(
    kernel: tuple, sources: np.ndarray, source: int, targets: np.ndarray, start: int, out: np.ndarray
) -> None:
    """out[k] = K(sources[:, source], targets[:, start + k]). For the cosine kernel, pass unit vectors."""
    code, gamma, coef0, degree = kernel
    n, d = len(out), len(sources)
    empty = 1.0 if code == SPLINE else 0.0
    for k in range(n):
        out[k] = empty

    # First the sum or product over features.
    if code == CHI2 or code == ANOVA or code == SPLINE:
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
        for feature in range(0, d, 2):
            # Two features a pass; an odd one out is paired with itself, at no weight.
            second, weight = (feature + 1, 1.0) if feature + 1 < d else (feature, 0.0)
            x, zs = sources[feature, source], targets[feature, start:]
            y, ws = sources[second, source], targets[second, start:]
            if radial:
                for k in range(n):
                    out[k] += (x - zs[k]) * (x - zs[k]) + weight * ((y - ws[k]) * (y - ws[k]))
            else:
                y *= weight
                for k in range(n):
                    out[k] += x * zs[k] + y * ws[k]

    # Then the kernel's function of it.
    if code == LAPLACE or code == BESSEL:
        for k in range(n):
            out[k] = math.sqrt(out[k])
    if code == RBF or code == LAPLACE or code == CHI2:
        for k in range(n):
            out[k] = decay(gamma * out[k])
    elif code == BESSEL:
        for k in range(n):
            out[k] = jinc(gamma * out[k])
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


linked_fill_row = linked(fill_row)


@jit(f"void({KERNEL}, f8[:, ::1], f8[:, ::1], f8[:, ::1], i8, i8, f8[:, ::1], f8[::1])")
def add_sums(
    kernel: tuple,
    sources: np.ndarray,
    coefs: np.ndarray,
    targets: np.ndarray,
    start: int,
    stop: int,
    out: np.ndarray,
    scratch: np.ndarray,
) -> None:
    """out[m, k] += Σⱼ coefs[m, j]·K(source j, target k) for start ≤ k < stop, a cached block at a time."""
    while start < stop:
        end = start + _BLOCK if start + _BLOCK < stop else stop
        row = scratch[: end - start]
        for source in range(sources.shape[1]):
            linked_fill_row(kernel, sources, source, targets, start, row)
            for machine in range(len(coefs)):
                if coefs[machine, source] != 0.0:
                    add_scaled(out[machine, start:end], coefs[machine, source], row)
        start = end


@jit(f"void({KERNEL}, f8[:, ::1], f8[:, ::1], f8[:, ::1], b1)")
def fill_matrix(
    kernel: tuple, sources: np.ndarray, targets: np.ndarray, out: np.ndarray, diagonal: bool
) -> None:
    """One row of `out` for each source; with `diagonal`, a single column of K(source j, target j)."""
    for source in range(len(out)):
        linked_fill_row(kernel, sources, source, targets, source if diagonal else 0, out[source])
