"""Boundaries as bare curves, and pinning one to compare with the next."""

from dataclasses import replace

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.figure.marks import Stroke
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.regions import boundary_curves
from svmgui.figure.regression import fitted_curve
from svmgui.figure.style import Style
from svmgui.figure.surface import sample
from svmgui.scene.parameters import describe
from svmgui.scene.projection import embedding
from svmgui.scene.scene import Ghost, Scene
from svmgui.svm.model import Model

MOST_GHOSTS = 4
_COLOURS = (2, 3, 4, 6)
_DASHES = ((2.5, 3.0), (10.0, 3.0, 2.5, 3.0), (12.0, 5.0), (2.5, 3.0, 2.5, 8.0))
_TRACING_PAGE = Page(1800, 1400, live=True)
_SURROUNDINGS = 3.0


def boundary_of(scene: Scene, model: Model, frame: Frame, page: Page) -> list[np.ndarray]:
    """Any model's boundary, or its regression curve, in the scene's canvas units."""
    if not model.machines:
        return []
    if scene.kind == "regression":
        return [fitted_curve(scene, model, frame, page)]
    return boundary_curves(model, sample(model, embedding(scene), frame, page))


def ghost_of(scene: Scene, fit: Fit) -> Ghost:
    """Traced well beyond the view, so that it survives a pan or a wider window."""
    box = scene.view.box.zoomed(1 / _SURROUNDINGS, scene.view.box.centre)
    frame = Frame(Rect(0, 0, _TRACING_PAGE.width, _TRACING_PAGE.height), box)
    focus = fit.focus(scene)
    if focus is not None and len(fit.model.machines) > 1:
        surface = sample(fit.model, embedding(scene), frame, _TRACING_PAGE)
        paths = surface.contours(surface.values[focus]).curves()
    else:
        paths = boundary_of(scene, fit.model, frame, _TRACING_PAGE)
    return Ghost(describe(scene.settings), tuple(paths))


def pin(scene: Scene, ghost: Ghost) -> Scene:
    return replace(scene, ghosts=(*scene.ghosts, ghost)[-MOST_GHOSTS:])


def ghost_stroke(index: int, style: Style) -> Stroke:
    colour = style.muted if style.greyscale else style.class_colour(_COLOURS[index % MOST_GHOSTS])
    return Stroke(colour, 2.4, _DASHES[index % MOST_GHOSTS])
