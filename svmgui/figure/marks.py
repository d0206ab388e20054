"""Marks: what a picture is made of. Positions are in a plot's data units, sizes in page units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from svmgui.scene.view import Box


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: int = 255

    @classmethod
    def of(cls, code: str) -> "Colour":
        return cls(*bytes.fromhex(code.removeprefix("#")))

    def faded(self, opacity: float) -> "Colour":
        return self._replace(alpha=round(self.alpha * opacity))

    def mixed(self, other: "Colour", share: float) -> "Colour":
        return Colour(
            *(round(mine + share * (theirs - mine)) for mine, theirs in zip(self, other, strict=True))
        )


DASHED = (6.0, 4.5)
DOTTED = (2.0, 3.5)


@dataclass(frozen=True)
class Stroke:
    colour: Colour
    width: float = 1.0
    dash: tuple[float, ...] = ()


@dataclass(frozen=True)
class Marker:
    shape: str
    """A name in `shapes.OUTLINES`, or "circle"."""
    size: float
    """The diameter of a circle that looks as large."""
    fill: Colour | None = None
    stroke: Stroke | None = None


@dataclass(frozen=True, eq=False)
class Field:
    pixels: np.ndarray
    """RGBA bytes of shape (rows, columns, 4), bottom row first."""
    box: Box
    """The outer edges of the pixels."""
    smooth: bool = True


@dataclass(frozen=True, eq=False)
class Curves:
    paths: Sequence[np.ndarray]
    """Each of shape (n, 2). A NaN breaks a path."""
    stroke: Stroke


@dataclass(frozen=True, eq=False)
class Segments:
    starts: np.ndarray
    ends: np.ndarray
    stroke: Stroke


@dataclass(frozen=True, eq=False)
class Area:
    rings: Sequence[np.ndarray]
    """Closed outlines; one inside another is a hole."""
    fill: Colour
    stroke: Stroke | None = None


@dataclass(frozen=True, eq=False)
class Markers:
    points: np.ndarray
    """Shape (n, 2). NaN rows are left out."""
    marker: Marker


@dataclass(frozen=True, eq=False)
class Arrow:
    start: np.ndarray
    end: np.ndarray
    stroke: Stroke


@dataclass(frozen=True, eq=False)
class Label:
    at: np.ndarray | tuple[float, float]
    text: str
    colour: Colour
    size: float = 13.0
    align: Literal["left", "centre", "right"] = "centre"
    offset: tuple[float, float] = (0.0, 0.0)
    """In page units, rightwards and downwards."""
    bold: bool = False
    backing: Colour | None = None


Mark = Field | Curves | Segments | Area | Markers | Arrow | Label


@dataclass(frozen=True)
class Key:
    """One entry of the legend. A Colour is shown as a patch."""

    text: str
    sample: Marker | Stroke | Colour


def rectangle(box: Box) -> np.ndarray:
    """A closed ring, for Area or Curves."""
    xs = [box.left, box.right, box.right, box.left, box.left]
    return np.column_stack([xs, [box.bottom, box.bottom, box.top, box.top, box.bottom]])
