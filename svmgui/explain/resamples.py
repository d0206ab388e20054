"""Bias and variance: the boundaries of twenty models, each trained on a resample of the points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.refits import strata
from svmgui.analysis.resamples import RESAMPLES, Resamples, resampling
from svmgui.explain.linking import sample_stamps
from svmgui.explain.tuning import error_text, needs_points, needs_targets, with_room_for
from svmgui.explain.view import ExplainView, Subject
from svmgui.figure.axes import Axis, linear_axis
from svmgui.figure.figure import Figure, Grip, Plot, Pointer
from svmgui.figure.ghosts import boundary_of
from svmgui.figure.layout import LINE_HEIGHT, Layout, inside_axes
from svmgui.figure.marks import Area, Colour, Curves, Key, Mark, Markers, Stroke, rectangle
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.picture import Overlay
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.scene.controls import Button, Control, Note, Notice
from svmgui.scene.points import pick
from svmgui.scene.rows import targets
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box

_BARS = 25
_BEYOND_THE_FRAME = 1.3
_SUMMARY_HEIGHT = 68.0


@dataclass(frozen=True)
class Options:
    draw: int = 0
    """Which seeded set of resamples."""


class Boundaries:
    """The models' curves. While the canvas moves it gets the last tracing, and at rest a fresh one."""

    def __init__(self, resamples: Resamples) -> None:
        self.resamples = resamples
        self._last: tuple[object, Frame, list[np.ndarray]] | None = None

    def within(self, scene: Scene, frame: Frame, page: Page) -> list[np.ndarray]:
        last, plane = self._last, (scene.axes, scene.slice)
        if last and last[0] == plane and page.live and (page.draft or last[1] == frame):
            return last[2]
        rect, box = frame.rect, frame.box
        wider = Frame(
            Rect(0, 0, rect.width * _BEYOND_THE_FRAME, rect.height * _BEYOND_THE_FRAME),
            box.zoomed(1 / _BEYOND_THE_FRAME, box.centre),
        )
        coarse = replace(page, draft=True)
        paths = [path for model in self.resamples.models for path in boundary_of(scene, model, wider, coarse)]
        if page.live:
            self._last = plane, frame, paths
        return paths


ResamplesSubject = Subject[Options, Boundaries]


class ResamplesView(ExplainView[Options, Boundaries]):
    name, title, order = "resamples", "Bias and variance", 8
    defaults = Options()
    slow = True

    def obstacle(self, scene: Scene) -> Notice | None:
        return needs_targets(scene) or needs_points(scene, 3)

    def inputs(self, scene: Scene) -> object:
        return scene.problem, scene.seed, self.options(scene)

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Boundaries | None]:
        yield Boundaries((yield from resampling(scene, self.options(scene).draw)))

    def caption(self, subject: ResamplesSubject) -> str:
        return (
            "Twenty models, each fitted to a resample: they disagree by variance and miss together by bias."
        )

    def formula(self, subject: ResamplesSubject) -> str:
        return r"E\,(\hat{y}-y)^{2}=(E\,\hat{y}-y)^{2}+\mathrm{Var}(\hat{y})"

    def controls(self, subject: ResamplesSubject) -> Sequence[Control]:
        again = Button(
            "resample", "Resample", lambda scene: self.set(scene, draw=self.options(scene).draw + 1)
        )
        failed = sum(not model.machines for model in subject.study.resamples.models)
        return [
            again,
            *[Note("failed", f"{failed} of the {RESAMPLES} resamples gave no model.")] * bool(failed),
        ]

    def overlay(self, subject: ResamplesSubject, page: Page) -> Overlay | None:
        if subject.scene.model_hidden:
            return None
        colour = _colours(page.style)[1]
        # Between regions each border is traced twice, once from either side.
        opacity = 0.25 if len(subject.fit.model.machines) > 1 else 0.45
        # Lines one pixel wide are painted many times faster.
        stroke = (
            Stroke(colour.faded(1.3 * opacity), 1 / page.zoom)
            if page.draft
            else Stroke(colour.faded(opacity), 1.3)
        )

        def sketch(frame: Frame) -> Sketch:
            return Sketch(under=[Curves(subject.study.within(subject.scene, frame, page), stroke)])

        return Overlay(sketch, [Key("resampled", Stroke(colour, 1.3))])

    def figure(self, subject: ResamplesSubject, page: Page) -> Figure:
        scene, resamples, colours = subject.scene, subject.study.resamples, _colours(page.style)
        judged = np.isfinite(resamples.bias)
        parts = np.array([resamples.bias, resamples.variance])[:, judged]
        means = parts.mean(axis=1) if judged.any() else np.full(2, np.nan)
        names = "bias² and noise", "variance"
        keys = [Key(f"{n} {error_text(scene, m)}", c) for n, m, c in zip(names, means, colours, strict=True)]
        layout = Layout(page, keys)
        summary = layout.body._replace(height=_SUMMARY_HEIGHT).inset(58, LINE_HEIGHT + 2, 6, 26)
        rest = inside_axes(layout.body.inset(top=_SUMMARY_HEIGHT, bottom=-34), titled=True)
        bars = _missed_points(scene, resamples.rows[judged], parts, rest, page.style)
        stamps = sample_stamps(len(resamples.rows), len(subject.fit.rows))
        bars = replace(bars, frame=with_room_for(stamps, bars.frame), stamps=stamps)
        return layout.figure(_summary(subject, means, summary, page.style), bars)


