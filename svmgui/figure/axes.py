"""Axes and their ticks."""

import math
from dataclasses import dataclass

from svmgui.figure.page import Frame
from svmgui.scene.numbers import number, power_of_ten

_LONGEST_TICK = 6


@dataclass(frozen=True)
class Axis:
    label: str = ""
    ticks: tuple[tuple[float, str], ...] = ()
    """(position, text) pairs."""
    extra_room: float = 0.0
    """Width that the plot has set aside for ticks that are words, on the upright axis."""


def linear_axes(frame: Frame, x_label: str, y_label: str) -> tuple[Axis, Axis]:
    box, rect = frame.box, frame.rect
    return (
        linear_axis(x_label, box.left, box.right, rect.width / 65),
        linear_axis(y_label, box.bottom, box.top, rect.height / 48),
    )


def linear_axis(label: str, low: float, high: float, about: float) -> Axis:
    """At most `about` round ticks. An offset or a factor that would make them long moves to the label."""
    rough = (high - low) / max(about, 3)
    power = math.floor(math.log10(rough))
    step = next(multiple for multiple in (1, 2, 5, 10) if multiple * 10.0**power >= rough) * 10.0**power
    power = math.floor(math.log10(step) + 1e-9)
    values = [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]

    def written(offset: float, exponent: int) -> list[str]:
        decimals = max(0, exponent - power)
        return [f"{(value - offset) / 10.0**exponent:z.{decimals}f}".replace("-", "−") for value in values]

    def too_long(texts: list[str]) -> bool:
        return any(len(text) > _LONGEST_TICK for text in texts)

    offset, exponent = 0.0, 0
    if too_long(written(0, 0)) and max(abs(low), abs(high)) > 1000 * step:
        coarse = 10.0 ** (power + 2)
        offset = round((low + high) / 2 / coarse) * coarse
        shift = (
            f"{abs(offset):,.{max(0, -power - 2)}f}" if 1e-6 < abs(offset) < 1e15 else number(abs(offset), 12)
        )
        label = f"{label} {'−' if offset > 0 else '+'} {shift}"
    if too_long(written(offset, 0)):
        exponent = 3 * math.floor((power + 1) / 3)
        label = f"{label}  (×{number(10.0**exponent)})"
    return Axis(label, tuple(zip(values, written(offset, exponent), strict=True)))


def log_axis(label: str, low: float, high: float, about: float) -> Axis:
    """For positions that are base-10 logarithms."""
    step = max(1, math.ceil((high - low) / max(about, 2)))
    powers = range(math.ceil(low / step - 1e-9) * step, math.floor(high + 1e-9) + 1, step)
    return Axis(
        label,
        tuple(
            (float(power), number(10.0**power) if abs(power) < 4 else power_of_ten(power)) for power in powers
        ),
    )
