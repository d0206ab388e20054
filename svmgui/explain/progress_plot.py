"""Objectives against the steps of a run. Both axes are logarithmic, since the first steps do the most."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from svmgui.figure.axes import Axis, linear_axis, log_axis
from svmgui.figure.figure import Grip, Plot
from svmgui.figure.layout import inside_axes
from svmgui.figure.marks import DOTTED, Curves, Mark, Marker, Markers, Stroke
from svmgui.figure.page import Frame, Rect
from svmgui.figure.style import Style
from svmgui.scene.numbers import number
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box

_MOST_VERTICES = 400


def progress_plot(
    traces: Sequence[tuple[np.ndarray, Stroke]],
    optimum: float,
    now: int,
    seek: Callable[[Scene, int], Scene],
    cell: Rect,
    style: Style,
) -> Plot:
    """Each trace is faint beyond `now`, and a click in the plot goes to that step."""
    length = len(traces[0][0]) - 1
    values = np.concatenate([[optimum], *(trace for trace, _ in traces)])
    levels = np.log10(values[np.isfinite(values) & (values > 0)])
    low, high = (float(levels.min()), float(levels.max())) if len(levels) else (0.0, 0.0)
    pad, width = max(0.08 * (high - low), 0.03), math.log10(1 + max(length, 1))
    box = Box(-0.04 * width, 1.04 * width, low - pad, high + pad)
    frame = Frame(inside_axes(cell, titled=True), box)

    def spots(trace: np.ndarray, steps: np.ndarray) -> np.ndarray:
        heights = np.log10(trace[steps].clip(10.0 ** (low - pad), 10.0 ** (high + 2 * pad)))
        return np.column_stack([np.log10(1 + steps), heights])

    steps = np.union1d(np.geomspace(1, length + 1, _MOST_VERTICES).round().astype(int) - 1, [now])
    here = math.log10(1 + now)
    marks: list[Mark] = [Curves([np.array([(here, box.bottom), (here, box.top)])], Stroke(style.faint))]
    if optimum > 0:
        level = math.log10(optimum)
        marks.append(Curves([np.array([(box.left, level), (box.right, level)])], optimum_stroke(style)))
    for trace, stroke in traces:
        marks += [
            Curves([spots(trace, steps[steps >= now])], Stroke(stroke.colour.faded(0.3), 1.2, stroke.dash)),
            Curves([spots(trace, steps[steps <= now])], stroke),
            Markers(spots(trace, np.array([now])), Marker("circle", 8, stroke.colour)),
        ]
    counts = [0] + [10**power for power in range(0 if length < 10 else 1, 6) if 10**power <= length]
    across = Axis("step", tuple((math.log10(1 + count), f"{count:,}") for count in counts))
    grip = Grip(None, lambda scene, pointer: seek(scene, round(10 ** min(pointer.at[0], box.right) - 1)))
    return Plot(frame, marks, (across, _level_axis(box, frame.rect.height)), grips=[grip])


def optimum_stroke(style: Style) -> Stroke:
    return Stroke(style.muted, 1.3, DOTTED)


def _level_axis(box: Box, height: float) -> Axis:
    axis = log_axis("objective", box.bottom, box.top, height / 28)
    if len(axis.ticks) > 1:
        return axis
    ticks = linear_axis("", 10**box.bottom, 10**box.top, 4).ticks
    return Axis(axis.label, tuple((math.log10(level), number(level)) for level, _ in ticks))
