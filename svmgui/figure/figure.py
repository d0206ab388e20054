"""The Figure: a finished picture that the screen and the exporter draw alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from svmgui.figure.axes import Axis
from svmgui.figure.marks import Key, Mark
from svmgui.figure.page import Frame, Page, Rect
from svmgui.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class Pointer:
    at: np.ndarray
    """In the plot's data units."""
    start: np.ndarray
    """Where the press was, in the same units."""
    travel: np.ndarray
    """From the press to here, in page units."""
    index: int
    """Which of the grip's points was taken."""


@dataclass(frozen=True, eq=False)
class Grip:
    """Something in a plot that answers to a click or a drag."""

    points: np.ndarray | None
    """Where it can be taken, shape (n, 2); None for anywhere in the plot."""
    edit: Callable[[Scene, Pointer], Scene]
    """Called with the current scene: once at the press, and again at every move."""
    label: str = ""
    """Its name in the undo history; empty if it changes only what is being looked at."""
    yields_to_points: bool = False


@dataclass(frozen=True, eq=False)
class Plot:
    frame: Frame
    marks: Sequence[Mark]
    axes: tuple[Axis, Axis] | None = None
    """Without axes there is no border either."""
    title: str = ""
    stamps: Sequence[str] = ()
    """Warnings that must travel with the picture, written in its corner."""
    grips: Sequence[Grip] = ()


@dataclass(frozen=True, eq=False)
class Figure:
    page: Page
    plots: Sequence[Plot]
    keys: Sequence[Key]
    title_rect: Rect
    legend_rect: Rect
    caption_rect: Rect
    insets: Sequence[tuple[Rect, "Figure"]] = ()
    """Whole figures placed on this one's page."""


Drawing = Callable[[Page], Figure]
"""A picture that can be drawn at any size and in any style."""
