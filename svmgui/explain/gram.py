"""The Gram matrix as a heat map, ordered by class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.refits import strata
from svmgui.explain.linking import sample_stamps, sampled
from svmgui.explain.obstacles import has_feature_space
from svmgui.explain.view import ExplainView, NoOptions, Subject
from svmgui.figure.figure import Figure, Grip, Plot, Pointer
from svmgui.figure.layout import Layout
from svmgui.figure.legend import data_keys
from svmgui.figure.marks import Area, Curves, Field, Key, Mark, Segments, Stroke, rectangle
from svmgui.figure.page import Frame, Page
from svmgui.figure.picture import Overlay
from svmgui.figure.sketch import Sketch
from svmgui.scene.controls import Control, Notice, Readout
from svmgui.scene.numbers import number
from svmgui.scene.points import pick
from svmgui.scene.projection import positions
from svmgui.scene.rows import scaled_features, training_rows
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box
from svmgui.svm.kernels import kernel_matrix

_MOST_ROWS = 300
_STRIP = 0.035
"""The width of the class strips, as a share of the matrix."""


@dataclass(frozen=True, eq=False)
class Gram:
    rows: np.ndarray
    """Scene rows, by class and then from left to right."""
    values: np.ndarray


GramSubject = Subject[NoOptions, Gram]


class GramView(ExplainView[NoOptions, Gram]):
    name, title, order = "gram", "Gram matrix", 5
    defaults = NoOptions()
    needs_model = False

    def obstacle(self, scene: Scene) -> Notice | None:
        return None if len(training_rows(scene)) else Notice("Place some points to see their Gram matrix.")

    def inputs(self, scene: Scene) -> object:
        return scene.problem, scene.x, scene.picked[:2] if len(scene.data) > _MOST_ROWS else ()

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Gram]:
        rows = sampled(scene, fit.rows, _MOST_ROWS)
        rows = rows[np.lexsort([scene.data.columns[scene.x].values[rows], strata(scene, rows)])]
        features = scaled_features(scene, rows)
        yield Gram(rows, kernel_matrix(scene.settings, features, features))

    def caption(self, subject: GramSubject) -> str:
        return "The solver sees only this table: how alike the kernel finds each pair of points."

    def formula(self, subject: GramSubject) -> str:
        return r"K_{ij}=K(x_i,x_j)" + r"=\varphi(x_i)\cdot\varphi(x_j)" * has_feature_space(subject.scene)

    def controls(self, subject: GramSubject) -> Sequence[Control]:
        cell = _picked_cell(subject)
        text = number(subject.study.values[cell]) if cell else "click a cell"
        return [Readout("entry", "K of the picked pair", text)]

    def figure(self, subject: GramSubject, page: Page) -> Figure:
        scene, gram, style, count = subject.scene, subject.study, page.style, len(subject.study.rows)
        known = gram.values[np.isfinite(gram.values)]
        # A few huge entries, as polynomial kernels have, would leave the rest blank.
        deepest = float(np.quantile(np.abs(known[::7]), 0.99) if len(known) else 0) or 1.0
        colours = [style.ink, style.muted if style.greyscale else style.class_colour(2)]
        keys = [
            *(() if page.live else data_keys(scene, style)),  # In the window, the canvas has them.
            Key(f"K {'≥' if (known > 1.001 * deepest).any() else '='} {number(deepest, 2)}", colours[0]),
            Key("0", style.ink.faded(0.04)),
        ]
        keys += [Key("negative", colours[1])] * bool((known < 0).any())
        layout, strip = Layout(page, keys), _STRIP * count
        frame = Frame.showing(layout.body, Box(-1.5 * strip, 1.01 * count, -1.01 * count, 1.5 * strip), 1.0)
        square = Box(0, count, -count, 0)
        pixels = style.tint(colours, gram.values < 0, np.abs(gram.values) / deepest)
        marks: list[Mark] = [
            Field(pixels[::-1], square, smooth=False),
            Curves([rectangle(square)], Stroke(style.faint)),
        ]
        for code, first, size in zip(
            *np.unique(strata(scene, gram.rows), return_index=True, return_counts=True), strict=True
        ):
            above = rectangle(Box(first, first + size, 0.3 * strip, 1.3 * strip))
            marks.append(Area([above, -above[:, ::-1]], style.class_colour(code)))
        if cell := _picked_cell(subject):
            down, across = -cell[0] - 0.5, cell[1] + 0.5
            starts, ends = np.array([(0, down), (across, 0)]), np.array([(count, down), (across, -count)])
            marks.append(Segments(starts, ends, Stroke(style.accent, 1.6)))

        def pick_cell(scene: Scene, pointer: Pointer) -> Scene:
            indices = np.clip([-pointer.at[1], pointer.at[0]], 0, count - 1).astype(int)
            return pick(scene, list(dict.fromkeys(gram.rows[indices].tolist())))

        stamps = sample_stamps(count, len(subject.fit.rows))
        return layout.figure(Plot(frame, marks, stamps=stamps, grips=[Grip(None, pick_cell)]))

    def overlay(self, subject: GramSubject, page: Page) -> Overlay | None:
        if len(subject.scene.picked) != 2:
            return None
        link = Curves([positions(subject.scene)[list(subject.scene.picked)]], Stroke(page.style.accent, 1.6))
        return Overlay(lambda frame: Sketch(under=[link]))


def _picked_cell(subject: GramSubject) -> tuple[int, int] | None:
    rows = subject.study.rows.tolist()
    indices = [rows.index(row) for row in subject.scene.picked[:2] if row in rows]
    return (indices[0], indices[-1]) if indices else None


VIEW = GramView()
