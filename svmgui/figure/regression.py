"""A regression model on the canvas: its curve, its tube and the slack outside it."""

from functools import partial

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.figure.figure import Grip, Pointer
from svmgui.figure.marks import Area, Curves, Segments, Stroke
from svmgui.figure.page import Frame, Page
from svmgui.figure.sketch import Sketch
from svmgui.scene.edits import configure
from svmgui.scene.projection import embedding, positions
from svmgui.scene.scene import Scene
from svmgui.svm.model import Model

_NO_POINTS = np.empty(0)


def sketch_regression(scene: Scene, fit: Fit, frame: Frame, page: Page) -> Sketch:
    style, layers, sketch, machine = page.style, scene.layers, Sketch(), fit.model.machines[0]
    places = positions(scene)[fit.rows]
    curve = fitted_curve(scene, fit.model, frame, page, places[machine.free, 0])
    half_height = np.array([0, machine.epsilon])
    edges = [curve - half_height, curve + half_height]
    if "field" in layers:
        lower, upper = (edge[np.isfinite(curve[:, 1])] for edge in edges)
        tube = np.concatenate([lower, upper[::-1]])
        sketch.under.append(Area([tube], style.class_colour(0).faded(0.45 * style.shading)))
    if "slack" in layers and fit.solved and len(scene.features) == 1:
        outside = machine.bound & (machine.slack > 0)
        starts = places[outside]
        ends = starts - np.outer(np.sign(machine.coef[outside]) * machine.slack[outside], [0, 1])
        sketch.under.append(
            Segments(starts, ends, Stroke(style.muted if style.greyscale else style.class_colour(1), 1.6))
        )
    if "margins" in layers:
        sketch.under.append(Curves(edges, style.margin))
        if scene.settings.task == "epsilon-svr":
            sketch.grips.append(Grip(np.concatenate(edges), partial(_drag_tube, curve), "Change ε", True))
    if "boundary" in layers:
        sketch.under.append(Curves([curve], style.boundary))
    return sketch


def fitted_curve(
    scene: Scene, model: Model, frame: Frame, page: Page, through: np.ndarray = _NO_POINTS
) -> np.ndarray:
    """(x, f(x)) across the frame, with a vertex at each x in `through`."""
    box = frame.box
    count = int(frame.rect.width * page.zoom / (3 if page.draft else 1)) + 2
    xs = np.union1d(
        np.linspace(box.left, box.right, count), through[(through > box.left) & (through < box.right)]
    )
    values = model.decision(embedding(scene).features_at(np.column_stack([xs, np.zeros(len(xs))])))[0]
    return np.column_stack([xs, np.where(np.isfinite(values), values, np.nan)])


def _drag_tube(curve: np.ndarray, scene: Scene, pointer: Pointer) -> Scene:
    """Measures from the curve as it was at the press, so that the edge does not chase itself."""
    distance = abs(pointer.at[1] - np.interp(pointer.at[0], curve[:, 0], curve[:, 1]))
    if not pointer.travel.any() or not np.isfinite(distance):
        return scene
    return configure(scene, epsilon=float(f"{distance:.3g}"))
