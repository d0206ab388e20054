"""The linear SVM as the shortest way between two convex hulls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.hulls import Hull, hull_cap, hull_weights, reduced_hull
from svmgui.explain.linking import linked_points, sample_stamps, sampled
from svmgui.explain.obstacles import needs_linear_kernel, needs_plotted_features, needs_two_classes
from svmgui.explain.view import ExplainView, NoOptions, Subject
from svmgui.figure.axes import linear_axes
from svmgui.figure.figure import Figure, Plot
from svmgui.figure.layout import Layout, inside_axes
from svmgui.figure.legend import data_keys
from svmgui.figure.lines import line_across
from svmgui.figure.marks import Area, Curves, Key, Mark, Marker, Markers, Segments, Stroke
from svmgui.figure.page import Frame, Page
from svmgui.figure.picture import Overlay
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.scene.controls import Control, Notice, Range, Readout, Row, Slider
from svmgui.scene.edits import configure
from svmgui.scene.numbers import number
from svmgui.scene.parameters import PARAMETERS
from svmgui.scene.projection import axis_names, embedding, positions
from svmgui.scene.rows import training_rows
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box
from svmgui.svm.status import Status

_MOST_ROWS = 1500
_MOST_SPOKES = 12


@dataclass(frozen=True, eq=False)
class Side:
    """One class, in the canvas's units."""

    code: int
    points: np.ndarray
    cap: float
    """D, times the class's weight."""
    whole: Hull
    draft: Hull
    """Enough of the reduced hull's corners for a picture that is moving."""

    @cached_property
    def reduced(self) -> Hull:
        return self.draft if self.draft.complete else reduced_hull(self.points, self.cap)


@dataclass(frozen=True, eq=False)
class Hulls:
    sides: Sequence[Side]
    cap: float
    penalty: float | None
    """The C that gives this model, if there is one."""
    weights: np.ndarray
    """For each scene row, its share in its class's closest point."""
    closest: np.ndarray | None
    """One point for each side; None if the hulls meet."""

    @property
    def shrunk(self) -> bool:
        return any(side.cap < 1 for side in self.sides)


HullSubject = Subject[NoOptions, Hulls]


