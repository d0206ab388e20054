"""Marker outlines about the origin, y downwards, each looking about as large as a circle of diameter 1."""

import numpy as np


def _star(radii: list[float], corners: int, turn: float = 0.0) -> np.ndarray:
    count = corners * len(radii)
    angles = np.radians(turn) + 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * np.tile(radii, corners)[:, None]


def _cross(arm: float, half_width: float, turn: float) -> np.ndarray:
    one_arm = np.array([arm - half_width * 1j, arm + half_width * 1j, half_width * (1 + 1j)])
    corners = np.outer(1j ** np.arange(4), one_arm).ravel() * np.exp(1j * np.radians(turn))
    return np.column_stack([corners.real, corners.imag])


OUTLINES = {
    "triangle": _star([0.69], 3),
    "square": _star([0.62], 4, 45),
    "diamond": _star([0.66], 4),
    "wedge": _star([0.69], 3, 180),
    "star": _star([0.76, 0.36], 5),
    "plus": _cross(0.6, 0.22, 0),
    "left": _star([0.69], 3, 270),
    "pentagon": _star([0.58], 5),
    "right": _star([0.69], 3, 90),
    "cross": _cross(0.7, 0.065, 45),
}
CLASS_SHAPES = ("circle", *(name for name in OUTLINES if name != "cross"))
