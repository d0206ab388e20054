"""Scalar functions written so that the loops which call them vectorise."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from svmgui.svm.compiled.lanes import LANES, load, repeat, store, total
from svmgui.svm.compiling import jit

_DOUBLE, _WORD = ir.DoubleType(), ir.IntType(64)
INDEX_MASK = (1 << 20) - 1


def _call(builder: Any, name: str, *arguments: Any, flags: tuple[str, ...] = ()) -> Any:
    kind = ir.FunctionType(_DOUBLE, [_DOUBLE] * len(arguments))
    return builder.call(builder.module.declare_intrinsic(name, [_DOUBLE], kind), arguments, fastmath=flags)


def _instruction(signature: Any, emit: Callable) -> Any:
    """A function of one or two numbers that compiles to the instructions that `emit(builder, ...)` adds."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    if len(signature.args) == 1:
        return intrinsic(lambda context, a: (signature, generate))
    return intrinsic(lambda context, a, b: (signature, generate))


_real, _whole = types.float64, types.int64
bits = _instruction(_whole(_real), lambda builder, x: builder.bitcast(x, _WORD))
from_bits = _instruction(_real(_whole), lambda builder, x: builder.bitcast(x, _DOUBLE))
nearest = _instruction(_real(_real), lambda builder, x: _call(builder, "llvm.rint", x))
larger = _instruction(
    _real(_real, _real), lambda builder, a, b: _call(builder, "llvm.maxnum", a, b, flags=("nnan", "nsz"))
)
smaller = _instruction(
    _real(_real, _real), lambda builder, a, b: _call(builder, "llvm.minnum", a, b, flags=("nnan", "nsz"))
)


def _polynomial(coefficients: list[float]) -> Any:
    """Σ coefficients[k]·xᵏ, unrolled, with even and odd powers as two independent chains."""

    def emit(builder: Any, x: Any) -> Any:
        square = builder.fmul(x, x)
        chains = []
        for terms in (coefficients[1::2], coefficients[0::2]):
            total = _DOUBLE(terms[-1])
            for term in terms[-2::-1]:
                total = _call(builder, "llvm.fmuladd", total, square, _DOUBLE(term))
            chains.append(total)
        return _call(builder, "llvm.fmuladd", chains[0], x, chains[1])

    return _instruction(_real(_real), emit)


def _chebyshev(function: Callable[[np.ndarray], np.ndarray], terms: int) -> Any:
    """`function` on [−1, 1] as an unrolled Chebyshev series."""
    angles = np.pi * (np.arange(terms) + 0.5) / terms
    coefficients = np.cos(np.outer(np.arange(terms), angles)) @ function(np.cos(angles)) * (2 / terms)

    def emit(builder: Any, x: Any) -> Any:
        twice, last, before = builder.fadd(x, x), _DOUBLE(0.0), _DOUBLE(0.0)
        for term in coefficients[:0:-1].tolist():
            rest = builder.fsub(_DOUBLE(term), before)
            last, before = _call(builder, "llvm.fmuladd", twice, last, rest), last
        rest = builder.fsub(_DOUBLE(float(coefficients[0]) / 2), before)
        return _call(builder, "llvm.fmuladd", x, last, rest)

    return _instruction(_real(_real), emit)


@jit()
def tagged(value: float, index: int) -> float:
    """`value` with `index` in its lowest bits, so that a plain maximum also says where it was."""
    return from_bits(bits(value) & ~INDEX_MASK | index)


_two_to_the = _polynomial([math.log(2) ** k / math.factorial(k) for k in range(13)])
_LOG2_E = 1 / math.log(2)
_EXPONENT_SHIFT = 2.0**52 + 1023


@jit()
def decay(x: float) -> float:
    """exp(−x) for x ≥ 0; exactly 0 long before products of such values could turn subnormal."""
    power = -_LOG2_E * x
    whole = nearest(power)
    value = _two_to_the(power - whole) * from_bits(bits(whole + _EXPONENT_SHIFT) << 52)
    return value if x < 300.0 else 0.0


def _jinc_by_quadrature(x: np.ndarray) -> np.ndarray:
    angles = np.pi * np.arange(1, 40) / 40
    return np.cos(np.outer(x, np.cos(angles))) @ np.sin(angles) ** 2 / 20


def _hankel_term(k: int) -> float:
    product = math.prod(4 - (2 * j - 1) ** 2 for j in range(1, k + 1))
    return (-1) ** (k // 2) * product / (math.factorial(k) * 8**k)


FAR = 18.0
_jinc_series = _chebyshev(lambda t: _jinc_by_quadrature(FAR * np.sqrt((t + 1) / 2)), 24)
_hankel_even = _polynomial([_hankel_term(k) for k in range(0, 22, 2)])
_hankel_odd = _polynomial([_hankel_term(k) for k in range(1, 22, 2)])
_cos_pi = _polynomial([(-1) ** k * math.pi ** (2 * k) / math.factorial(2 * k) for k in range(10)])
_sin_pi = _polynomial([(-1) ** k * math.pi ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(10)])


@jit()
def jinc_near(x: float) -> float:
    """2·J₁(x)/x for 0 ≤ x ≤ FAR, by a Chebyshev series."""
    return _jinc_series(x * x * (2 / FAR**2) - 1.0)


@jit()
def jinc_far(x: float) -> float:
    """The same for x ≥ FAR, by Hankel's expansion."""
    inverse = 1.0 / x
    half_turns = x * (1 / math.pi) - 0.75
    whole = nearest(half_turns)
    rest = half_turns - whole
    wave = _hankel_even(inverse * inverse) * _cos_pi(rest * rest)
    wave -= _hankel_odd(inverse * inverse) * inverse * _sin_pi(rest * rest) * rest
    far = wave * inverse * math.sqrt(inverse * (8 / math.pi))
    return far if nearest(0.5 * whole) == 0.5 * whole else -far


@jit()
def add_scaled(sums: np.ndarray, factor: float, row: np.ndarray) -> None:
    whole, factors = len(sums) & -LANES, repeat(factor)
    for k in range(0, whole, LANES):
        store(sums, k, load(sums, k) + factors * load(row, k))
    for k in range(len(sums) & (LANES - 1)):
        sums[whole + k] += factor * row[whole + k]


@jit()
def dot(a: np.ndarray, b: np.ndarray) -> float:
    whole, products, rest = len(a) & -LANES, repeat(0.0), 0.0
    for k in range(0, whole, LANES):
        products = products + load(a, k) * load(b, k)
    for k in range(len(a) & (LANES - 1)):
        rest += a[whole + k] * b[whole + k]
    return total(products) + rest
