"""One SMO step in two plots. Point i is called 1 and point j is called 2; α₂ runs across both."""

from typing import TYPE_CHECKING, Literal

import numpy as np

from svmgui.figure.axes import Axis, linear_axes
from svmgui.figure.figure import Plot
from svmgui.figure.layout import inside_axes
from svmgui.figure.marks import (
    DASHED,
    Area,
    Arrow,
    Curves,
    Label,
    Mark,
    Marker,
    Markers,
    Stroke,
    rectangle,
)
from svmgui.figure.page import Frame, Rect
from svmgui.figure.points import cross
from svmgui.figure.style import Style
from svmgui.scene.numbers import number
from svmgui.scene.view import Box

if TYPE_CHECKING:
    from svmgui.svm.stepping import Step

_LARGEST_BOX = 12
"""A box more than this many times the size of the αs in it is shown by its corner."""
_CRUMB = 1e-14
"""An α below this share of C is what rounding left of 0."""
_SHORTEST_ARROW = 16.0
_FARTHEST_PEAK = 8
"""In lengths of the segment from L to H."""


def box_plot(
    step: "Step", signs: np.ndarray, upper: np.ndarray, alone: bool, cell: Rect, style: Style
) -> Plot:
    """`signs` and `upper` are those of points 1 and 2."""
    old, new = np.array([step.old_j, step.old_i]), np.array([step.clipped, step.new_i])
    reach, bounds = float(max(old.max(), new.max())), upper[::-1]
    whole = bool(np.isfinite(bounds).all()) and not _CRUMB < reach / bounds.min() < 1 / _LARGEST_BOX
    size = bounds if whole else np.full(2, 1.6 * reach or 1.0)
    room = cell.inset(36, 21, 12, 40)
    side = min(room.width, room.height)
    rect = Rect(room.left + (room.width - side) / 2, room.top + (room.height - side) / 2, side, side)
    frame = Frame(rect, Box.centred(size / 2, size * (1 + 46 / max(side - 46, 40))))
    slope = -signs[0] * signs[1]

    def on_line(alphas: np.ndarray) -> np.ndarray:
        return np.column_stack([alphas, step.old_i + slope * (alphas - step.old_j)])

    far = np.minimum(bounds, 4 * size)
    ends = on_line(np.array([step.low, min(step.high, 4 * size[0])]))
    marks: list[Mark] = [
        Area([rectangle(Box(0, far[0], 0, far[1]))], style.ink.faded(0.06), Stroke(style.muted, 1.2)),
        Curves([on_line(np.array([-1.0, 2.0]) * size[0])], Stroke(style.faint, 1.3, DASHED)),
        Curves([ends], Stroke(style.ink, 2.4)),
        Markers(ends, Marker("circle", 5, style.ink)),
    ]
    if step.low == step.high:
        marks.append(
            Label(ends[0], "L = H", style.ink, offset=(0, 14 if ends[0, 1] < size[1] / 2 else -13), bold=True)
        )
    else:
        marks.append(
            Label(
                ends[0],
                "L",
                style.ink,
                offset=(-13, 0) if slope > 0 and not step.low else (-12, -3 * slope),
                bold=True,
            )
        )
        marks.append(Label(ends[1], "H", style.ink, offset=(13, 0), bold=True))
    title = (
        "Σαy = 0 in the box"
        if whole
        else "The box’s corner"
        if np.isfinite(bounds).all()
        else "α ≥ 0, with no C"
    )
    if alone:
        stray = old + np.array([(0.5 if old[0] < size[0] / 2 else -0.5) * size[0], 0])
        balanced = on_line(stray[:1])[0]
        marks += [
            Curves([np.array([stray, balanced])], Stroke(style.accent, 1.6, (2.0, 3.0))),
            Arrow(old, old + 0.85 * (stray - old), Stroke(style.accent, 2.4)),
            Markers(stray[None], cross(style, 13)),
            Markers(old[None], _start(style)),
        ]
        title = f"Alone: Σαy = {number(signs[1] * (stray[0] - old[0]))}, not 0"
    else:
        marks += _move(old, new, frame, style)
    if whole:
        names = ("C", "C") if upper[0] == upper[1] else ("C₂", "C₁")
        ticks = [((0.0, "0"), (float(bound), name)) for bound, name in zip(bounds, names, strict=True)]
    else:
        mark = float(f"{0.8 * size[0]:.1g}")
        ticks = [((0.0, "0"), (mark, text)) for text in (number(mark), "")]
    return Plot(frame, marks, (Axis("α₂", ticks[0]), Axis("α₁", ticks[1])), title)


