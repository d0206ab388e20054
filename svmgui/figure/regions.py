"""Several machines on the canvas: the regions that their votes give to each class."""

from collections.abc import Iterator

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.figure.classifier import probability_field
from svmgui.figure.marks import DOTTED, Area, Colour, Curves, Stroke
from svmgui.figure.page import Frame, Page
from svmgui.figure.sketch import Sketch
from svmgui.figure.style import Style
from svmgui.figure.surface import Contours, Surface, sample
from svmgui.scene.projection import embedding
from svmgui.scene.scene import Scene
from svmgui.svm.model import Model


def sketch_regions(scene: Scene, fit: Fit, frame: Frame, page: Page) -> Sketch:
    style, layers, sketch = page.style, scene.layers, Sketch()
    surface = sample(fit.model, embedding(scene), frame, page)
    by_probability = "probability" in layers and fit.calibration is not None
    if by_probability:
        sketch.under.append(probability_field(fit, surface, style))
    borders: list[np.ndarray] = []
    for code, contours in class_regions(fit.model, surface):
        if "field" in layers and not by_probability:
            sketch.under.append(Area(contours.region(), style.class_colour(code).faded(0.6 * style.shading)))
        borders += contours.curves()
    if "ties" in layers:
        undecided = surface.contours(_undecided(fit.model, surface.values))
        sketch.under.append(Area(undecided.region(), undecided_colour(style)))
        sketch.under.append(Curves(undecided.curves(), Stroke(style.ink, 1.0, DOTTED)))
    if "boundary" in layers:
        sketch.under.append(Curves(borders, Stroke(style.ink, 1.8)))
    return sketch


def undecided_colour(style: Style) -> Colour:
    return style.faint.faded(0.85)


def boundary_curves(model: Model, surface: Surface) -> list[np.ndarray]:
    """Where the prediction changes, for any number of machines."""
    if len(model.machines) > 1:
        return [curve for _, contours in class_regions(model, surface) for curve in contours.curves()]
    return [] if model.flat else surface.contours(surface.values[0]).curves()


def class_regions(model: Model, surface: Surface) -> Iterator[tuple[int, Contours]]:
    """For each class, a height that is positive where it is predicted and falls linearly to its borders."""
    winner = model.decide(np.nan_to_num(surface.values))
    lead = _lead(model, surface.values, winner) + 1e-300
    for code in model.classes:
        won = winner == code
        rows, columns = np.flatnonzero(won.any(axis=1)), np.flatnonzero(won.any(axis=0))
        if len(rows):
            ys, xs = slice(max(rows[0] - 1, 0), rows[-1] + 2), slice(max(columns[0] - 1, 0), columns[-1] + 2)
            heights = np.where(won[ys, xs], lead[ys, xs], -lead[ys, xs])
            yield code, Contours(surface.xs[xs], surface.ys[ys], heights)


def _lead(model: Model, values: np.ndarray, winner: np.ndarray) -> np.ndarray:
    """How far the nearest machine is from changing the winner; the same one on both sides of a border."""
    if model.settings.multiclass == "ovr":
        second, first = np.partition(values, -2, axis=0)[-2:]
        return first - second
    weakest_win = np.full(winner.shape, np.inf)
    for machine, value in zip(model.machines, values, strict=True):
        np.minimum(weakest_win, value, out=weakest_win, where=winner == machine.positive)
        np.minimum(weakest_win, -value, out=weakest_win, where=winner == machine.negative)
    # A winner that lost a contest can be unseated by any machine, not only by its own.
    contested = ~(weakest_win > 0)
    weakest_win[contested] = np.abs(values[:, contested]).min(axis=0)
    return weakest_win


def _undecided(model: Model, values: np.ndarray) -> np.ndarray:
    if model.settings.multiclass == "ovr":
        undecided = np.count_nonzero(values > 0, axis=0) != 1
    else:
        votes = model.votes(np.nan_to_num(values))
        undecided = np.count_nonzero(votes == votes.max(axis=0), axis=0) > 1
    return np.where(undecided, 1, -1) * np.abs(values).min(axis=0)
