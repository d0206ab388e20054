"""Three dimensions on a flat plot: the cube from −1 to 1, seen from far away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np

from svmgui.figure.marks import Area, Label, Mark, Segments, Stroke
from svmgui.figure.style import Style

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if np.count_nonzero(a != b) == 1])
_SQUAT = np.array([1, 1, 0.85])
_LABEL_GAP = 11.0


@dataclass(frozen=True)
class Camera:
    turn: float
    tilt: float
    """In degrees: about the upright axis, and above the floor."""

    @cached_property
    def _axes(self) -> np.ndarray:
        """Rightwards, upwards and towards the viewer."""
        turn, tilt = np.radians([self.turn, self.tilt])
        right = np.array([np.cos(turn), -np.sin(turn), 0])
        near = np.array([-np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
        return np.array([right, np.cross(near, right), near])

    @property
    def towards(self) -> np.ndarray:
        """A step that brings a point nearer without moving it in the picture."""
        return self._axes[2] / _SQUAT

    @property
    def reach(self) -> np.ndarray:
        """Half the size that the cube can have in the picture, however it is turned."""
        tilt = np.radians(self.tilt)
        return np.array([2**0.5, 2**0.5 * abs(np.sin(tilt)) + _SQUAT[2] * np.cos(tilt)])

    def flatten(self, points: np.ndarray) -> np.ndarray:
        return points @ (self._axes[:2] * _SQUAT).T

    def nearness(self, points: np.ndarray) -> np.ndarray:
        return points @ (self._axes[2] * _SQUAT)


def edge_on(normal: np.ndarray, turn: float) -> Camera:
    """The level camera nearest to this turn that sees a plane as a line."""
    if np.hypot(*normal[:2]) > 1e-9 * abs(normal[2]):
        turn += (float(np.degrees(np.arctan2(-normal[1], normal[0]))) - turn + 90) % 180 - 90
    return Camera(wrapped(turn), 0.0)


def wrapped(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def cube_section(normal: np.ndarray, offset: float) -> np.ndarray:
    """The polygon in which the plane normal·p + offset = 0 cuts the cube; no corners if it misses."""
    heights = _EDGES @ normal + offset
    cut = (heights[:, 0] > 0) != (heights[:, 1] > 0)
    shares = heights[cut, :1] / (heights[cut, :1] - heights[cut, 1:])
    corners = _EDGES[cut, 0] + shares * (_EDGES[cut, 1] - _EDGES[cut, 0])
    if not len(corners):
        return corners
    across, up = np.delete(corners - corners.mean(axis=0), np.abs(normal).argmax(), axis=1).T
    return corners[np.argsort(np.arctan2(up, across))]


def room(camera: Camera, names: Sequence[str], style: Style) -> Iterator[Mark]:
    """The cube's three far walls, and the name of each axis beside an outer edge."""
    far = np.where(camera.towards > 0, -1.0, 1.0)
    for axis in range(3):
        wall = camera.flatten(CORNERS[CORNERS[:, axis] == far[axis]][[0, 1, 3, 2]])
        yield Area([wall], style.ink.faded(0.055 if axis == 2 else 0.02))
    seen = _EDGES[(_EDGES.mean(axis=1) == far).any(axis=1)]
    yield Segments(camera.flatten(seen[:, 0]), camera.flatten(seen[:, 1]), Stroke(style.faint))
    for axis, name in enumerate(names):
        middles = _EDGES[_EDGES[:, 0, axis] != _EDGES[:, 1, axis]].mean(axis=1)
        spots, along = camera.flatten(middles), camera.flatten(np.eye(3)[axis])
        if not name or np.hypot(*along) < 0.2:
            continue
        if axis == 2:
            top = spots[spots[:, 0].argmin()] + along
            yield Label(top, name, style.ink, 13, "left", (-14, -14), backing=style.paper.faded(0.8))
            continue
        outwards = np.array([along[1], -along[0]]) * np.copysign(1 / np.hypot(*along), along[0])
        offset = (outwards[0] * (_LABEL_GAP + 4 * len(name)), -outwards[1] * _LABEL_GAP)
        yield Label(spots[(spots @ outwards).argmax()], name, style.ink, 13, offset=offset)
