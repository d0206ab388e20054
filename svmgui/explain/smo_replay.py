"""What the two views of an SMO run share: the run itself, and its model so far on the canvas."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.smo_run import MOST_STEPS, Run, model_after, recording
from svmgui.explain.linking import sample_stamps, sampled
from svmgui.explain.obstacles import needs_task, needs_two_classes
from svmgui.explain.transport import Options, Replay, position
from svmgui.explain.view import Subject
from svmgui.figure.classifier import decision_field
from svmgui.figure.marks import Curves, Key, Markers
from svmgui.figure.page import Frame, Page
from svmgui.figure.points import marker_size, ring
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.figure.surface import sample
from svmgui.scene.controls import Notice
from svmgui.scene.projection import embedding, positions
from svmgui.scene.scene import Scene

_MOST_ROWS = 2000


class SmoReplay(Replay[Options, Run]):
    def chosen_pairs(self, scene: Scene) -> dict[int, tuple[int, int]]:
        """The scene's rows to move at some steps, in place of the solver's choice."""
        return {}

    def obstacle(self, scene: Scene) -> Notice | None:
        return needs_task(scene, "c-svc") or needs_two_classes(scene)

    def hides_model(self, scene: Scene) -> bool:
        return True

    def inputs(self, scene: Scene) -> object:
        return scene.problem, scene.seed, self.chosen_pairs(scene)

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Run | None]:
        signs, step = fit.model.machines[0].signs, self.options(scene).step
        # The sample must stay the same when points are picked, and must hold both classes.
        rows = sampled(replace(scene, picked=()), fit.rows, _MOST_ROWS)
        if np.ptp(scene.data.labels[rows]) == 0:
            rows = np.union1d(rows, fit.rows[[signs.argmin(), signs.argmax()]])
        return recording(fit, rows, self.chosen_pairs(scene), MOST_STEPS if step < 0 else int(step))


def limits(subject: Subject[Options, Run]) -> list[str]:
    """Each way in which the run falls short of the fit."""
    run = subject.study
    cut_short = [f"Cut short at {run.length:,} steps"] * (run.complete and not run.converged)
    return sample_stamps(len(run.rows), len(subject.fit.rows)) + cut_short


def run_places(subject: Subject[Options, Run]) -> np.ndarray:
    return positions(subject.scene)[subject.study.rows]


def keys_so_far(subject: Subject[Options, Run], style: Style) -> list[Key]:
    run, layers = subject.study, subject.scene.layers
    finished = run.converged and position(subject.options, run) == run.length
    whose = "the sample’s " if len(run.rows) < len(subject.fit.rows) else ""
    keys = [Key(whose + ("boundary" if finished else "boundary so far"), style.boundary)]
    keys += [Key("margins", style.margin)] * ("margins" in layers)
    if "support" in layers and subject.scene.settings.hard_margin:
        keys.append(Key("α > 0", ring(style, 8, free=True)))
    elif "support" in layers:
        keys += [Key("0 < α < C", ring(style, 8, free=True)), Key("α = C", ring(style, 8, free=False))]
    return keys


def sketch_so_far(subject: Subject[Options, Run], frame: Frame, page: Page) -> Sketch:
    scene, style, sketch = subject.scene, page.style, Sketch()
    model = model_after(subject.study, position(subject.options, subject.study))
    machine, places = model.machines[0], run_places(subject)
    if not model.flat:
        surface = sample(model, embedding(scene), frame, page)
        contours = surface.contours(surface.values[0])
        if "field" in scene.layers:
            sketch.under.append(decision_field(subject.fit.model.machines[0], surface, 0, style))
        if "margins" in scene.layers:
            sketch.under.append(Curves(contours.curves(-1) + contours.curves(1), style.margin))
        sketch.under.append(Curves(contours.curves(), style.boundary))
    if "support" in scene.layers:
        size = marker_size(len(scene.data))
        sketch.over.append(Markers(places[machine.bound], ring(style, size, free=False)))
        sketch.over.append(Markers(places[machine.free], ring(style, size, free=True)))
    return sketch
