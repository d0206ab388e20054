"""Sub-gradient descent on the primal, beside SMO's answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from svmgui.analysis.descent import Descent, descending
from svmgui.analysis.fit import Fit
from svmgui.explain.obstacles import needs_linear_kernel, needs_soft_margin, needs_two_classes
from svmgui.explain.progress_plot import optimum_stroke, progress_plot
from svmgui.explain.transport import Playback, Replay, position
from svmgui.explain.view import Subject
from svmgui.figure.axes import linear_axes
from svmgui.figure.figure import Figure, Plot
from svmgui.figure.layout import Layout, inside_axes
from svmgui.figure.level_lines import level_lines
from svmgui.figure.marks import DOTTED, Arrow, Curves, Key, Label, Mark, Marker, Markers, Stroke
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.picture import Overlay
from svmgui.figure.points import marker_size
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.scene.controls import Control, Notice, Range, Row, Slider, Toggle
from svmgui.scene.numbers import counted, number, percent
from svmgui.scene.projection import is_principal, positions
from svmgui.scene.rows import scaled_features
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box

_RATES = Range(0.01, 100, log=True, notches=80, least=1e-12, most=1e6)
_ARROW_LENGTH = 34.0


@dataclass(frozen=True)
class DescentOptions(Playback):
    speed: float = 10.0
    rate: float = 1.0
    shrinking: bool = True
    """Whether step t is shortened by √t."""


DescentSubject = Subject[DescentOptions, Descent]


class DescentView(Replay[DescentOptions, Descent]):
    name, title, order = "descent", "Sub-gradient descent", 3
    defaults = DescentOptions()

    def obstacle(self, scene: Scene) -> Notice | None:
        return needs_two_classes(scene) or needs_linear_kernel(scene) or needs_soft_margin(scene)

    def inputs(self, scene: Scene) -> object:
        options = self.options(scene)
        return scene.problem, options.rate, options.shrinking

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Descent | None]:
        machine, options = fit.model.machines[0], self.options(scene)
        features, rate = scaled_features(scene, fit.rows), _RATES.admit(options.rate)
        return descending(features, machine.signs, machine.upper, rate, options.shrinking)

    def caption(self, subject: DescentSubject) -> str:
        if subject.study.diverged:
            return "Each step overshoots more than the last: lower the rate, or scale the data."
        return "At each step w shrinks a little, and every point short of its margin pulls on it."

    def formula(self, subject: DescentSubject) -> str:
        stride = r"(1+nC)\sqrt{t}" if subject.options.shrinking else "1+nC"
        return (
            rf"w\leftarrow w-\frac{{\eta}}{{{stride}}}\left(w-C\,\Sigma_{{y_i f(x_i)\lt 1}}\,y_i x_i\right)"
        )

    def extras(self, subject: DescentSubject) -> Sequence[Control]:
        options = subject.options
        rate = Slider("rate", "Rate η", options.rate, _RATES, self.setter("rate"), help="The learning rate.")
        shrinking = Toggle("shrinking", "Shrink steps", options.shrinking, self.setter("shrinking"))
        return [Row("learning", "", [rate, shrinking])]

    def figure(self, subject: DescentSubject, page: Page) -> Figure:
        descent, style, optimum = subject.study, page.style, subject.fit.model.objective
        now, stroke = position(subject.options, descent), Stroke(style.accent, 2.2)
        keys = [
            Key(f"descent {number(descent.objective[now], 4)}", stroke),
            Key(f"SMO {number(optimum, 4)}", optimum_stroke(style)),
        ]
        layout = Layout(page, keys)
        first, second = layout.cells(1, 1)
        seek = partial(self.seek, descent)
        progress = progress_plot([(descent.objective, stroke)], optimum, now, seek, first, style)
        title = _excess(float(descent.objective[now]), optimum)
        return layout.figure(replace(progress, title=title), _path_plot(subject, second, style))

    def overlay(self, subject: DescentSubject, page: Page) -> Overlay:
        scene, style, line = subject.scene, page.style, _line(subject)
        stroke = Stroke(style.accent, 3.0, (10.0, 4.0) if style.greyscale else ())

        def sketch(frame: Frame) -> Sketch:
            pulling = positions(scene)[subject.fit.rows[_pulling(subject)]]
            marks: list[Mark] = [Markers(pulling, _halo(style, marker_size(len(scene.data))))]
            marks.append(Curves(level_lines(scene, line, frame, -1, 1), Stroke(style.accent, 1.4, DOTTED)))
            return Sketch(under=[*marks, Curves(level_lines(scene, line, frame, 0), stroke)])

        return Overlay(sketch, [Key("descent", stroke), Key("pulling", _halo(style, 7))])


def _line(subject: DescentSubject) -> np.ndarray:
    return subject.study.lines[position(subject.options, subject.study)]


def _pulling(subject: DescentSubject) -> np.ndarray:
    line, features = _line(subject), scaled_features(subject.scene, subject.fit.rows)
    return subject.fit.model.machines[0].signs * (features @ line[:-1] + line[-1]) < 1


def _halo(style: Style, size: float) -> Marker:
    return Marker("circle", 2.1 * size, style.accent.faded(0.22))


def _excess(objective: float, optimum: float) -> str:
    if objective < 2 * optimum:
        return f"{percent(max(objective / optimum - 1, 0))} above SMO’s"
    return f"{number(objective / optimum if optimum > 0 else np.inf, 2)} times SMO’s"


def _path_plot(subject: DescentSubject, cell: Rect, style: Style) -> Plot:
    """The way that two components of w take, and the pull of a picked point on them."""
    scene, machine = subject.scene, subject.fit.model.machines[0]
    assert machine.weights is not None
    shown = [0, 1] if is_principal(scene) else [scene.features.index(column) for column in (scene.x, scene.y)]
    path, goal = subject.study.lines[:, shown], machine.weights[shown]
    now, pulling = position(subject.options, subject.study), _pulling(subject)
    seen = path[: now + 2] if subject.study.diverged else path
    frame = Frame.showing(inside_axes(cell, titled=True), Box.around(np.vstack([seen, goal]), 0.3), 1.0)
    marks: list[Mark] = [
        Curves([path[now:]], Stroke(style.accent.faded(0.25), 1.0)),
        Curves([path[: now + 1]], Stroke(style.accent, 1.6)),
        Markers(goal[None], Marker("star", 13, style.ink)),
        Label(goal, "SMO", style.ink, 12, offset=(0, -15), backing=style.paper.faded(0.7)),
        Markers(path[[now]], Marker("circle", 9, style.accent, Stroke(style.paper))),
    ]
    title = f"{counted(int(pulling.sum()), 'point')} pulling"
    for index in np.flatnonzero(np.isin(subject.fit.rows, scene.picked[:1])):
        row = subject.fit.rows[index]
        title = "The picked point pulls" if pulling[index] else "The picked point rests"
        pull = machine.signs[index] * scaled_features(scene, np.array([row]))[0, shown]
        if pulling[index] and pull.any():
            tip = path[now] + pull * _ARROW_LENGTH / np.hypot(*(pull * frame.scale))
            colour = style.ink if style.greyscale else style.class_colour(scene.data.labels[row])
            marks.append(Arrow(path[now], tip, Stroke(colour, 2.2)))
    names = [f"w for {scene.data.names[scene.features[feature]]}" for feature in shown]
    return Plot(frame, marks, linear_axes(frame, *names), title)


VIEW = DescentView()