class HullsView(ExplainView[NoOptions, Hulls]):
    name, title, order = "hulls", "Convex hulls", 2
    defaults = NoOptions()
    needs_model = False

    def obstacle(self, scene: Scene) -> Notice | None:
        obstacle = needs_two_classes(scene) or needs_linear_kernel(scene) or needs_plotted_features(scene)
        if obstacle is None and np.count_nonzero(np.bincount(scene.data.labels[training_rows(scene)])) < 2:
            return Notice("Place points of two classes to see their hulls.")
        return obstacle

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Hulls | None]:
        settings, places, labels = scene.settings, positions(scene)[fit.rows], scene.data.labels[fit.rows]
        machine = fit.model.machines[0] if fit.solved and fit.model.machines[0].alpha.any() else None
        by_nu, weights = settings.task == "nu-svc", np.zeros(len(scene.data))
        cap, penalty = 2 / (settings.nu * len(labels)) if by_nu else 1.0, None
        if machine:
            weights[fit.rows] = hull_weights(machine)
            if not settings.has_hard_margin:
                penalty = float(machine.upper[0]) if by_nu else settings.C
                cap = cap if by_nu else hull_cap(machine, penalty)
        sides, closest = [], []
        for code in fit.model.classes:
            members = np.flatnonzero(labels == code)
            own, points = cap, places[members]
            if machine and penalty:
                own *= float(machine.upper[members[0]]) / penalty
            whole = reduced_hull(points)
            yield None
            sides.append(
                Side(code, points, own, whole, reduced_hull(points, own, quick=True) if own < 1 else whole)
            )
            closest.append(points[0] + weights[fit.rows[members]] @ (points - points[0]))
            yield None
        yield Hulls(sides, cap, penalty, weights, np.array(closest) if machine and machine.norm else None)

    def caption(self, subject: HullSubject) -> str:
        hulls, status = subject.study, subject.fit.model.status
        if status == Status.NU_INFEASIBLE:
            return "The smaller class has too few points for weights this small to add up to 1: raise D."
        if status == Status.OVERFLOW:
            return "These values are too large for the hulls' closest points to be found."
        if hulls.closest is None:
            return "The hulls meet, so no line passes between them: lower the cap D to shrink them apart."
        if hulls.shrunk:
            return (
                "The reduced hulls’ closest points give w’s direction; their bisector may miss the boundary."
            )
        if _is_bisector(subject):
            return "The widest margin's boundary bisects the shortest segment between the two hulls."
        return "The hulls’ closest points give w’s direction; their bisector may miss the boundary."

    def formula(self, subject: HullSubject) -> str:
        averages = r"\Sigma_i\,\mu_i x_i,\;\;\Sigma_i\,\mu_i=1,\;\;"
        if subject.scene.settings.has_hard_margin:
            return averages + r"\mu_i\geq 0"
        return averages + r"0\leq\mu_i\leq D=\frac{2C}{\Sigma_i\,\alpha_i}=\frac{2}{\nu n}"

    def controls(self, subject: HullSubject) -> Sequence[Control]:
        hulls, count = subject.study, len(subject.fit.rows)
        fewest = min(len(side.points) for side in hulls.sides)
        cap = Slider(
            "hull-cap",
            "D",
            hulls.cap,
            Range(1 / fewest, 1, log=True),
            _set_cap,
            help="The most weight that one point may have. D = 1 is the hard margin; less sets ν.",
        )
        nu = Slider(
            "hull-nu",
            "ν",
            2 / (hulls.cap * count),
            Range(2 / count, 2 * fewest / count),
            _set_nu,
            help="Trains the ν-SVC with this ν.",
        )
        penalty: Control = Readout("hull-C", "C", "∞" if subject.scene.settings.has_hard_margin else "none")
        if hulls.penalty:
            span = PARAMETERS["C"].range
            penalty = Slider(
                "hull-C", "C", hulls.penalty, span, _set_penalty, help="Trains the C-SVC with this C."
            )
        return [cap, Row("hull-twins", "", [nu, penalty])]

    def figure(self, subject: HullSubject, page: Page) -> Figure:
        scene, fit, hulls, style = subject.scene, subject.fit, subject.study, page.style
        keys = [*data_keys(scene, style), *_keys(subject, style)]
        if _shows_closest(subject):
            keys.append(Key("boundary", style.boundary))
        # On screen the canvas's legend is beside it, and the room is better spent on the picture.
        layout = Layout(page, () if page.live else keys)
        close_up = [side.draft if len(side.draft.corners) else side.whole for side in hulls.sides]
        box = Box.around(np.concatenate([hull.corners for hull in close_up]), 0.1)
        frame = Frame.showing(inside_axes(layout.body), box, scene.view.aspect)
        rows, places = sampled(scene, fit.rows, _MOST_ROWS), positions(scene)
        points, grip = linked_points(scene, rows, places[rows], style)
        sketch = _sketch(subject, page, frame)
        if _shows_closest(subject):
            sketch.under[:0] = _spokes(subject, places, style)
            sketch.under.insert(-1, Curves([_parallel(subject, frame, 0.0)], style.boundary))
        stamps = sample_stamps(len(rows), len(fit.rows))
        if not page.draft and not all(side.reduced.complete and side.whole.complete for side in hulls.sides):
            stamps.append("The outlines skip some corners")
        if scene.picked and _shows_closest(subject):
            stamps.append(f"The picked point's weight μ = {number(hulls.weights[scene.picked[0]])}")
        marks = [*sketch.under, *points, *sketch.over]
        axes = linear_axes(frame, *axis_names(scene))
        return layout.figure(Plot(frame, marks, axes, stamps=stamps, grips=[grip]))

    def overlay(self, subject: HullSubject, page: Page) -> Overlay:
        return Overlay(partial(_sketch, subject, page), _keys(subject, page.style))