def _colours(style: Style) -> tuple[Colour, Colour]:
    """For bias and for variance."""
    return (
        (style.faint, style.muted) if style.greyscale else (style.faint.mixed(style.muted, 0.4), style.accent)
    )


def _loss_axis(scene: Scene, top: float, about: float) -> Axis:
    if scene.kind == "regression":
        return linear_axis("squared error", 0, top, about)
    ticks = linear_axis("", 0, 100 * top, about).ticks
    return Axis("misclassified", tuple((place / 100, f"{text}%") for place, text in ticks))


def _summary(subject: ResamplesSubject, means: np.ndarray, rect: Rect, style: Style) -> Plot:
    """The scale is that of a model that knows nothing, so that it holds still as C and γ move."""
    scene, (bias, total) = subject.scene, np.nan_to_num(means).cumsum().tolist()
    regression = scene.kind == "regression"
    ignorant = float(np.var(targets(scene, subject.study.resamples.rows))) if regression else 0.5
    right = 1.04 * max(ignorant, total) or 1.0
    bars = Box(0, bias, 0, 1), Box(bias, total, 0, 1)
    marks = [Area([rectangle(bar)], colour) for bar, colour in zip(bars, _colours(style), strict=True)]
    axis = _loss_axis(scene, right, rect.width / 55)
    title = (
        f"{'Squared error' if regression else 'Error'} on left-out points: {error_text(scene, means.sum())}"
    )
    return Plot(Frame(rect, Box(0, right, 0, 1)), marks, (replace(axis, label=""), Axis()), title)


def _missed_points(scene: Scene, rows: np.ndarray, parts: np.ndarray, rect: Rect, style: Style) -> Plot:
    """Bars for the rows with any error, evenly chosen from worst to best, and always for a picked row."""
    totals, chosen = parts.sum(axis=0), np.isin(rows, scene.picked)
    order = np.argsort(-totals, kind="stable")
    missed = order[totals[order] > 0]
    shown = missed[np.linspace(0, len(missed) - 1, min(len(missed), _BARS)).round().astype(int)]
    if chosen.any() and not chosen[shown].any():
        shown = np.append(shown[: _BARS - 1], order[chosen[order]][0])
    rows, bias, totals = rows[shown], parts[0, shown], totals[shown]
    most = (float(totals.max(initial=0)) if scene.kind == "regression" else 1.0) or 1.0
    headroom = most * 18 / max(rect.height - 18, 18)
    frame = Frame(rect, Box(-0.7, max(len(rows), _BARS // 2) - 0.3, 0, most + headroom))
    marks: list[Mark] = []
    for lows, highs, colour in zip((0 * bias, bias), (bias, totals), _colours(style), strict=True):
        spans = enumerate(zip(lows.tolist(), highs.tolist(), strict=True))
        marks.append(Area([rectangle(Box(i - 0.36, i + 0.36, *span)) for i, span in spans], colour))
    spots, groups = np.column_stack([np.arange(len(rows)), totals + headroom / 2]), strata(scene, rows)
    marks.append(Markers(spots[chosen[shown]], style.highlight(5)))
    marks += [
        Markers(spots[groups == code], style.class_marker(code, 8)) for code in np.unique(groups).tolist()
    ]

    def pick_bar(scene: Scene, pointer: Pointer) -> Scene:
        index = max(round(pointer.at[0]), 0)
        return pick(scene, rows[index : index + 1])

    axes = Axis(), _loss_axis(scene, most, rect.height / 40)
    title = (
        f"Missed points: a sample of {_BARS} from {len(missed):,}"
        if len(missed) > _BARS
        else "Each point that was missed"
    )
    return Plot(frame, marks, axes, title, grips=[Grip(None, pick_bar)])


VIEW = ResamplesView()
