"""Small pictures of the model over a range of C and γ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.ladders import Ladder, changes_at, ladders_for, problem_without, tuned_names
from svmgui.analysis.refits import paced, refit, sample_of, strata, training_sample
from svmgui.explain.linking import sample_stamps
from svmgui.explain.tuning import apply_cell, cell_text, ladder_axis, needs_points, needs_something_to_tune
from svmgui.explain.view import ExplainView, NoOptions, Subject
from svmgui.figure.figure import Figure, Grip, Plot
from svmgui.figure.layout import LINE_HEIGHT, Layout, inside_axes
from svmgui.figure.marks import Curves, Key, Label, Mark, Markers, Stroke, rectangle
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.picture import sketch_model
from svmgui.figure.points import picked_markers
from svmgui.scene.controls import Notice
from svmgui.scene.derived import fit_view
from svmgui.scene.projection import positions
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box, View
from svmgui.svm.kernels import KERNELS
from svmgui.svm.trainer import Trainer

_MOST_ROWS = 2000
_MOST_DOTS = 150
_MOST_HALOS = 20
_GAP = 2.0
_RUNGS = {"C": slice(2, None, 4), "nu": slice(1, None, 4), "gamma": slice(3, 10, 2)}
"""Which of the search's values to show when there are two parameters. One alone takes every other value."""

Cell = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Gallery:
    ladders: tuple[Ladder, ...]
    fits: dict[Cell, Fit]
    """Those finished so far, by their rung on each ladder."""
    trained_on: int
    view: View


GallerySubject = Subject[NoOptions, Gallery]