def parabola_plot(step: "Step", upper: float, cell: Rect, style: Style) -> Plot:
    """The dual's gain along the line. `upper` is point 2's bound, which is infinite for a hard margin."""

    def curve(alphas: np.ndarray) -> np.ndarray:
        moves = alphas - step.old_j
        return np.column_stack([alphas, moves * (step.slope - step.curvature * moves / 2)])

    left, right = _parabola_span(step, upper)
    whole = curve(np.linspace(left, right, 80))
    allowed = curve(np.linspace(max(step.low, left), min(step.high, right), 60))
    old, new = curve(np.array([step.old_j, step.clipped]))
    top = max(float(whole[:, 1].max()), 0.0)
    depth = top or max(-float(whole[:, 1].min()), 0.0) or 1.0
    box = Box(left, right, -0.45 * depth if top else -depth, top + 0.5 * depth)
    frame = Frame(inside_axes(cell, titled=True), box)
    marks: list[Mark] = [
        Area([rectangle(Box(allowed[0, 0], allowed[-1, 0], box.bottom, box.top))], style.ink.faded(0.06)),
        Curves([whole], Stroke(style.faint, 1.5, DASHED)),
        Curves([allowed], Stroke(style.ink, 2.4)),
    ]
    for end, name, side in ((step.low, "L", -8), (step.high, "H", 9)):
        if left < end < right:
            marks.append(Curves([np.array([(end, box.bottom), (end, box.top)])], Stroke(style.muted, 1.2)))
            marks.append(Label((end, box.top), name, style.ink, offset=(side, 11), bold=True))
    if step.low <= left:
        marks.append(Label((left, box.top), "← L", style.muted, 12, "left", (5, 11)))
    if step.high >= right and np.isfinite(upper):
        marks.append(Label((right, box.top), "H →", style.muted, 12, "right", (-5, 11)))
    stopped = abs(step.unclipped - step.clipped) > 1e-6 * (right - left)
    if stopped and left < step.unclipped < right:
        peak = curve(np.array([step.unclipped]))
        marks += [Markers(peak, Marker("diamond", 9, style.paper, Stroke(style.ink, 1.5)))]
        marks.append(_name(peak[0], "unclipped", -14, frame, style))
    elif stopped and np.isfinite(step.unclipped):
        far = number(step.unclipped, 2)
        text = f"unclipped: {far} →" if step.unclipped > right else f"← unclipped: {far}"
        marks.append(_name(np.array([box.centre[0], box.bottom]), text, -12, frame, style))
    marks += [Markers(old[None], _start(style)), Markers(new[None], _end(style))]
    marks.append(_name(new, "clipped" if stopped else "best", 17 if stopped else -15, frame, style, True))
    across, up = linear_axes(frame, "α₂", "gain in the dual")
    if frame.rect.width < 200 and max(len(text) for _, text in across.ticks) > 4:
        across = Axis(across.label, across.ticks[::2])
    return Plot(frame, marks, (across, up))


def _parabola_span(step: "Step", upper: float) -> tuple[float, float]:
    """Holds the move and the peak, and L and H too unless the move would then be too small to see."""
    length = step.high - step.low or (upper if np.isfinite(upper) else 1.0)
    stride = abs(step.unclipped - step.old_j)
    if stride > _FARTHEST_PEAK * length:
        return step.low - 0.4 * length, step.low + 1.4 * length
    stride = max(stride, 1e-9 * step.old_j) or min(length, max(step.old_j, 1.0))
    onwards = stride if step.slope >= 0 else -stride
    shown = [step.unclipped - onwards, step.unclipped + 0.4 * onwards]
    shown += [end for end in (step.low, step.high) if abs(end - step.unclipped) < 3 * stride]
    pad = 0.16 * (max(shown) - min(shown))
    return min(shown) - pad, max(shown) + pad


def _name(at: np.ndarray, text: str, drop: float, frame: Frame, style: Style, chosen: bool = False) -> Label:
    share = (at[0] - frame.box.left) / frame.box.size[0]
    align: Literal["left", "centre", "right"] = (
        "left" if share < 0.2 else "right" if share > 0.8 else "centre"
    )
    colour = style.accent if chosen else style.ink
    return Label(at, text, colour, 12, align, (0, drop), chosen, style.paper.faded(0.7))


def _move(old: np.ndarray, new: np.ndarray, frame: Frame, style: Style) -> list[Mark]:
    length = float(np.hypot(*((new - old) * frame.scale)))
    arrow = (
        [Arrow(old, new - (new - old) * 6 / length, Stroke(style.accent, 2.6))]
        if length > _SHORTEST_ARROW
        else []
    )
    return [*arrow, Markers(old[None], _start(style)), Markers(new[None], _end(style))]


def _start(style: Style) -> Marker:
    return Marker("circle", 10, style.paper, Stroke(style.accent, 2.0))


def _end(style: Style) -> Marker:
    return Marker("circle", 10, style.accent)
