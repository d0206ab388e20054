"""One machine on the canvas: its field, boundary, margins, slack and normal."""

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.figure.marks import Arrow, Colour, Curves, Field, Label, Segments, Stroke
from svmgui.figure.page import Frame, Page
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.figure.surface import Surface, sample
from svmgui.scene.projection import embedding, positions
from svmgui.scene.scene import Scene
from svmgui.svm.model import Machine

_ARROW_LENGTH = 62.0
_MOST_STICKS = 5000
_MOST_PAIRS = 4_000_000


def sketch_classifier(scene: Scene, fit: Fit, focus: int, frame: Frame, page: Page) -> Sketch:
    machine, style, layers = fit.model.machines[focus], page.style, scene.layers
    on_plane = fit.solved and len(scene.features) == 2
    places = positions(scene)[fit.rows[machine.rows]] if on_plane else None
    free = None if places is None else places[machine.free]
    surface = sample(fit.model, embedding(scene), frame, page, free)
    if free is not None and machine.constant is None:
        surface.pin(focus, free, machine.signs[machine.free], 2 * machine.tolerance)
    sketch = Sketch()
    if "probability" in layers and fit.calibration:
        sketch.under.append(probability_field(fit, surface, style))
    elif "field" in layers:
        sketch.under.append(decision_field(machine, surface, focus, style))
    if machine.constant is not None:
        return sketch
    contours = surface.contours(surface.values[focus])
    margins = {side: contours.curves(side) for side in (-1, 1) if layers & {"margins", "slack"}}
    if "slack" in layers and places is not None:
        sketch.under += _slack_sticks(scene, machine, places, margins, style)
    if "margins" in layers:
        sketch.under.append(Curves(margins[-1] + margins[1], style.margin))
    if "boundary" in layers:
        sketch.under.append(Curves(contours.curves(), style.boundary))
    if "normal" in layers and machine.weights is not None:
        sketch.over += _normal(scene, machine, machine.weights, frame, style)
    return sketch


def side_colours(machine: Machine, style: Style) -> list[Colour]:
    """For f < 0 and for f > 0."""
    return [style.faint if c is None else style.class_colour(c) for c in (machine.negative, machine.positive)]


def decision_field(machine: Machine, surface: Surface, index: int, style: Style) -> Field:
    values = surface.evenly(surface.values[index])
    size = np.abs(values).clip(max=1e6)
    return surface.field(
        style.tint(side_colours(machine, style), values > 0, style.shading * size / (size + 1.1))
    )


def probability_field(fit: Fit, surface: Surface, style: Style) -> Field:
    """The likeliest class's colour, as deep as its lead over the runner-up."""
    assert fit.calibration is not None
    coarse = surface.thinned(40_000 // len(fit.model.classes))
    defined = np.isfinite(coarse.values).all(axis=0)
    chances = fit.calibration.probabilities(np.where(defined, coarse.values, 0))
    second, first = np.sort(chances, axis=0)[-2:]
    colours = [style.class_colour(code) for code in fit.model.classes]
    return coarse.field(
        style.tint(colours, chances.argmax(axis=0), 1.3 * style.shading * (first - second) * defined)
    )


def _slack_sticks(
    scene: Scene, machine: Machine, places: np.ndarray, margins: dict[int, list[np.ndarray]], style: Style
) -> list[Segments]:
    """Each violator's shortest way back to its own margin, as the model measures distance."""
    plane, sticks = embedding(scene), []
    for side, colour in zip((-1, 1), side_colours(machine, style), strict=True):
        violators = np.flatnonzero((machine.signs == side) & machine.bound & (machine.slack > 0))[
            :_MOST_STICKS
        ]
        starts = places[violators]
        if machine.weights is not None:
            shift = np.outer(side * machine.slack[violators], machine.weights) / machine.norm**2
            ends = plane.positions_of(plane.features_at(starts) + shift)
        elif margins[side]:
            curve = np.concatenate(margins[side])
            curve = curve[:: 1 + len(curve) * len(starts) // _MOST_PAIRS]
            targets, sources = (curve - curve[0]) / plane.spread, (starts - curve[0]) / plane.spread
            ends = curve[((targets**2).sum(axis=1) / 2 - sources @ targets.T).argmin(axis=1)]
        else:
            continue
        sticks.append(Segments(starts, ends, Stroke(style.muted if style.greyscale else colour, 1.3)))
    return sticks


def _normal(
    scene: Scene, machine: Machine, weights: np.ndarray, frame: Frame, style: Style
) -> list[Arrow | Label]:
    """Stands on the boundary, away from the middle of the picture, where the points usually are."""
    plane = embedding(scene)
    gradient = plane.directions @ weights / plane.spread / frame.scale
    steepness = np.hypot(*gradient)
    if not steepness > 0:
        return []
    across, centre = gradient / steepness, frame.box.centre
    height = (plane.features_at(centre[None]) @ weights)[0] + machine.bias
    along = np.array([across[1], -across[0]]) * (1 if across[0] > 0 else -1)
    foot = frame.to_page(centre) - across * height / steepness
    direction = plane.directions @ weights * plane.spread * frame.scale
    direction /= np.hypot(*direction)
    for distance in np.array([0.34, -0.34, 0.17, -0.17, 0]) * min(frame.rect.width, frame.rect.height):
        spots = foot + distance * along + np.outer([0, _ARROW_LENGTH, _ARROW_LENGTH + 11], direction)
        if all(frame.rect.inset(8, 8, 8, 8).contains(spot) for spot in spots):
            start, end, label = frame.to_data(spots)
            return [Arrow(start, end, Stroke(style.ink, 1.8)), Label(label, "w", style.ink, 15, bold=True)]
    return []
