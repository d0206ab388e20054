"""The regularisation path: α, the margin, the support vectors and the error against log C."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.ladders import problem_without
from svmgui.analysis.path import Path, margin_width, tracing
from svmgui.analysis.refits import error_of, paced, strata
from svmgui.explain.linking import sample_stamps
from svmgui.explain.obstacles import needs_task
from svmgui.explain.tuning import HOLD_OUT, SOFTEN, error_text, needs_points
from svmgui.explain.view import ExplainView, NoOptions, Subject
from svmgui.figure.axes import Axis, linear_axis, log_axis
from svmgui.figure.figure import Figure, Grip, Plot, Pointer
from svmgui.figure.layout import LINE_HEIGHT, Layout
from svmgui.figure.marks import DASHED, DOTTED, Curves, Key, Mark, Stroke
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.style import Style
from svmgui.scene.controls import Control, Notice
from svmgui.scene.edits import configure
from svmgui.scene.numbers import number
from svmgui.scene.rows import held_out_rows, targets
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box

_MOST_TRACES = 300
_MOST_PICKED = 12
_TICK_ROOM = 44.0
_AXIS_ROOM = 36.0

PathSubject = Subject[NoOptions, Path]


class PathView(ExplainView[NoOptions, Path]):
    name, title, order = "path", "Regularisation path", 7
    defaults = NoOptions()
    slow = True
    needs_model = False

    def obstacle(self, scene: Scene) -> Notice | None:
        if scene.settings.has_hard_margin:
            return Notice("A hard margin has no C to vary.", SOFTEN)
        wrong_task = None if scene.kind == "regression" else needs_task(scene, "c-svc")
        return wrong_task or needs_points(scene, 2)

    def inputs(self, scene: Scene) -> object:
        return problem_without(scene, ["C"])

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Path | None]:
        return paced(tracing(scene))

    def caption(self, subject: PathSubject) -> str:
        if subject.scene.kind == "regression":
            return "As C rises, the curve bends more to meet the points; drag across a plot to move C."
        return "As C rises, the margin narrows and points drop out of it; drag across a plot to move C."

    def formula(self, subject: PathSubject) -> str:
        return r"\min\ \tfrac{1}{2}{\Vert w\Vert}^{2}+C\,{\textstyle\sum_i}\,\xi_i\qquad 0\le\alpha_i\le C"

    def controls(self, subject: PathSubject) -> Sequence[Control]:
        return [] if len(held_out_rows(subject.scene)) else [HOLD_OUT]

    def frame_name(self, subject: PathSubject, frame: Scene) -> str:
        return f"C = {number(frame.settings.C)}"

    def frames(self, subject: PathSubject) -> Sequence[Scene]:
        return [_at(subject.scene, power) for power in subject.study.log_c.tolist()]

    def figure(self, subject: PathSubject, page: Page) -> Figure:
        scene, path, style = subject.scene, subject.study, page.style
        cursor = Stroke(style.accent, 1.8, DOTTED if style.greyscale else ())
        keys = [Key(f"C = {number(scene.settings.C)}", cursor)]
        if len(held_out_rows(scene)):
            keys += [Key("training", _line(style)), Key("test", _test_line(style))]
        layout = Layout(page, keys)
        low, high = path.log_c[[0, -1]].tolist()
        here = min(max(math.log10(scene.settings.C), low), high)
        scrub = Grip(None, partial(_scrub, low, high), "Change C")
        plots = []
        for draw, (rect, lowest) in zip(
            (_alphas, _widths, _support, _errors), _rects(layout.body), strict=True
        ):
            title, marks, bottom, top, up = draw(subject, rect.height, style)
            marks.append(Curves([np.array([(here, bottom), (here, top)])], cursor))
            across = log_axis("C", low, high, rect.width / 42)
            if not lowest:
                across = Axis("", tuple((place, "") for place, _ in across.ticks))
            plots.append(
                Plot(Frame(rect, Box(low, high, bottom, top)), marks, (across, up), title, grips=[scrub])
            )
        plots[2] = replace(plots[2], stamps=sample_stamps(len(path.rows), len(subject.fit.rows)))
        return layout.figure(*plots)


Chart = tuple[str, list[Mark], float, float, Axis]
"""A plot's title, its marks, the bottom and top of its range, and its vertical axis."""


def _at(scene: Scene, power: float) -> Scene:
    penalty = float(f"{10**power:.3g}")
    return scene if penalty == scene.settings.C else configure(scene, C=penalty)


def _scrub(low: float, high: float, scene: Scene, pointer: Pointer) -> Scene:
    return _at(scene, min(max(float(pointer.at[0]), low), high))


