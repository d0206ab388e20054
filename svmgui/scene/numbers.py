"""Numbers as people read them."""

import math

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """`digits` significant figures, a true minus sign, and powers of ten only at the extremes."""
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value and not 1e-4 <= abs(value) < 1e7:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{float(mantissa):.{digits}g}×{power_of_ten(int(exponent))}".removeprefix("1×").replace(
            "-", "−"
        )
    rounded = float(f"{value:.{digits}g}") + 0.0
    return f"{rounded:,.15g}".replace(",", "," if abs(rounded) >= 1e4 else "").replace("-", "−")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def term(value: float, digits: int = 3) -> str:
    """A number as a later term of a sum: "+ 2" or "− 2"."""
    return f"{'−' if value < 0 else '+'} {number(abs(value), digits)}"


def percent(share: float) -> str:
    """Never rounds up to 100% or down to 0%, which would be a different claim."""
    shown = min(max(share, 0.001), 0.999) if 0 < share < 1 else share
    return f"{100 * shown:.1f}".removesuffix(".0") + "%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")
