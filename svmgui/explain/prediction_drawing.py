"""Draws a prediction's terms: as a running sum, and as lines from the probe on the canvas."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.support import Terms
from svmgui.figure.axes import Axis, linear_axis
from svmgui.figure.classifier import side_colours
from svmgui.figure.figure import Figure, Grip, Plot, Pointer
from svmgui.figure.layout import Layout, shortened
from svmgui.figure.lines import handles
from svmgui.figure.marks import Area, Colour, Curves, Key, Label, Mark, Markers, Segments, Stroke, rectangle
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.figure.surface import Surface
from svmgui.scene.numbers import number
from svmgui.scene.points import pick
from svmgui.scene.projection import embedding, positions
from svmgui.scene.rows import scaled_features
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box
from svmgui.svm.kernels import kernel_matrix
from svmgui.svm.model import Machine

WEIGHT_NAMES = {"classification": "αy", "regression": "α − α*", "novelty": "α"}
_MOST_STEPS = 17
_ROW_HEIGHT = 18.0
_WORDS_WIDTH = 204.0
_MOST_LINES = 150
_MOST_DRAFT_LINES = 40
_WEIGHTS = 6
_MOST_TALLIES = 6
_BUMP_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Verdict:
    probe: np.ndarray
    values: np.ndarray
    """f of every machine."""
    machine: Machine
    value: float
    terms: Terms
    needed: int
    """How many rows give the same model."""

    @property
    def defined(self) -> bool:
        return bool(np.isfinite(self.values).all() and np.isfinite(self.terms.values).all())


@dataclass(frozen=True)
class _Step:
    words: str
    size: float
    colour: Colour
    row: int | None = None


def waterfall(scene: Scene, fit: Fit, verdict: Verdict, page: Page) -> Figure:
    """One row for each step of the sum, from y = 0 downwards, and a last one for f(x)."""
    style = page.style
    layout = Layout(page, _tallies(scene, fit, verdict, style) if verdict.defined else ())
    if not verdict.defined:
        words = Label((0.5, 0.5), "The kernel is undefined at the probe", style.muted)
        return layout.figure(Plot(Frame(layout.body, Box(0, 1, 0, 1)), [words]))
    whole = layout.body.inset(right=8, bottom=22)
    steps = _steps(scene, verdict, min(int(whole.height / _ROW_HEIGHT) - 2, _MOST_STEPS), style)
    steps.append(_Step("f(x)", verdict.value, style.accent))
    pitch = min(whole.height / (len(steps) + 1), 1.7 * _ROW_HEIGHT)
    whole = whole._replace(height=pitch * (len(steps) + 1))

    def pick_term(scene: Scene, pointer: Pointer) -> Scene:
        index = int(np.floor(-pointer.at[1]))
        row = steps[index].row if 0 <= index < len(steps) else None
        return pick(scene, [] if row is None else [row])

    def linked(plot: Plot) -> Plot:
        box = plot.frame.box
        picked = [index for index, step in enumerate(steps) if step.row in scene.picked]
        bands = [rectangle(Box(box.left, box.right, -index - 1, -index)) for index in picked]
        return replace(
            plot, marks=[Area(bands, style.accent.faded(0.18)), *plot.marks], grips=[Grip(None, pick_term)]
        )

    return layout.figure(
        linked(_bars(steps, whole.inset(left=_WORDS_WIDTH, top=pitch), style)),
        linked(_words(scene, steps, whole._replace(width=_WORDS_WIDTH), style)),
    )


def _bars(steps: list[_Step], rect: Rect, style: Style) -> Plot:
    """Each starts where the last one ended, so that they arrive at f(x)."""
    count, sizes = len(steps), np.array([step.size for step in steps])
    middles, totals = -0.5 - np.arange(count), np.cumsum(sizes[:-1])
    starts = np.column_stack([[0, *totals[:-1], 0], middles])
    ends = starts + np.outer(sizes, (1, 0))
    span = Box.around(np.concatenate([starts, ends]), 0.05)
    marks: list[Mark] = [
        Segments(ends[:-1] + np.array([0, 0.34]), ends[:-1] - (0, 1.34), Stroke(style.muted))
    ]
    for colour in dict.fromkeys(step.colour for step in steps):
        alike = [step.colour == colour for step in steps]
        marks.append(Segments(starts[alike], ends[alike], Stroke(colour, 0.68 * rect.height / count)))
    marks.append(Curves([np.array([(0, 0), (0, -count)])], Stroke(style.ink)))
    axis = linear_axis("", span.left, span.right, rect.width / 55)
    # An axis whose ticks need a factor or an offset has no room for it here, and the numbers are beside it.
    axes = (Axis() if axis.label else axis), Axis()
    return Plot(Frame(rect, Box(span.left, span.right, -count, 0)), marks, axes)


def _words(scene: Scene, steps: list[_Step], rect: Rect, style: Style) -> Plot:
    largest, words_end, sum_end = max(abs(step.size) for step in steps), rect.width - 68, rect.width - 6
    marks: list[Mark] = [
        Label((words_end, 0.5), f"({WEIGHT_NAMES[scene.kind]}) × K", style.muted, 12, "right"),
        Label((sum_end, 0.5), "term", style.muted, 12, "right"),
    ]
    spots: dict[int, list[tuple[float, float]]] = {}
    for index, step in enumerate(steps):
        middle, last = -index - 0.5, step is steps[-1]
        if step.row is not None and scene.kind == "classification":
            spots.setdefault(int(scene.data.labels[step.row]), []).append((7, middle))
        marks.append(Label((words_end, middle), step.words, style.ink, 12, "right", bold=last))
        marks.append(
            Label((sum_end, middle), _aligned(step.size, largest), style.ink, 12, "right", bold=last)
        )
    marks += [Markers(np.array(own), style.class_marker(code, 9)) for code, own in spots.items()]
    return Plot(Frame(rect, Box(0, rect.width, -len(steps), 1)), marks)


def probe_keys(scene: Scene, verdict: Verdict, style: Style) -> list[Key]:
    keys = [Key("term (wider is larger)", Stroke(style.faint, 5.0))]
    if _landmark(scene, verdict) is not None:
        words = "picked term, not to scale" if scene.kind == "regression" else "picked term"
        keys.append(Key(words, Stroke(style.accent, 1.4)))
    return keys


def probe_sketch(scene: Scene, verdict: Verdict, frame: Frame, page: Page) -> Sketch:
    style, sketch, spot = page.style, Sketch(), verdict.probe
    if (index := _landmark(scene, verdict)) is not None:
        sketch.under += _bump(scene, verdict, index, frame, page)
    values = verdict.terms.values[: _MOST_DRAFT_LINES if page.draft else _MOST_LINES]
    if verdict.defined and values.any():
        places, colours = positions(scene)[verdict.terms.rows[: len(values)]], _colours(scene, verdict, style)
        weights = np.rint(_WEIGHTS * np.abs(values) / abs(values[0])).astype(int)
        for weight, positive in sorted(set(zip(weights.tolist(), (values > 0).tolist(), strict=True))):
            ends = places[(weights == weight) & ((values > 0) == positive)]
            colour = colours[positive].faded(0.2 + 0.6 * (weight / _WEIGHTS) ** 0.5)
            stroke = Stroke(colour, 0.5 + 0.7 * weight)
            sketch.under.append(Segments(np.broadcast_to(spot, ends.shape), ends, stroke))
    leftwards = spot[0] > frame.box.right - 130 / frame.scale[0]
    words, offset = f"f(x) = {number(verdict.value)}", (-17 if leftwards else 17, -17)
    sketch.over += handles(spot[None], style)
    sketch.over.append(
        Label(
            spot,
            words,
            style.accent,
            13,
            "right" if leftwards else "left",
            offset,
            True,
            style.paper.faded(0.85),
        )
    )
    return sketch


def _steps(scene: Scene, verdict: Verdict, room: int, style: Style) -> list[_Step]:
    """The largest terms and the picked one, the rest as one sum for each sign, and then b."""
    terms, colours = verdict.terms, _colours(scene, verdict, style)
    values = terms.values
    shown = list(range(len(values) if len(values) < room else min(len(values), max(1, room - 3))))
    if (index := _landmark(scene, verdict)) is not None and index not in shown:
        shown[-1] = index
    shown.sort(key=lambda i: values[i] <= 0)
    rest = np.delete(values, shown)
    steps = []
    for positive in (True, False):
        for i in (i for i in shown if (values[i] > 0) == positive):
            words = f"{_factor(terms.coef[i])} × {_factor(terms.kernel[i])}"
            steps.append(_Step(words, float(values[i]), colours[positive], int(terms.rows[i])))
        if len(others := rest[(rest > 0) == positive]):
            steps.append(_Step(f"{len(others):,} more", float(others.sum()), colours[positive].faded(0.45)))
    return [*steps, _Step("−ρ" if scene.kind == "novelty" else "b", verdict.machine.bias, style.muted)]


def _aligned(value: float, largest: float) -> str:
    """With as many decimals as the largest of its column needs, so that the column adds up by eye."""
    if not 1e-3 <= largest < 1e6:
        return number(value, 2)
    decimals = int(np.clip(3 - np.floor(np.log10(largest)), 0, 5))
    return f"{value:+z.{decimals}f}".replace("-", "−")


def _factor(value: float) -> str:
    return number(value, 3 if 0.01 <= abs(value) < 1e5 else 1)


def _colours(scene: Scene, verdict: Verdict, style: Style) -> list[Colour]:
    """For negative terms and for positive ones."""
    if style.greyscale:
        return [style.ink, style.class_colour(2)]
    if scene.kind != "classification":
        return [style.class_colour(1), style.class_colour(0)]
    negative, positive = side_colours(verdict.machine, style)
    return [style.muted if verdict.machine.negative is None else negative, positive]


def _tallies(scene: Scene, fit: Fit, verdict: Verdict, style: Style) -> list[Key]:
    """The leading classes with their votes, or with their f."""
    model, by_votes = fit.model, scene.settings.multiclass == "ovo"
    if len(model.machines) == 1:
        return []
    scores = model.votes(verdict.values[:, None])[:, 0] if by_votes else verdict.values
    keys = []
    for index in np.argsort(-scores, kind="stable")[:_MOST_TALLIES].tolist():
        code, score = model.classes[index], float(scores[index])
        tally = f"{score:.0f} vote{'s' * (score != 1)}" if by_votes else f"f = {number(score)}"
        keys.append(Key(f"{shortened(scene.data.classes[code], 14)}: {tally}", style.class_marker(code)))
    return keys


def _landmark(scene: Scene, verdict: Verdict) -> int | None:
    """The index among the terms of the picked support vector."""
    if len(scene.picked) != 1:
        return None
    found = np.flatnonzero(verdict.terms.rows == scene.picked[0])
    return int(found[0]) if len(found) else None


def _bump(scene: Scene, verdict: Verdict, index: int, frame: Frame, page: Page) -> Iterator[Mark]:
    """One support vector's term, everywhere."""
    style, box, terms = page.style, frame.box, verdict.terms
    landmark = scaled_features(scene, terms.rows[[index]])

    def term_at(places: np.ndarray) -> np.ndarray:
        return (
            terms.coef[index]
            * kernel_matrix(scene.settings, landmark, embedding(scene).features_at(places))[0]
        )

    if scene.kind == "regression":
        xs = np.linspace(box.left, box.right, 400)
        heights = np.nan_to_num(term_at(np.column_stack([xs, xs])))
        # Terms largely cancel, so at full size one would leave the picture.
        heights *= 0.25 * box.size[1] / (np.abs(heights).max() or 1.0)
        base = box.bottom + 0.02 * box.size[1] - min(heights.min(), 0)
        curve = np.column_stack([xs, base + heights])
        yield Area([np.concatenate([curve, [(box.right, base), (box.left, base)]])], style.accent.faded(0.2))
        yield Curves([curve], Stroke(style.accent, 1.6))
        return
    nodes = min(60 if page.draft else 200, int((_BUMP_CELLS / landmark.size) ** 0.5) + 4)
    xs, ys = np.linspace((box.left, box.bottom), (box.right, box.top), nodes).T
    heights = term_at(np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2)).reshape(nodes, nodes)
    peak = np.abs(heights[np.isfinite(heights)]).max(initial=0)
    if peak:
        surface, shares = Surface(xs, ys, heights[None], np.arange(nodes), np.arange(nodes)), heights / peak
        yield surface.field(style.tint([style.accent], np.zeros(shares.shape, int), 0.4 * np.abs(shares)))
        contours = surface.contours(shares)
        levels = np.array([-0.8, -0.6, -0.4, -0.2, 0.2, 0.4, 0.6, 0.8])
        yield Curves([path for level in levels for path in contours.curves(level)], Stroke(style.accent, 1.2))
