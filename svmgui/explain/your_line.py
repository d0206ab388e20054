"""The user's own separating line, scored as the SVM would score it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.margins import best_norm, score
from svmgui.explain.linking import sampled
from svmgui.explain.obstacles import needs_linear_kernel, needs_plotted_features, needs_two_classes
from svmgui.explain.view import ExplainView, Subject
from svmgui.explain.your_line_drawing import Attempt, attempt_figure, line_keys, line_marks
from svmgui.figure.figure import Figure, Grip, Pointer
from svmgui.figure.lines import handles
from svmgui.figure.page import Frame, Page
from svmgui.figure.picture import Overlay
from svmgui.figure.sketch import Sketch
from svmgui.scene.controls import Control, Notice, Range, Row, Slider, Toggle
from svmgui.scene.projection import axis_names, embedding
from svmgui.scene.rows import scaled_features
from svmgui.scene.scene import Scene

_MOST_ROWS = 1500
_FIRST_ENDS = np.array([(-0.3, 0.07), (0.3, -0.07)])
"""From the middle of the view, as shares of its size."""
_MOVE = "Move your line"


@dataclass(frozen=True)
class LineOptions:
    ends: tuple[tuple[float, float], tuple[float, float]] | None = None
    """Two points of the line, in the canvas's units."""
    axes: tuple[str, str] | None = None
    """The axes that `ends` were placed on. On any others the line starts afresh."""
    norm: float | None = None
    """‖w‖, or None for the one that suits the line best."""
    revealed: bool = False


LineSubject = Subject[LineOptions, Attempt]


