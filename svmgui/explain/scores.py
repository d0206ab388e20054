"""How well the model predicts: a confusion matrix and ROC curves, or predicted against actual."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from svmgui.analysis.confusion import Roc, class_scores, confusion_matrix, roc
from svmgui.analysis.fit import Fit
from svmgui.analysis.scores import accuracy, r_squared, rmse
from svmgui.explain.linking import linked_points, sample_stamps, sampled
from svmgui.explain.tuning import HOLD_OUT, needs_targets
from svmgui.explain.view import ExplainView, Subject
from svmgui.figure.axes import Axis, linear_axes
from svmgui.figure.figure import Figure, Grip, Plot, Pointer
from svmgui.figure.layout import Layout, inside_axes, shortened
from svmgui.figure.marks import (
    DASHED,
    DOTTED,
    Area,
    Curves,
    Field,
    Key,
    Label,
    Mark,
    Marker,
    Markers,
    Stroke,
    rectangle,
)
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.style import Style
from svmgui.scene.controls import Choice, Control, Note, Notice, Row
from svmgui.scene.numbers import counted, number, percent
from svmgui.scene.points import pick
from svmgui.scene.rows import held_out_rows, targets
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box

_MOST_POINTS = 3000
_MOST_VERTICES = 800
_MOST_NAMES = 3
"""With more classes, the matrix is headed by their markers."""
_NAME_ROOM = 22.0
_MOST_KEYS = 8
_MOST_HALOS = 5
_GREY_DASHES = ((), DASHED, DOTTED, (10.0, 3.0, 2.0, 3.0))
_ROW_CHOICES = (("test", "Test"), ("training", "Training"))
_PLOT_CHOICES = (("both", "Both"), ("matrix", "Matrix"), ("roc", "ROC"))


@dataclass(frozen=True)
class Options:
    rows: Literal["test", "training"] = "test"
    """The training rows stand in while there are no test rows."""
    plots: Literal["both", "matrix", "roc"] = "both"


@dataclass(frozen=True, eq=False)
class Scores:
    on_test: bool
    rows: np.ndarray
    unpredicted: int
    """How many more rows lie where the kernel is undefined."""
    actual: np.ndarray
    predicted: np.ndarray
    classes: np.ndarray
    rocs: tuple[Roc, ...]

    @property
    def matrix(self) -> np.ndarray:
        return confusion_matrix(self.classes, self.actual, self.predicted)


ScoresSubject = Subject[Options, Scores]


class ScoresView(ExplainView[Options, Scores]):
    name, title, group, order = "scores", "Scores", "Scores and tuning", 1
    defaults = Options()

    def obstacle(self, scene: Scene) -> Notice | None:
        return needs_targets(scene)

    def inputs(self, scene: Scene) -> object:
        return scene.problem, self.options(scene).rows

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Scores | None]:
        test = held_out_rows(scene)
        on_test = self.options(scene).rows == "test" and len(test) > 0
        asked = test if on_test else fit.rows
        rows = asked[np.isfinite(fit.predicted[asked])]
        actual, classes, rocs = targets(scene, rows), np.empty(0), []
        if scene.kind == "classification":
            classes = np.union1d(fit.model.classes, actual)
            for code, scores in class_scores(fit.model, fit.values[:, rows]).items():
                rocs.append(roc(code, scores, actual))
                yield None
        curves = tuple(filter(None, rocs))
        yield Scores(on_test, rows, len(asked) - len(rows), actual, fit.predicted[rows], classes, curves)

    def caption(self, subject: ScoresSubject) -> str:
        if not subject.study.on_test:
            return "Scores on the training points flatter the model, because it has already seen them."
        if subject.scene.kind == "regression":
            return "On points that it never saw, a perfect model would put every prediction on the diagonal."
        return "On points that the model never saw: which classes it confuses, and how well it ranks them."

    def formula(self, subject: ScoresSubject) -> str:
        if subject.scene.kind == "regression":
            return r"R^{2}=1-\mathrm{RMSE}^{2}\,/\,\mathrm{Var}(y)"
        if subject.options.plots == "matrix":
            return r"\mathrm{accuracy}=\mathrm{diagonal}\,/\,\mathrm{total}"
        return r"\mathrm{AUC}=P\,(\,f(x_{+})>f(x_{-})\,)"

    def controls(self, subject: ScoresSubject) -> Sequence[Control]:
        options, controls = subject.options, list[Control]()
        if len(held_out_rows(subject.scene)):
            controls.append(
                Choice("rows", "", options.rows, _ROW_CHOICES, self.setter("rows"), True, undoable=False)
            )
        else:
            controls.append(HOLD_OUT)
        if subject.scene.kind == "classification":
            controls.append(
                Choice("plots", "", options.plots, _PLOT_CHOICES, self.setter("plots"), True, undoable=False)
            )
        left_out = f"Left out: {counted(subject.study.unpredicted, 'point')} where the kernel is undefined."
        return [
            Row("scores", "", controls),
            *[Note("unpredicted", left_out)] * bool(subject.study.unpredicted),
        ]

    def figure(self, subject: ScoresSubject, page: Page) -> Figure:
        if subject.scene.kind == "regression":
            return _regression_figure(subject, page)
        wanted = subject.options.plots
        drawers = [draw for name, draw in (("matrix", _matrix), ("roc", _roc)) if wanted in (name, "both")]
        # On screen the canvas's legend is alongside, and a long second one would leave no room for two plots.
        crowded = page.live and wanted == "both" and len(subject.study.classes) > _MOST_KEYS
        layout = Layout(page, [] if crowded else list(_keys(subject, page.style)))
        cells = layout.cells(*[1] * len(drawers))
        return layout.figure(
            *(draw(subject, _square(cell), page.style) for draw, cell in zip(drawers, cells, strict=True))
        )


def _square(cell: Rect) -> Rect:
    rect = inside_axes(cell, titled=True)
    width, height = min(rect.width, 1.8 * rect.height), min(rect.height, rect.width)
    return Rect(rect.left + (rect.width - width) / 2, rect.top + (rect.height - height) / 2, width, height)


def _area_text(area: float, decimals: int) -> str:
    """Rounding a curve with a flaw up to 1 would be a different claim."""
    return f"{min(area, 1 - 10**-decimals) if area < 1 - 1e-12 else 1:.{decimals}f}"


def _which(scores: Scores) -> str:
    return "Test" if scores.on_test else "Training"


def _keys(subject: ScoresSubject, style: Style) -> Iterator[Key]:
    scores, names = subject.study, subject.scene.data.classes
    if len(scores.classes) > _MOST_NAMES or (len(scores.classes) > 2 and subject.options.plots != "matrix"):
        areas = {
            curve.code: f" ({_area_text(curve.area, 2)})"
            for curve in scores.rocs
            if subject.options.plots != "matrix"
        }
        for code in scores.classes.tolist():
            yield Key(shortened(names[code], 14) + areas.get(code, ""), style.class_marker(code))


def _matrix(subject: ScoresSubject, rect: Rect, style: Style) -> Plot:
    """The cell of actual class i and predicted class j is centred on (j, −i)."""
    scene, scores = subject.scene, subject.study
    matrix, classes, count = scores.matrix, scores.classes.tolist(), len(scores.classes)
    cells, named = Box(-0.5, count - 0.5, 0.5 - count, 0.5), count <= _MOST_NAMES
    rect = rect.inset(left=_NAME_ROOM * named)
    heading = 0.0 if named else min(1.0, 20 * (count + 1) / rect.height)
    frame = Frame(rect, Box(cells.left - heading, cells.right, cells.bottom - heading, cells.top))
    width, height = np.abs(frame.scale).tolist()
    depth = np.where(matrix > 0, 0.12 + 0.4 * matrix / matrix.sum(axis=1, keepdims=True).clip(min=1), 0)
    colours = [style.muted] * 2 if style.greyscale else [style.class_colour(3), style.class_colour(2)]
    marks: list[Mark] = [Field(style.tint(colours, np.eye(count, dtype=int), depth)[::-1], cells, False)]
    size = min(20.0, 0.75 * height, 1.5 * width / len(str(matrix.max())))
    if size >= 7:
        for i, j in np.argwhere((matrix > 0) | (count <= 6)).tolist():
            colour = style.ink if matrix[i, j] else style.faint
            marks.append(Label((j, -i), str(matrix[i, j]), colour, size, bold=i == j))
    for index, code in enumerate([] if named else classes):
        spots = np.array([(cells.left - heading / 2, -index), (index, cells.bottom - heading / 2)])
        marks.append(Markers(spots, style.class_marker(code, min(10.0, 0.7 * height))))
    chosen = np.isin(scores.rows, scene.picked)
    held = np.argwhere(confusion_matrix(scores.classes, scores.actual[chosen], scores.predicted[chosen]))
    inner = 1 - 3 / np.array([width, height])
    outlines = [rectangle(Box.centred(np.array([j, -i]), inner)) for i, j in held]
    marks.append(Curves(outlines, Stroke(style.accent, 2.4)))

    def pick_cell(scene: Scene, pointer: Pointer) -> Scene:
        j, i = np.rint(pointer.at * (1, -1)).clip(0, count - 1).astype(int)
        return pick(scene, scores.rows[(scores.actual == classes[i]) & (scores.predicted == classes[j])])

    names = [shortened(scene.data.classes[code]) for code in classes] * named
    axes = (
        Axis("predicted", tuple(enumerate(names))),
        Axis("actual", tuple((-index, name) for index, name in enumerate(names)), _NAME_ROOM * named),
    )
    share = accuracy(subject.fit, scores.rows)
    title = f"{_which(scores)} accuracy {'undefined' if share is None else percent(share)}"
    return Plot(frame, marks, axes, title, grips=[Grip(None, pick_cell)])


def _roc(subject: ScoresSubject, rect: Rect, style: Style) -> Plot:
    scores, frame = subject.study, Frame(rect, Box(-0.04, 1.04, -0.04, 1.04))
    marks: list[Mark] = [Curves([np.array([(0.0, 0.0), (1.0, 1.0)])], Stroke(style.faint, 1.2, DASHED))]
    ticks = ((0.0, "0"), (0.5, "0.5"), (1.0, "1"))
    axes = Axis("false positive rate", ticks), Axis("true positive rate", ticks)
    if not scores.rocs:
        return Plot(frame, marks, axes, "ROC", ["Needs two classes"])
    chosen, own_spots = np.isin(scores.rows, subject.scene.picked), np.full((len(scores.rows), 2), np.nan)
    two = len(scores.classes) == 2
    for index, curve in enumerate(scores.rocs):
        colour, inside = style.class_colour(curve.code), scores.actual == curve.code
        dash = _GREY_DASHES[index % len(_GREY_DASHES)]
        stroke = Stroke(style.ink, 1.8, dash) if style.greyscale else Stroke(colour, 2.2)
        path = np.vstack([curve.curve[:: len(curve.curve) // _MOST_VERTICES + 1], (1, 1)])
        if two:
            marks.append(Area([np.vstack([path, (1, 0)])], colour.faded(0.13)))
        marks.append(Curves([path], stroke))
        own_spots[inside | two] = curve.curve[curve.vertices[inside | two]]
        claimed = scores.predicted == curve.code
        working = np.array([[claimed[~inside].mean(), claimed[inside].mean()]])
        if two:
            marks.append(Markers(working, Marker("circle", 9, style.ink, Stroke(style.paper))))
            left = working[0, 0] > 0.6
            offset = (-10 if left else 10, -13 if working[0, 1] < 0.2 else 14)
            marks.append(Label(working[0], "f = 0", style.ink, 12, "right" if left else "left", offset))
        else:
            # Each shape sits at its own distance along its curve, so that none hides another.
            along = 0.6 + 0.7 * index / len(scores.rocs)
            spot = [[np.interp(along, path.sum(axis=1), rates) for rates in path.T]]
            marks.append(Markers(np.array(spot), style.class_marker(curve.code)))
    if np.count_nonzero(chosen) <= _MOST_HALOS:
        marks.append(Markers(own_spots[chosen], style.highlight(4)))
    written = _area_text(float(np.mean([curve.area for curve in scores.rocs])), 3)
    if two:
        name = shortened(subject.scene.data.classes[scores.rocs[0].code], 14)
        marks.append(Label((1, 0.07), f"positive: {name}", style.muted, 12, "right", (-4, 0)))
    else:
        marks.append(Label((1, 0.07), "each against the rest", style.muted, 12, "right"))
    grip = Grip(own_spots, lambda scene, pointer: pick(scene, [scores.rows[pointer.index]]))
    return Plot(frame, marks, axes, f"ROC: {'AUC' if two else 'mean AUC'} {written}", grips=[grip])


def _regression_figure(subject: ScoresSubject, page: Page) -> Figure:
    scene, fit, scores, style = subject.scene, subject.fit, subject.study, page.style
    perfect = Stroke(style.ink, 1.6)
    layout = Layout(page, [Key("perfect", perfect), Key("± ε", style.margin)])
    rows = sampled(scene, scores.rows, _MOST_POINTS)
    spots = np.column_stack([targets(scene, rows), fit.predicted[rows]])
    frame = Frame(_square(layout.body), Box.around(np.vstack([spots, spots[:, ::-1]])))
    diagonal = np.array([[frame.box.left] * 2, [frame.box.right] * 2])
    tube = np.array([0, fit.model.machines[0].epsilon])
    points, grip = linked_points(scene, rows, spots, style)
    marks = [Curves([diagonal - tube, diagonal + tube], style.margin), Curves([diagonal], perfect), *points]
    error, explained = (
        "undefined" if value is None else number(value)
        for value in (rmse(fit, scores.rows), r_squared(fit, scores.rows))
    )
    name = shortened(scene.data.names[scene.y])
    axes = linear_axes(frame, f"actual {name}", f"predicted {name}")
    title, stamps = (
        f"{_which(scores)} RMSE {error}, R² {explained}",
        sample_stamps(len(rows), len(scores.rows)),
    )
    return layout.figure(Plot(frame, marks, axes, title, stamps, [grip]))


VIEW = ScoresView()
