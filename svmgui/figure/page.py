"""The page that a figure is drawn on, and the frames that place data on it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmgui.figure.style import Style
from svmgui.scene.view import Box


@dataclass(frozen=True)
class Page:
    """Sizes are in page units, in which ordinary type is 13 high. A device draws `zoom` pixels for each."""

    width: float
    height: float
    style: Style = field(default_factory=Style)
    zoom: float = 1.0
    title: str = ""
    caption: str = ""
    legend: bool = True
    live: bool = False
    """On screen, where handles are drawn and the frame must not jump when the legend grows."""
    draft: bool = False
    """Something is moving: trade detail for speed. A full picture follows when it stops."""
    legend_height: float | None = None
    """Fixed room for the legend, so that an animation does not jump when its keys change."""


class Rect(NamedTuple):
    """Page units, y downwards."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Rect":
        width, height = self.width - left - right, self.height - top - bottom
        return Rect(self.left + left, self.top + top, max(width, 1), max(height, 1))

    def contains(self, spot: np.ndarray) -> bool:
        return bool(self.left <= spot[0] <= self.right and self.top <= spot[1] <= self.bottom)


@dataclass(frozen=True)
class Frame:
    """Shows exactly `box` in `rect`."""

    rect: Rect
    box: Box

    @classmethod
    def showing(cls, rect: Rect, box: Box, aspect: float | None = None) -> "Frame":
        """With an aspect, widens the box until `aspect` units of y are as long as one unit of x."""
        if aspect is None:
            return cls(rect, box)
        shape = np.array([rect.width, rect.height * aspect])
        return cls(rect, Box.centred(box.centre, shape * (box.size / shape).max()))

    @cached_property
    def scale(self) -> np.ndarray:
        """Page units per data unit; negative for y."""
        return np.array([self.rect.width, -self.rect.height]) / self.box.size

    def to_page(self, points: np.ndarray) -> np.ndarray:
        spots = np.empty(np.shape(points))
        points, (across, down) = np.asarray(points), self.scale
        spots[..., 0] = (points[..., 0] - self.box.left) * across + self.rect.left
        spots[..., 1] = (points[..., 1] - self.box.top) * down + self.rect.top
        return spots

    def to_data(self, spots: np.ndarray) -> np.ndarray:
        return (spots - np.array([self.rect.left, self.rect.top])) / self.scale + (
            self.box.left,
            self.box.top,
        )

    def cropped(self, rect: Rect) -> "Frame":
        """The same mapping through another window."""
        (left, top), (right, bottom) = self.to_data(np.array([rect[:2], (rect.right, rect.bottom)])).tolist()
        return Frame(rect, Box(left, right, bottom, top))

    def nearest(self, points: np.ndarray, spot: np.ndarray, reach: float) -> int | None:
        """The index of the point closest to a spot on the page, if one is within reach."""
        offsets = self.to_page(points) - spot
        near = np.flatnonzero((np.abs(offsets[:, 0]) <= reach) & (np.abs(offsets[:, 1]) <= reach))
        distances = np.hypot(*offsets[near].T)
        return int(near[distances.argmin()]) if len(near) and distances.min() <= reach else None