def _rects(body: Rect) -> Iterator[tuple[Rect, bool]]:
    """Four frames, stacked or two by two, and whether each is in the lowest line."""
    columns = 2 if body.width > 1.05 * body.height else 1
    lines = 4 // columns
    width, height = body.width / columns, (body.height - _AXIS_ROOM) / lines
    for line, column in np.ndindex(lines, columns):
        cell = Rect(body.left + column * width, body.top + line * height, width, height)
        yield cell.inset(_TICK_ROOM, LINE_HEIGHT + 3, 6, 3), line == lines - 1


def _line(style: Style) -> Stroke:
    return Stroke(style.ink, 2.0)


def _test_line(style: Style) -> Stroke:
    return Stroke(style.ink if style.greyscale else style.class_colour(2), 2.2, DASHED)


def _against_c(path: Path, values: np.ndarray) -> np.ndarray:
    return np.column_stack([path.log_c, values])


def _alphas(subject: PathSubject, height: float, style: Style) -> Chart:
    scene, path = subject.scene, subject.study
    shown = np.linspace(0, len(path.rows) - 1, min(len(path.rows), _MOST_TRACES)).round().astype(int)
    groups, marks = strata(scene, path.rows[shown]), list[Mark]()
    for code in np.unique(groups).tolist():
        colour = style.muted if style.greyscale else style.class_colour(code)
        traces = [_trace(path, index) for index in shown[groups == code]]
        marks.append(Curves(traces, Stroke(colour.faded(0.3 if scene.picked else 0.6))))
    picked = np.flatnonzero(np.isin(path.rows, scene.picked))[:_MOST_PICKED]
    marks.append(Curves([_trace(path, index) for index in picked], Stroke(style.accent, 2.6)))
    weighted = scene.kind == "classification" and (scene.settings.balanced or scene.settings.class_weights)
    whose = "each point" if len(shown) == len(subject.fit.rows) else f"{len(shown)} sampled points"
    title = f"α / {'bound' if weighted else 'C'} of {whose}"
    return title, marks, -0.07, 1.07, Axis("", ((0.0, "0"), (1.0, "1")))


def _trace(path: Path, index: int) -> np.ndarray:
    """Most of a trace is flat, and leaving out those vertices makes it far cheaper to paint."""
    shares = path.shares[index]
    needed = np.ones(len(shares), bool)
    needed[1:-1] = (shares[1:-1] != shares[:-2]) | (shares[1:-1] != shares[2:])
    return _against_c(path, shares)[needed]


def _widths(subject: PathSubject, height: float, style: Style) -> Chart:
    path, model = subject.study, subject.fit.model
    widths, now = path.widths, margin_width(model)
    name = "Narrowest margin" if len(model.machines) > 1 else "Margin width"
    if subject.scene.kind == "regression":
        name, widths, now = "‖w‖", 2 / widths, 2 / now
    logs = np.log10(widths)
    known = logs[np.isfinite(logs)]
    bottom, top = (known.min() - 0.2, known.max() + 0.2) if len(known) else (-1.0, 1.0)
    if top - bottom < 2:
        bottom, top = math.floor(bottom) - 0.1, math.ceil(top) + 0.1
    marks: list[Mark] = [Curves([_against_c(path, logs)], _line(style))]
    return f"{name}: {number(now)}", marks, bottom, top, log_axis("", bottom, top, height / 18)


def _support(subject: PathSubject, height: float, style: Style) -> Chart:
    path, count = subject.study, len(subject.fit.rows)
    marks: list[Mark] = [Curves([_against_c(path, path.support)], _line(style))]
    axis = Axis("", ((0.0, "0"), (float(count), "all")))
    return f"Support vectors: {len(subject.fit.model.support):,}", marks, -0.07 * count, 1.07 * count, axis


def _errors(subject: PathSubject, height: float, style: Style) -> Chart:
    scene, path, regression = subject.scene, subject.study, subject.scene.kind == "regression"
    errors = np.array([path.training_errors, path.test_errors]) * (1 if regression else 100)
    top = 1.1 * float(np.nan_to_num(errors).max()) or 1.0
    strokes = _line(style), _test_line(style)
    marks: list[Mark] = [
        Curves([_against_c(path, e)], stroke) for e, stroke in zip(errors, strokes, strict=True)
    ]
    training, test = (
        error_text(scene, error_of(scene, subject.fit.predicted[rows], targets(scene, rows)))
        for rows in (subject.fit.rows, held_out_rows(scene))
    )
    name = "RMSE" if regression else "error"
    title = f"Training {name}: {training}"
    if len(held_out_rows(scene)):
        title = f"{'RMSE' if regression else 'Error'}: {training}, test {test}"
    axis = linear_axis("", 0, top, height / 25)
    if not regression:
        axis = Axis("", tuple((place, f"{text}%") for place, text in axis.ticks))
    return title, marks, -0.06 * top, top, axis


VIEW = PathView()
