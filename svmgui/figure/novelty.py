"""A one-class model on the canvas: its region, its pieces, and a Gaussian to compare."""

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.figure.marks import DASHED, Area, Curves, Stroke
from svmgui.figure.page import Frame, Page
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.figure.surface import sample
from svmgui.scene.projection import embedding, positions
from svmgui.scene.scene import Scene


def sketch_novelty(scene: Scene, fit: Fit, frame: Frame, page: Page) -> Sketch:
    style, layers, sketch, machine = page.style, scene.layers, Sketch(), fit.model.machines[0]
    places = positions(scene)[fit.rows]
    free = places[machine.free] if fit.solved and len(scene.features) == 2 else None
    surface = sample(fit.model, embedding(scene), frame, page, free)
    if free is not None and not fit.model.flat:
        surface.pin(0, free, np.zeros(len(free)), 2 * machine.tolerance)
    contours = surface.contours(surface.values[0])
    if not fit.model.flat:
        if "clusters" in layers:
            pieces = sorted(contours.pieces(), key=lambda rings: rings[0][:, 0].min())
            colours = (style.class_colour(index).faded(style.shading) for index in range(len(pieces)))
            sketch.under += map(Area, pieces, colours)
        elif "field" in layers:
            values = surface.evenly(surface.values[0])
            peak = max(machine.values.max(), 0.05 * abs(machine.bias), 1e-300)
            depth = 0.7 * style.shading * np.tanh(values / peak)
            sketch.under.append(Area(contours.region(), style.class_colour(0).faded(0.3 * style.shading)))
            sketch.under.append(surface.field(style.tint([style.class_colour(0)], np.array(0), depth)))
        if "boundary" in layers:
            sketch.under.append(Curves(contours.curves(), style.boundary))
    if "ellipse" in layers and len(places) > 2:
        sketch.under.append(Curves([gaussian_ellipse(places, scene.settings.nu)], ellipse_stroke(style)))
    return sketch


def ellipse_stroke(style: Style) -> Stroke:
    return Stroke(style.muted if style.greyscale else style.class_colour(1), 2.0, DASHED)


def gaussian_ellipse(points: np.ndarray, outside: float) -> np.ndarray:
    """The fitted Gaussian's level curve that leaves a share `outside` of its mass beyond it."""
    variances, directions = np.linalg.eigh(np.cov(points.T))
    radii = np.sqrt(-2 * np.log(outside) * variances.clip(min=0))
    angles = np.linspace(0, 2 * np.pi, 361)
    return points.mean(axis=0) + (np.column_stack([np.cos(angles), np.sin(angles)]) * radii) @ directions.T
