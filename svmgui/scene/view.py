"""The part of the plane that a picture shows."""

from dataclasses import dataclass

import numpy as np

# A span below this share of its position has too few float64 values to fill a screen.
_FINEST_SPAN = 1e-11
_WIDEST_SPAN = 1e150


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: np.ndarray, padding: float = 0.08) -> "Box":
        """Holds every finite point, and has a usable size even when they coincide."""
        points = points[np.isfinite(points).all(axis=1)]
        if not len(points):
            return DRAWING_BOX
        low, high = points.min(axis=0), points.max(axis=0)
        centre, size = (low + high) / 2, high - low
        collapsed = size <= 100 * _FINEST_SPAN * np.abs(centre)
        size = np.where(collapsed, np.maximum(2.0, 1e-6 * np.abs(centre)), size)
        return cls.centred(centre, size * (1 + 2 * padding))

    @classmethod
    def centred(cls, centre: np.ndarray, size: np.ndarray) -> "Box":
        (left, bottom), (right, top) = (centre - size / 2).tolist(), (centre + size / 2).tolist()
        return cls(left, right, bottom, top)

    @property
    def centre(self) -> np.ndarray:
        return np.array([self.left + self.right, self.bottom + self.top]) / 2

    @property
    def size(self) -> np.ndarray:
        return np.array([self.right - self.left, self.top - self.bottom])

    def contains(self, points: np.ndarray) -> np.ndarray:
        x, y = points[..., 0], points[..., 1]
        return (x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)

    def shifted(self, by: np.ndarray) -> "Box":
        return Box.centred(self.centre + by, self.size)

    def zoomed(self, factor: float, about: np.ndarray) -> "Box":
        """Magnifies by `factor`, keeping `about` in place."""
        size = self.size / factor
        too_fine = factor > 1 and (size < _FINEST_SPAN * np.maximum(np.abs(about), 1e-100)).any()
        if too_fine or (factor < 1 and size.max() > _WIDEST_SPAN):
            return self
        return Box.centred(about + (self.centre - about) / factor, size)


DRAWING_BOX = Box(-3.3, 3.3, -2.5, 2.5)


@dataclass(frozen=True)
class View:
    box: Box = DRAWING_BOX
    """Always wholly in the picture; with an aspect, the picture shows more along one axis."""
    aspect: float | None = 1.0
    """The y distance that looks as long as one unit of x, or None to stretch the box to fit."""