class YourLineView(ExplainView[LineOptions, Attempt]):
    name, title, order = "your-line", "Your line", 1
    defaults = LineOptions()

    def obstacle(self, scene: Scene) -> Notice | None:
        return needs_two_classes(scene) or needs_linear_kernel(scene) or needs_plotted_features(scene)

    def hides_model(self, scene: Scene) -> bool:
        return scene.model_hidden or not self.options(scene).revealed

    def inputs(self, scene: Scene) -> object:
        picked = scene.picked[:2] if len(scene.data) > _MOST_ROWS else ()
        return scene.problem, self._ends(scene).tolist(), self.options(scene).norm, picked

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Attempt]:
        machine, ends = fit.model.machines[0], self._ends(scene)
        middle, half = self._pose(scene)
        along = half / np.hypot(*half)
        normal = np.array([-along[1], along[0]])
        offsets = scaled_features(scene, fit.rows) - middle
        # Each class takes whichever side suits it, so there is no wrong way round to draw the line.
        if np.sign(machine.signs * (offsets @ normal)).sum() < 0:
            normal = -normal
        spots = offsets @ np.array([normal, along]).T
        clearances = machine.signs * spots[:, 0]
        norm = self.options(scene).norm
        if norm is None or norm <= 0:
            norm = best_norm(clearances, machine.upper)
            if not norm and scene.settings.has_hard_margin:
                norm = 1 / (float(np.abs(clearances).mean()) or 1.0)
        distances = machine.signs * machine.values / (machine.norm or np.inf)
        best = score(distances, machine.upper, machine.norm, np.inf)
        best = replace(
            best, errors=int(fit.wrong[fit.rows].sum()), penalty=machine.objective - machine.norm**2 / 2
        )
        rows = sampled(scene, fit.rows, _MOST_ROWS)
        shown = np.searchsorted(fit.rows, rows)
        yours = score(clearances, machine.upper, norm)
        yield Attempt(ends, middle, normal, yours, best, rows, spots[shown], clearances[shown])

    def caption(self, subject: LineSubject) -> str:
        if subject.options.norm is not None:
            return "Rescaling (w, b) changes the functional margin, but not the line or its geometric margin."
        if self.hides_model(subject.scene):
            return "Drag your line to make the objective as small as you can, then reveal the optimum."
        return "The SVM's line has the smallest objective: you can match it, but never beat it."

    def formula(self, subject: LineSubject) -> str:
        if subject.options.norm is not None:
            return r"\text{geometric}=\text{functional}\,/\,\Vert w\Vert=\min_i\,y_i f(x_i)\,/\,\Vert w\Vert"
        if subject.scene.settings.has_hard_margin:
            return r"\text{objective}=\tfrac{1}{2}\Vert w\Vert^2,\quad\text{if every }y_i f(x_i)\geq 1"
        return r"\text{objective}=\tfrac{1}{2}\Vert w\Vert^2+C\,\Sigma_i\max(0,\,1-y_i f(x_i))"

    def controls(self, subject: LineSubject) -> Sequence[Control]:
        scene, options, norm = subject.scene, subject.options, subject.study.yours.norm
        middle, half = self._pose(scene)
        reach = float(np.hypot(*scene.view.box.size / embedding(scene).spread)) / 2
        unit = 10.0 ** round(np.log10(4 / reach))
        angle = round(float(np.degrees(np.arctan2(half[1], half[0]))), 2)
        shift = round(float((middle - _view_centre(scene)) @ _left_of(half)) / reach, 4)
        pose = [
            Slider("line-angle", "∠", angle, Range(-180, 180, notches=360), self._turn, help="Angle."),
            Slider(
                "line-shift",
                "↕",
                shift,
                Range(-1, 1, notches=400),
                partial(self._shift, reach),
                help="Distance from the middle of the view.",
            ),
        ]
        switches = [
            Toggle(
                "line-best-scale",
                "Best scale",
                options.norm is None,
                lambda scene, best: self.set(scene, norm=None if best else norm or unit),
                help="Choose the ‖w‖ that gives your line its lowest objective.",
            ),
            Toggle(
                "line-reveal",
                "Reveal the optimum",
                not self.hides_model(scene),
                lambda scene, shown: self.set(replace(scene, model_hidden=False), revealed=shown),
                undoable=False,
            ),
        ]
        span = Range(unit / 10, unit * 100, log=True, least=1e-100, most=1e100)
        return [
            Row("line-pose", "", pose),
            Slider("line-norm", "‖w‖", norm, span, self.setter("norm"), help="Rescales w and b together."),
            Row("line-switches", "", switches),
        ]

    def figure(self, subject: LineSubject, page: Page) -> Figure:
        return attempt_figure(
            subject.scene, subject.fit, subject.study, self.hides_model(subject.scene), page
        )

    def overlay(self, subject: LineSubject, page: Page) -> Overlay:
        attempt, ends = subject.study, subject.study.ends

        def move_end(scene: Scene, pointer: Pointer) -> Scene:
            moved = ends.copy()
            moved[pointer.index] += pointer.at - pointer.start
            return self._place(scene, moved)

        def slide(scene: Scene, pointer: Pointer) -> Scene:
            return self._place(scene, ends + pointer.at - pointer.start)

        def sketch(frame: Frame) -> Sketch:
            marks = line_marks(subject.scene, attempt, frame, page.style)
            if not page.live:
                return Sketch(marks)
            middle, step = ends.mean(axis=0, keepdims=True), ends[1] - ends[0]
            stretch = np.outer(np.arange(-200, 201) * 8 / np.hypot(*step * frame.scale), step)
            grips = [Grip(ends, move_end, _MOVE), Grip(middle, slide, _MOVE)]
            grips.append(Grip(middle + stretch, slide, _MOVE, yields_to_points=True))
            return Sketch(marks, [*handles(ends, page.style), *handles(middle, page.style, "diamond")], grips)

        return Overlay(sketch, line_keys(attempt, page.style))

    def _ends(self, scene: Scene) -> np.ndarray:
        options, box = self.options(scene), scene.view.box
        if (
            options.ends
            and options.axes in (None, axis_names(scene))
            and _apart(scene, np.array(options.ends))
        ):
            return np.array(options.ends)
        return box.centre + _FIRST_ENDS * box.size

    def _place(self, scene: Scene, ends: np.ndarray) -> Scene:
        return self.set(scene, ends=ends, axes=axis_names(scene)) if _apart(scene, ends) else scene

    def _pose(self, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
        """As the model sees them: the middle of the two ends, and the step from there to the second."""
        first, second = embedding(scene).features_at(self._ends(scene))
        return (first + second) / 2, (second - first) / 2

    def _with_pose(self, scene: Scene, middle: np.ndarray, half: np.ndarray) -> Scene:
        return self._place(scene, embedding(scene).positions_of(np.array([middle - half, middle + half])))

    def _turn(self, scene: Scene, degrees: float) -> Scene:
        (middle, half), angle = self._pose(scene), np.radians(degrees)
        return self._with_pose(scene, middle, np.hypot(*half) * np.array([np.cos(angle), np.sin(angle)]))

    def _shift(self, reach: float, scene: Scene, share: float) -> Scene:
        middle, half = self._pose(scene)
        normal = _left_of(half)
        change = share * reach - (middle - _view_centre(scene)) @ normal
        return self._with_pose(scene, middle + change * normal, half)


def _apart(scene: Scene, ends: np.ndarray) -> bool:
    return bool(np.ptp(embedding(scene).features_at(ends), axis=0).any())


def _left_of(step: np.ndarray) -> np.ndarray:
    return np.array([-step[1], step[0]]) / np.hypot(*step)


def _view_centre(scene: Scene) -> np.ndarray:
    return embedding(scene).features_at(scene.view.box.centre[None])[0]


VIEW = YourLineView()
