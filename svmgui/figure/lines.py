"""Straight lines of the model's plane, and the handles that steer things on the canvas."""

import numpy as np

from svmgui.figure.marks import Marker, Markers, Stroke
from svmgui.figure.page import Frame
from svmgui.figure.style import Style
from svmgui.scene.projection import Embedding


def line_across(plane: Embedding, frame: Frame, point: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """Two canvas positions beyond the frame, on the line through a model's input with this unit normal."""
    centre = plane.features_at(frame.box.centre[None])[0]
    foot = centre - normal * ((centre - point) @ normal)
    along = np.array([normal[1], -normal[0]]) * np.hypot(*frame.box.size / plane.spread)
    return plane.positions_of(np.array([foot - along, foot + along]))


def handles(places: np.ndarray, style: Style, shape: str = "circle") -> list[Markers]:
    return [
        Markers(places, Marker(shape, 17, style.paper, Stroke(style.accent, 2.4))),
        Markers(places, Marker(shape, 7, style.accent)),
    ]
