"""The cross-validated search for C and γ, as a heat map."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.ladders import problem_without, tuned_names
from svmgui.analysis.refits import paced, strata
from svmgui.analysis.search import FOLDS, Search, searching
from svmgui.explain.linking import sample_stamps
from svmgui.explain.tuning import (
    apply_cell,
    cell_grip,
    cell_text,
    error_text,
    ladder_axis,
    needs_points,
    needs_something_to_tune,
    needs_targets,
    with_room_for,
)
from svmgui.explain.view import ExplainView, NoOptions, Subject
from svmgui.figure.axes import Axis, linear_axis
from svmgui.figure.figure import Figure, Plot
from svmgui.figure.layout import Layout, inside_axes
from svmgui.figure.marks import Colour, Curves, Field, Key, Label, Mark, Marker, Markers, Stroke
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.style import Style
from svmgui.scene.controls import Button, Control, Note, Notice
from svmgui.scene.numbers import number
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box

SearchSubject = Subject[NoOptions, Search]
_DEEPEST = 0.8


class SearchView(ExplainView[NoOptions, Search]):
    name, title, group, order = "search", "Search for C and γ", "Scores and tuning", 2
    defaults = NoOptions()
    slow = True
    needs_model = False

    def obstacle(self, scene: Scene) -> Notice | None:
        return needs_targets(scene) or needs_points(scene, FOLDS) or needs_something_to_tune(scene)

    def inputs(self, scene: Scene) -> object:
        return problem_without(scene, tuned_names(scene.settings))

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Search | None]:
        return paced(searching(scene))

    def caption(self, subject: SearchSubject) -> str:
        return "Each setting is scored on five folds of the training points in turn; click one to apply it."

    def formula(self, subject: SearchSubject) -> str:
        score = "RMSE" if subject.scene.kind == "regression" else "accuracy"
        return rf"\mathrm{{score}}=(\mathrm{{{score}}}_1+\cdots+\mathrm{{{score}}}_5)\,/\,5"

    def controls(self, subject: SearchSubject) -> Sequence[Control]:
        search, controls = subject.study, list[Control]()
        if best := search.best:
            label = (
                f"Apply the best{'' if search.done.all() else ' so far'}: {cell_text(search.ladders, best)}"
            )
            controls.append(Button("apply-best", label, partial(apply_cell, search.ladders, best)))
        if np.unique(strata(subject.scene, search.rows), return_counts=True)[1].min() < FOLDS:
            controls.append(
                Note("tiny-class", "A class has fewer points than there are folds, so scores are rough.")
            )
        return controls

    def figure(self, subject: SearchSubject, page: Page) -> Figure:
        scene, search, style = subject.scene, subject.study, page.style
        here = np.array([ladder.position(scene.settings) for ladder in search.ladders])
        mapped = len(search.ladders) == 2
        keys = [Key("best", _best_marker(style))]
        keys.append(
            Key("in use" if np.isfinite(here).all() else "in use: off the grid", _current_marker(style))
        )
        if mapped and np.isnan(search.errors[search.done]).any():
            keys.append(Key("no model", _failed_marker(style)))
        layout = Layout(page, keys)
        rect = inside_axes(layout.body, titled=True)
        frame, marks, up = (_heat_map if mapped else _curve)(subject, here, rect, style)
        axes = ladder_axis(search.ladders[0], rect.width), up
        stamps = sample_stamps(len(search.rows), len(subject.fit.rows))
        frame = with_room_for(stamps, frame)
        return layout.figure(Plot(frame, marks, axes, _title(subject), stamps, [cell_grip(search.ladders)]))


def _title(subject: SearchSubject) -> str:
    scene, search = subject.scene, subject.study
    regression = scene.kind == "regression"
    title = "Cross-validated RMSE" if regression else "Cross-validated accuracy"
    if not search.done.all():
        return f"{np.count_nonzero(search.done)} of {search.done.size} settings tried"
    if search.best is None:
        return "No setting gave a model"
    error = search.errors[search.best]
    return f"{title}: at best {error_text(scene, error if regression else 1 - error)}"


def _scores(subject: SearchSubject) -> np.ndarray:
    return subject.study.errors if subject.scene.kind == "regression" else 100 * (1 - subject.study.errors)


def _best_marker(style: Style) -> Marker:
    return Marker(
        "star", 13, style.paper if style.greyscale else Colour.of("FFC933"), Stroke(Colour(0, 0, 0))
    )


def _current_marker(style: Style, size: float = 13) -> Marker:
    return Marker("circle", size, None, Stroke(style.accent, 2.4))


def _failed_marker(style: Style) -> Marker:
    return Marker("cross", 7, style.muted)


def _heat_map(
    subject: SearchSubject, here: np.ndarray, rect: Rect, style: Style
) -> tuple[Frame, list[Mark], Axis]:
    search, scores = subject.study, _scores(subject)
    columns, lines = search.errors.shape
    frame = Frame(rect, Box(-0.5, columns - 0.5, -0.5, lines - 0.5))
    width, height = np.abs(frame.scale).tolist()
    depth = _DEEPEST * _merit(search.errors)
    colour = style.muted if style.greyscale else style.class_colour(2)
    marks: list[Mark] = [
        Field(style.tint([colour], np.zeros(depth.T.shape, int), depth.T), frame.box, smooth=False),
        Markers(np.argwhere(search.done & np.isnan(scores)).astype(float), _failed_marker(style)),
    ]
    regression = subject.scene.kind == "regression"
    texts = {
        (column, line): number(scores[column, line], 2) if regression else _whole(scores[column, line])
        for column, line in np.argwhere(np.isfinite(scores)).tolist()
    }
    size = min(13.0, 0.75 * height, 1.55 * width / max(map(len, texts.values()), default=1))
    if size >= 8:
        marks += [Label(cell, text, style.ink, size) for cell, text in texts.items() if cell != search.best]
    if search.best:
        marks.append(Markers(np.array([search.best], float), _best_marker(style)))
    marks.append(Markers(here[None], _current_marker(style, min(max(min(width, height), 23), 32))))
    return frame, marks, ladder_axis(search.ladders[1], rect.height, 17)


def _whole(percentage: float) -> str:
    """Never rounds up to 100."""
    return str(min(round(percentage), 99) if percentage < 100 else 100)


def _merit(errors: np.ndarray) -> np.ndarray:
    """From 0 for the worst cell to 1 for the best, stretched so that the good ones can be told apart."""
    if np.isnan(errors).all():
        return errors
    excess = errors - np.nanmin(errors)
    typical = np.nanmedian(excess) or np.nanmax(excess) / 4 or 1.0
    return typical / (typical + 2 * excess)


def _curve(
    subject: SearchSubject, here: np.ndarray, rect: Rect, style: Style
) -> tuple[Frame, list[Mark], Axis]:
    scores, best = _scores(subject), subject.study.best
    spots = np.column_stack([np.arange(len(scores)), scores])
    around = Box.around(spots, 0.12)
    frame = Frame(rect, Box(-0.5, len(scores) - 0.5, around.bottom, around.top))
    colour = style.ink if style.greyscale else style.class_colour(2)
    current = np.array([[here[0], np.interp(here[0], *spots.T)]])
    marks: list[Mark] = [
        Curves([spots], Stroke(colour, 2.2)),
        Markers(spots, Marker("circle", 7, colour)),
        Markers(spots[list(best or ())], _best_marker(style)),
        Markers(current, _current_marker(style, 23)),
    ]
    label = "RMSE" if subject.scene.kind == "regression" else "accuracy (%)"
    return frame, marks, linear_axis(label, around.bottom, around.top, rect.height / 50)


VIEW = SearchView()
