"""The hinge among other losses, the two terms of the objective, and logistic regression for comparison."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.losses import LOSSES, logistic_pull, logistic_regression
from svmgui.explain.linking import linked_points, sample_stamps, sampled
from svmgui.explain.obstacles import needs_soft_margin, needs_two_classes
from svmgui.explain.view import ExplainView, Subject
from svmgui.figure.axes import linear_axes
from svmgui.figure.figure import Figure, Plot
from svmgui.figure.layout import Layout, inside_axes
from svmgui.figure.level_lines import level_lines
from svmgui.figure.marks import DOTTED, Area, Curves, Key, Label, Mark, Stroke, rectangle
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.picture import Overlay
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.scene.controls import Button, Choice, Control, Note, Notice, Row, Toggle
from svmgui.scene.edits import configure
from svmgui.scene.numbers import number
from svmgui.scene.rows import scaled_features
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box
from svmgui.svm.model import Machine

_MOST_POINTS = 1500
_MOST_FEATURES = 300
_BARS_HEIGHT = 46.0


@dataclass(frozen=True)
class LossOptions:
    curve: Literal["hinge", "squared hinge", "logistic", "0-1"] = "hinge"
    """The one that the points sit on."""
    logistic: bool = True
    """Whether to draw logistic regression's boundary."""


@dataclass(frozen=True, eq=False)
class Rival:
    line: np.ndarray | None
    """Logistic regression's (w, b), where it applies."""


LossSubject = Subject[LossOptions, Rival]


class LossView(ExplainView[LossOptions, Rival]):
    name, title, order = "loss", "Loss", 6
    defaults = LossOptions()

    def obstacle(self, scene: Scene) -> Notice | None:
        return needs_two_classes(scene) or needs_soft_margin(scene)

    def inputs(self, scene: Scene) -> object:
        return scene.problem

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Rival | None]:
        if scene.settings.kernel != "linear" or len(scene.features) > _MOST_FEATURES:
            yield Rival(None)
            return
        machine = fit.model.machines[0]
        for line in logistic_regression(scaled_features(scene, fit.rows), machine.signs, machine.upper):
            yield None if line is None else Rival(line)

    def caption(self, subject: LossSubject) -> str:
        return "Past the margin the hinge is flat and a point has no say; the logistic loss never lets go."

    def formula(self, subject: LossSubject) -> str:
        return r"\frac{1}{2}\|w\|^2+C\,\Sigma_i\,\xi_i,\quad\xi_i=\max(0,\,1-y_i f(x_i))"

    def controls(self, subject: LossSubject) -> Sequence[Control]:
        options = subject.options
        titles = [(name, f"Points on: {name}") for name in LOSSES]
        curve = Choice("curve", "Points on", options.curve, titles, self.setter("curve"), undoable=False)
        if subject.scene.settings.kernel != "linear":
            switch = Button("linear", "Switch to linear", partial(configure, kernel="linear"))
            note = Note("pull", "Logistic regression is drawn with the linear kernel only.")
            return [Row("losses", "", [curve, switch]), note]
        if subject.study.line is None:
            return [
                curve,
                Note("pull", f"Logistic regression is fitted to at most {_MOST_FEATURES} features."),
            ]
        shown = Toggle(
            "logistic", "Logistic regression", options.logistic, self.setter("logistic"), undoable=False
        )
        return [Row("losses", "", [curve, shown]), Note("pull", _pulls(subject, subject.study.line))]

    def figure(self, subject: LossSubject, page: Page) -> Figure:
        strokes = _strokes(page.style)
        layout = Layout(page, [Key(name, stroke) for name, stroke in strokes.items()])
        cell = layout.body.inset(bottom=_BARS_HEIGHT)
        below = layout.body._replace(top=cell.bottom, height=_BARS_HEIGHT)
        bars = _bars(subject.fit.model.machines[0], below, page.style)
        return layout.figure(_curves(subject, inside_axes(cell).inset(left=-12), page.style), bars)

    def overlay(self, subject: LossSubject, page: Page) -> Overlay | None:
        line, plain = subject.study.line, _strokes(page.style)["logistic"]
        if line is None or not subject.options.logistic:
            return None
        stroke = Stroke(plain.colour, 3.0, plain.dash)
        return Overlay(
            lambda frame: Sketch(under=[Curves(level_lines(subject.scene, line, frame, 0), stroke)]),
            [Key("logistic regression", stroke)],
        )