class GalleryView(ExplainView[NoOptions, Gallery]):
    name, title, group, order = "gallery", "Gallery of C and γ", "Scores and tuning", 3
    defaults = NoOptions()
    slow = True
    needs_model = False

    def obstacle(self, scene: Scene) -> Notice | None:
        return needs_points(scene, 2) or needs_something_to_tune(scene)

    def inputs(self, scene: Scene) -> object:
        return problem_without(scene, tuned_names(scene.settings)), scene.axes, scene.slice

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Gallery | None]:
        return paced(_filling(scene))

    def caption(self, subject: GallerySubject) -> str:
        effects = {
            "C": "a larger C tolerates fewer violations",
            "nu": "a larger ν allows more violations",
            "gamma": "a larger γ is less smooth",
        }
        words = " and ".join(effects[ladder.name] for ladder in subject.study.ladders)
        return f"A{words[1:]}; click a picture to apply its settings."

    def formula(self, subject: GallerySubject) -> str:
        penalty = subject.study.ladders[0].name
        if penalty == "nu":
            return r"\mathrm{margin\ errors}\le\nu\,n\le\mathrm{support\ vectors}"
        if penalty == "C":
            return r"\min\ \tfrac{1}{2}{\Vert w\Vert}^{2}+C\,{\textstyle\sum_i}\,\xi_i"
        return KERNELS[subject.scene.settings.kernel].formula

    def figure(self, subject: GallerySubject, page: Page) -> Figure:
        ladders, in_use = subject.study.ladders, Stroke(page.style.accent, 5)
        keys = [Key("nearest to the settings in use", replace(in_use, width=2.5))]
        layout = Layout(page, keys)
        notes = "; ".join(sample_stamps(subject.study.trained_on, len(subject.fit.rows)))
        if len(ladders) == 2:
            rect = inside_axes(layout.body, titled=bool(notes))
            columns, lines = (len(ladder.values) for ladder in ladders)
            axes = ladder_axis(ladders[0], rect.width, 0), ladder_axis(ladders[1], rect.height, 0)
            surround = Plot(Frame(rect, Box(-0.5, columns - 0.5, -0.5, lines - 0.5)), [], axes, notes)
            rects = {
                (i, j): _tile(rect, i, lines - 1 - j, columns, lines) for i, j in np.ndindex(columns, lines)
            }
            tiles = [_thumbnail(subject, cell, tile, page, in_use) for cell, tile in rects.items()]
        else:
            rect = layout.body.inset(top=LINE_HEIGHT * bool(notes))
            columns, lines = (3, 2) if rect.width > rect.height else (2, 3)
            surround, tiles = Plot(Frame(rect, Box(0, 1, 0, 1)), [], title=notes), []
            for rung in range(len(ladders[0].values)):
                tile = _tile(rect, rung % columns, rung // columns, columns, lines).inset(top=LINE_HEIGHT + 2)
                thumbnail = _thumbnail(subject, (rung,), tile, page, in_use)
                tiles.append(replace(thumbnail, title=cell_text(ladders, (rung,))))
        return layout.figure(surround, *tiles)


def _filling(scene: Scene) -> Iterator[Gallery | None]:
    sample = training_sample(scene, _MOST_ROWS)
    full = ladders_for(scene, sample)
    ladders = tuple(
        replace(ladder, values=ladder.values[_RUNGS[ladder.name] if len(full) == 2 else slice(None, None, 2)])
        for ladder in full
    )
    view = fit_view(scene).view
    plain = replace(scene, layers=frozenset({"field", "boundary"}), solo=None)
    fits: dict[Cell, Fit] = {}
    trainer = Trainer()
    for reverse in np.ndindex(*(len(ladder.values) for ladder in ladders[::-1])):
        settings = replace(scene.settings, **changes_at(ladders, reverse[::-1]))
        model = yield from refit(trainer, sample.features, sample.targets, settings, sample.weights)
        unknown = np.broadcast_to(np.nan, (len(model.machines), len(scene.data)))
        fits[reverse[::-1]] = Fit(replace(plain, settings=settings), model, sample.rows, unknown, 0.0)
        yield Gallery(ladders, dict(fits), len(sample.rows), view)


def _tile(rect: Rect, column: int, line: int, columns: int, lines: int) -> Rect:
    width, height = rect.width / columns, rect.height / lines
    return Rect(rect.left + column * width, rect.top + line * height, width, height).inset(*[_GAP] * 4)


def _thumbnail(subject: GallerySubject, cell: Cell, rect: Rect, page: Page, in_use: Stroke) -> Plot:
    scene, gallery, style = subject.scene, subject.study, page.style
    frame, fit = Frame.showing(rect, gallery.view.box, gallery.view.aspect), gallery.fits.get(cell)
    # Lines one pixel wide are painted many times faster.
    width = 1 / page.zoom if page.draft else 1.4
    marks = [
        replace(mark, stroke=replace(mark.stroke, width=width)) if isinstance(mark, Curves) else mark
        for mark in (_model_marks(fit, frame, replace(page, draft=False)) if fit else ())
    ]
    if fit and 0 < len(scene.picked) <= _MOST_HALOS:
        marks.append(picked_markers(scene, positions(scene), style, 0))
    nearest = np.rint([ladder.position(scene.settings) for ladder in gallery.ladders])
    marks.append(Curves([rectangle(frame.box)], in_use if (nearest == cell).all() else Stroke(style.faint)))
    apply = partial(apply_cell, gallery.ladders, cell)
    return Plot(frame, marks, grips=[Grip(None, lambda scene, pointer: apply(scene), "Apply settings")])


@lru_cache(maxsize=32)
def _model_marks(fit: Fit, frame: Frame, page: Page) -> tuple[Mark, ...]:
    """Kept, because the gallery is drawn again whenever the canvas is."""
    if not fit.model.machines:
        return (Label(frame.box.centre, "no model", page.style.muted, 12),)
    scene, rows = fit.scene, sample_of(fit.scene, fit.rows, _MOST_DOTS).rows
    marks = sketch_model(scene, fit, frame, page).under
    places = positions(scene)[rows]
    size = min(max(min(frame.rect.width, frame.rect.height) / 28, 2.4), 5)
    groups = strata(scene, rows)
    for code in np.unique(groups).tolist():
        marks.append(Markers(places[groups == code], page.style.class_marker(code, size)))
    return tuple(marks)


VIEW = GalleryView()
