"""The scene's points in a view's own plot, so that picking one there picks it on the canvas too."""

import numpy as np

from svmgui.figure.figure import Grip
from svmgui.figure.marks import Mark
from svmgui.figure.points import class_markers, marker_size, picked_markers
from svmgui.figure.style import Style
from svmgui.scene.numbers import counted
from svmgui.scene.points import pick
from svmgui.scene.scene import Scene


def linked_points(scene: Scene, rows: np.ndarray, spots: np.ndarray, style: Style) -> tuple[list[Mark], Grip]:
    """Markers for the scene's `rows` at `spots`, with halos on the picked ones, and the grip that picks."""
    places = np.full((len(scene.data), 2), np.nan)
    places[rows] = spots
    size = 0.8 * marker_size(len(rows))
    marks: list[Mark] = [
        picked_markers(scene, places, style, size),
        *class_markers(scene, places, style, size),
    ]
    return marks, Grip(spots, lambda scene, pointer: pick(scene, [rows[pointer.index]]))


def sampled(scene: Scene, rows: np.ndarray, most: int) -> np.ndarray:
    """At most `most` of the rows, in order: a seeded choice that always includes a few picked ones."""
    if len(rows) <= most:
        return rows
    ranks = np.random.default_rng(scene.seed).random(len(scene.data))
    ranks[list(scene.picked[:2])] = -1
    return np.sort(rows[np.argpartition(ranks[rows], most)[:most]])


def sample_stamps(shown: int, total: int) -> list[str]:
    """For a Plot, to say that it shows a sample."""
    return [f"A sample: {shown:,} of {counted(total, 'point')}"] if shown < total else []
