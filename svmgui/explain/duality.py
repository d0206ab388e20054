"""Duality and the KKT conditions, over the steps of SMO."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from svmgui.analysis.smo_run import Run, violators
from svmgui.explain.linking import linked_points
from svmgui.explain.progress_plot import progress_plot
from svmgui.explain.smo_replay import SmoReplay, keys_so_far, limits, run_places, sketch_so_far
from svmgui.explain.transport import END, Playback, position
from svmgui.explain.view import Subject
from svmgui.figure.axes import Axis, linear_axes
from svmgui.figure.figure import Figure, Plot
from svmgui.figure.layout import Layout, inside_axes
from svmgui.figure.marks import Curves, Key, Label, Mark, Marker, Markers, Stroke
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.picture import Overlay
from svmgui.figure.points import marker_size
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.scene.controls import Control, Note
from svmgui.scene.numbers import counted, number, term
from svmgui.scene.rows import scaled_features
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box
from svmgui.svm.model import Machine

_MOST_COMPONENTS = 3
_ROOM_FOR_WORDS = 170
_WIDEST_PLAIN_AXIS = 1e4
"""Up to this span, ticks have no common factor, so one can be added at the margin."""
_LOWEST_SHARE = 0.1
"""When no α reaches this share of C, the plot leaves C out."""


@dataclass(frozen=True)
class DualityOptions(Playback):
    step: float = END
    speed: float = 5.0


DualitySubject = Subject[DualityOptions, Run]


class DualityView(SmoReplay[DualityOptions]):
    name, title, order = "duality", "Duality and KKT", 2
    defaults = DualityOptions()

    def hides_model(self, scene: Scene) -> bool:
        """At the end the canvas shows the fit itself, which a drag need not wait for a long run to reach."""
        return self.options(scene).step >= 0

    def caption(self, subject: DualitySubject) -> str:
        return (
            "The dual rises to meet the primal, and the gap closes just when every point is on the KKT step."
        )

    def formula(self, subject: DualitySubject) -> str:
        point = "x_{}" if subject.scene.settings.kernel == "linear" else r"\varphi(x_{})"
        return rf"w=\Sigma_i\,\alpha_i y_i {point.format('i')},\quad b=y_s-w\cdot {point.format('s')}"

    def extras(self, subject: DualitySubject) -> Sequence[Control]:
        machine = subject.study.machine(position(subject.options, subject.study))
        return [Note("recovery", f"{_weights_text(subject, machine)}\n{_bias_text(machine)}", quiet=False)]

    def figure(self, subject: DualitySubject, page: Page) -> Figure:
        run, style = subject.study, page.style
        now = position(subject.options, run)
        primal = Stroke(style.ink, 2.0)
        dual = Stroke(style.muted, 2.4, (5.0, 3.0)) if style.greyscale else Stroke(style.class_colour(2), 2.4)
        keys = [
            Key(f"primal {number(run.primal[now], 4)}", primal),
            Key(f"dual {number(run.dual[now], 4)}", dual),
        ]
        layout = Layout(page, keys)
        first, second = layout.cells(1, 1.25)
        optimum = run.dual[-1] if run.converged else np.nan
        traces = [(run.primal, primal), (run.dual, dual)]
        progress = progress_plot(traces, optimum, now, partial(self.seek, run), first, style)
        gap = f"Gap {number(max(run.primal[now] - run.dual[now], 0), 2)}"
        kkt = _kkt_plot(subject, run.machine(now), second, style)
        return layout.figure(replace(progress, title=gap), replace(kkt, stamps=limits(subject)))

    def overlay(self, subject: DualitySubject, page: Page) -> Overlay | None:
        if not self.hides_model(subject.scene):
            return None

        def sketch(frame: Frame) -> Sketch:
            marks = sketch_so_far(subject, frame, page)
            breaking = violators(subject.study.machine(position(subject.options, subject.study)))
            halo = _violator(page.style, marker_size(len(subject.scene.data)))
            marks.under.append(Markers(run_places(subject)[breaking], halo))
            return marks

        return Overlay(sketch, [*keys_so_far(subject, page.style), Key("violator", _violator(page.style, 7))])


def _violator(style: Style, size: float) -> Marker:
    return Marker(
        "circle", 2.1 * size, style.ink.faded(0.3) if style.greyscale else style.class_colour(4).faded(0.7)
    )


def _kkt_plot(subject: DualitySubject, machine: Machine, cell: Rect, style: Style) -> Plot:
    run, margins, upper = subject.study, machine.signs * machine.values, machine.upper
    highest = max(float(machine.alpha.max()), float(run.alpha(run.length).max()))
    capped = highest >= _LOWEST_SHARE * upper.min()
    heights, top = (machine.alpha / upper, 1.0) if capped else (machine.alpha, highest or 1.0)
    left, right = min(float(margins.min()), -0.6), max(float(margins.max()), 2.6)
    pad, rect = 0.06 * (right - left), inside_axes(cell, titled=True).inset(left=-6 * capped)
    headroom = top * 26 / max(rect.height - 52, 26)
    frame = Frame(rect, Box(left - pad, right + pad, -headroom, top + headroom))
    box, spots, breaking = frame.box, np.column_stack([margins, heights]), violators(machine)
    path = [(box.left, top), (1, top)] if capped else [(1, box.top)]
    marks: list[Mark] = [
        Curves([np.array([*path, (1, 0), (box.right, 0)])], Stroke(style.ink.faded(0.16), 8.0)),
        Markers(spots[breaking], _violator(style, 0.8 * marker_size(len(spots)))),
    ]
    points, grip = linked_points(subject.scene, run.rows, spots, style)
    wide, hard = bool(rect.width > 260), subject.scene.settings.hard_margin
    free = ("α > 0" if hard else "0 < α < C") + ": on the margin" * bool(
        (box.right - 1) * frame.scale[0] > _ROOM_FOR_WORDS
    )
    marks += [
        *points,
        Label(
            (box.right, 0), "α = 0" + ": on or outside the margin" * wide, style.muted, 12, "right", (-6, 16)
        ),
        Label((1, top / 2), free, style.muted, 12, "left", (10, 0)),
    ]
    across, up = linear_axes(frame, "y·f(x)", "α")
    if box.size[0] < _WIDEST_PLAIN_AXIS:
        clear = [tick for tick in across.ticks if abs(tick[0] - 1) * frame.scale[0] > 14]
        across = Axis(across.label, tuple(sorted([*clear, (1.0, "1")])))
    if capped:
        marks.append(
            Label(
                (box.left, top),
                "α = C" + ": on or inside the margin" * wide,
                style.muted,
                12,
                "left",
                (6, -16),
            )
        )
        up = Axis("α", ((0.0, "0"), (1.0, "C")))
    title = counted(int(breaking.sum()), "violator") if breaking.any() else "No violators"
    return Plot(frame, marks, (across, up), title, grips=[grip])


def _weights_text(subject: DualitySubject, machine: Machine) -> str:
    support = np.flatnonzero(machine.alpha)
    if not len(support):
        return "w = 0, since every α is 0"
    largest = support[np.argsort(-machine.alpha[support], kind="stable")]
    rows, weights = subject.study.rows, machine.weights
    lead = next((index for index in largest if rows[index] in subject.scene.picked[:1]), largest[0])
    start, rest = number(machine.coef[lead]), f"+ {len(support) - 1:,} more"
    if weights is None or len(weights) > _MOST_COMPONENTS:
        point = "φ(x)" if weights is None else "x"
        return f"w = {start}·{point} {rest} like it, so ‖w‖ = {number(machine.norm)}"
    point = _vector(scaled_features(subject.scene, rows[[lead]])[0], 2)
    units = "" if subject.scene.scaling.method == "none" else ", scaled"
    return f"w = {start}·{point} {rest} = {_vector(weights, 3)}{units}"


def _bias_text(machine: Machine) -> str:
    free, bias = machine.free, round(machine.bias, 9)
    if not free.any():
        return f"b = {number(bias)}, midway between its limits: no α is free"
    label = float(machine.signs[free].mean())
    count = counted(int(free.sum()), "free point")
    return f"b = {number(label)} {term(bias - label)} = {number(bias)}, averaged over {count}"


def _vector(values: np.ndarray, digits: int) -> str:
    return f"({', '.join(number(value, digits) for value in values)})"


VIEW = DualityView()