def _strokes(style: Style) -> dict[str, Stroke]:
    squared, logistic = (style.muted if style.greyscale else style.class_colour(code) for code in (3, 2))
    return {
        "hinge": Stroke(style.ink, 2.4),
        "squared hinge": Stroke(squared, 2.0, (5.0, 3.0)),
        "logistic": Stroke(logistic, 2.2, (12.0, 4.0) if style.greyscale else ()),
        "0-1": Stroke(style.muted, 1.8, DOTTED),
    }


def _pulls(subject: LossSubject, line: np.ndarray) -> str:
    """Both models have w = Σαyx, so a point's α is its say in each."""
    fit, machine = subject.fit, subject.fit.model.machines[0]
    picked = np.flatnonzero(np.isin(fit.rows, subject.scene.picked[:1]))
    if not len(picked):
        return "Pick a training point to see its weight in each model."
    margin = machine.signs[picked] * (scaled_features(subject.scene, fit.rows[picked]) @ line[:-1] + line[-1])
    ours, theirs = machine.alpha[picked][0], (machine.upper[picked] * logistic_pull(margin))[0]
    return f"Its weight α: {number(ours)} in the SVM, {number(theirs, 2)} in logistic regression."


def _curves(subject: LossSubject, rect: Rect, style: Style) -> Plot:
    scene, fit, machine = subject.scene, subject.fit, subject.fit.model.machines[0]
    rows = sampled(scene, fit.rows, _MOST_POINTS)
    margins = (machine.signs * machine.values)[np.searchsorted(fit.rows, rows)]
    spots = np.column_stack([margins, LOSSES[subject.options.curve](margins)])
    left, right = min(float(margins.min()), -1.5), max(float(margins.max()), 3.0)
    pad, top = 0.04 * (right - left), 1.08 * max(float(spots[:, 1].max()), 1 - left)
    box = Box(left - pad, right + pad, -top * 14 / max(rect.height, 40), top)
    xs = np.union1d(np.linspace(box.left, box.right, 90), [*np.linspace(-1.5, 3, 46), 0, 1e-12, 1])
    marks: list[Mark] = [Area([rectangle(Box(box.left, 1, box.bottom, top))], style.ink.faded(0.045))]
    marks += [
        Curves([np.column_stack([xs, LOSSES[name](xs).clip(max=3 * top)])], stroke)
        for name, stroke in reversed(_strokes(style).items())
    ]
    marks.append(
        Label(
            (1, top), "past the margin", style.muted, 12, "left", (6, 12 + 22 * (len(rows) < len(fit.rows)))
        )
    )
    points, grip = linked_points(scene, rows, spots, style)
    frame, stamps = Frame(rect, box), sample_stamps(len(rows), len(fit.rows))
    return Plot(frame, [*marks, *points], linear_axes(frame, "y·f(x)", "loss"), stamps=stamps, grips=[grip])


def _bars(machine: Machine, rect: Rect, style: Style) -> Plot:
    """In page units across, so that the names and the numbers keep their room."""
    energy = (
        machine.solution.squared_norm / machine.solution.margin**2 / 2 if machine.constant is None else 0.0
    )
    terms = {"½‖w‖²": energy, "CΣξ": float(machine.upper @ machine.slack)}
    start, room, largest = 46.0, max(rect.width - 125, 10), max(terms.values()) or 1.0
    marks: list[Mark] = []
    for middle, (name, value) in zip((1.5, 0.5), terms.items(), strict=True):
        end = start + room * max(value, 0) / largest
        marks += [
            Area([rectangle(Box(start, end + 1, middle - 0.33, middle + 0.33))], style.muted),
            Label((start - 6, middle), name, style.ink, align="right"),
            Label((end + 7, middle), number(value), style.ink, align="left"),
        ]
    return Plot(Frame(rect, Box(0, rect.width, 0, 2)), marks)


VIEW = LossView()