def _set_cap(scene: Scene, cap: float) -> Scene:
    return _set_nu(scene, 2 / (cap * len(training_rows(scene))))


def _set_nu(scene: Scene, nu: float) -> Scene:
    """At D = 1 a ν-SVC leaves b undecided, where the hard margin takes the bisector."""
    if nu * len(training_rows(scene)) <= 2 + 1e-9:
        return configure(scene, task="c-svc", hard_margin=True)
    return configure(scene, task="nu-svc", nu=nu, hard_margin=False)


def _set_penalty(scene: Scene, penalty: float) -> Scene:
    return configure(scene, task="c-svc", C=penalty, hard_margin=False)


def _shows_closest(subject: HullSubject) -> bool:
    return subject.study.closest is not None and not subject.scene.model_hidden


def _bisector_level(subject: HullSubject) -> float:
    """f halfway between the closest points."""
    return float(subject.study.weights[subject.fit.rows] @ subject.fit.model.machines[0].values) / 2


def _is_bisector(subject: HullSubject) -> bool:
    return abs(_bisector_level(subject)) < 1e-4


def _parallel(subject: HullSubject, frame: Frame, level: float) -> np.ndarray:
    """The line where f has this value."""
    machine, plane = subject.fit.model.machines[0], embedding(subject.scene)
    assert machine.weights is not None and subject.study.closest is not None
    normal, middle = machine.weights / machine.norm, plane.features_at(subject.study.closest).mean(axis=0)
    return line_across(
        plane, frame, middle + normal * (level - _bisector_level(subject)) / machine.norm, normal
    )


def _keys(subject: HullSubject, style: Style) -> list[Key]:
    keys = [Key("hull", Stroke(style.muted, 0.8 if subject.study.shrunk else 1.8))]
    keys += [Key("reduced hull", Stroke(style.muted, 1.8))] * subject.study.shrunk
    if _shows_closest(subject):
        keys += [Key("closest points", _closest(style)), Key("bisector", _bisector(style))]
    return keys


def _sketch(subject: HullSubject, page: Page, frame: Frame) -> Sketch:
    hulls, style, sketch = subject.study, page.style, Sketch()
    for side in hulls.sides:
        colour = style.class_colour(side.code)
        edge = style.muted if style.greyscale else colour
        if side.cap < 1:
            ring = np.concatenate([side.whole.corners, side.whole.corners[:1]])
            sketch.under.append(Curves([ring], Stroke(edge, 0.8)))
        reduced = side.draft if page.draft else side.reduced
        sketch.under.append(Area([reduced.corners], colour.faded(0.24), Stroke(edge, 1.8)))
    if hulls.closest is not None and _shows_closest(subject):
        sketch.under.append(Curves([_parallel(subject, frame, _bisector_level(subject))], _bisector(style)))
        sketch.over += [
            Curves([hulls.closest], Stroke(style.accent, 2.8)),
            Markers(hulls.closest, _closest(style)),
        ]
    return sketch


def _spokes(subject: HullSubject, places: np.ndarray, style: Style) -> Iterator[Mark]:
    """From each closest point to the points of which it is the weighted mean, while they are few."""
    hulls = subject.study
    assert hulls.closest is not None
    for side, closest in zip(hulls.sides, hulls.closest, strict=True):
        ends = places[(hulls.weights > 0) & (subject.scene.data.labels == side.code)]
        if len(ends) <= _MOST_SPOKES:
            yield Segments(np.broadcast_to(closest, ends.shape), ends, Stroke(style.faint, 0.9))


def _closest(style: Style) -> Marker:
    return Marker("diamond", 10, style.accent, Stroke(style.paper, 1.0))


def _bisector(style: Style) -> Stroke:
    return Stroke(style.accent, 2.4, (10.0, 6.0))


VIEW = HullsView()
