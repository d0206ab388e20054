"""A model's decision values over a frame, on a grid as fine as the page deserves."""

import math
from dataclasses import dataclass

import numpy as np
from contourpy import FillType, LineType, contour_generator

from svmgui.figure.marks import Field
from svmgui.figure.page import Frame, Page
from svmgui.scene.projection import Embedding
from svmgui.scene.view import Box
from svmgui.svm.model import Model

_DRAFT_CELL = 8.0
_FULL_CELL = 2.0
"""In device pixels."""
_COARSEST_NODES = 1200
_DRAFT_NANOSECONDS = 7e6
_LIVE_NANOSECONDS = 2e8
_EXPORT_NANOSECONDS = 3e9
_TRACING_NANOSECONDS = 25
"""What shading and tracing cost for each node and machine."""
_MOST_VALUES = 6_000_000


@dataclass(frozen=True, eq=False)
class Surface:
    xs: np.ndarray
    ys: np.ndarray
    values: np.ndarray
    """Shape (machines, len(ys), len(xs))."""
    even_xs: np.ndarray
    even_ys: np.ndarray
    """Indices of the evenly spaced lines, on which images are made."""

    def evenly(self, values: np.ndarray) -> np.ndarray:
        return values.take(self.even_ys, axis=-2).take(self.even_xs, axis=-1)

    def thinned(self, nodes: int) -> "Surface":
        """Evenly spaced lines only, with about this many nodes at most, for shading that is dear."""
        step = math.ceil(math.sqrt(len(self.even_xs) * len(self.even_ys) / nodes))
        columns, rows = (
            even[np.linspace(0, len(even) - 1, max(2, len(even) // step)).round().astype(int)]
            for even in (self.even_xs, self.even_ys)
        )
        values = self.values.take(rows, axis=1).take(columns, axis=2)
        return Surface(self.xs[columns], self.ys[rows], values, np.arange(len(columns)), np.arange(len(rows)))

    def field(self, pixels: np.ndarray) -> Field:
        xs, ys = self.xs[self.even_xs], self.ys[self.even_ys]
        half_x, half_y = (xs[-1] - xs[0]) / (2 * len(xs) - 2), (ys[-1] - ys[0]) / (2 * len(ys) - 2)
        return Field(pixels, Box(xs[0] - half_x, xs[-1] + half_x, ys[0] - half_y, ys[-1] + half_y))

    def contours(self, heights: np.ndarray) -> "Contours":
        return Contours(self.xs, self.ys, heights)

    def pin(self, machine: int, points: np.ndarray, levels: np.ndarray, tolerance: float) -> None:
        """Makes each level's curve pass through its points, where they are nodes within tolerance of it.

        A support vector can sit on a peak or a plateau of f, where the last digit moves the curve far.
        """
        columns = np.searchsorted(self.xs, points[:, 0]).clip(1, len(self.xs) - 2)
        rows = np.searchsorted(self.ys, points[:, 1]).clip(1, len(self.ys) - 2)
        heights = self.values[machine]
        close = np.abs(heights[rows, columns] - levels) <= tolerance
        rows, columns, levels = rows[close], columns[close], levels[close]
        around = sum(
            heights[rows + up, columns + across] for up, across in ((0, 1), (0, -1), (1, 0), (-1, 0))
        )
        heights[rows, columns] = levels + 1e-13 * np.sign(4 * levels - around)


class Contours:
    def __init__(self, xs: np.ndarray, ys: np.ndarray, heights: np.ndarray) -> None:
        self._tracer = contour_generator(
            xs, ys, heights, line_type=LineType.Separate, fill_type=FillType.OuterOffset
        )

    def curves(self, level: float = 0.0) -> list[np.ndarray]:
        return [np.asarray(path) for path in self._tracer.lines(level)]

    def pieces(self) -> list[list[np.ndarray]]:
        """Each connected piece where the height is positive, as its outline and then its holes."""
        points, offsets = self._tracer.filled(0.0, np.inf)[:2]
        return [np.split(np.asarray(p), np.asarray(o)[1:-1]) for p, o in zip(points, offsets, strict=True)]

    def region(self) -> list[np.ndarray]:
        return [ring for piece in self.pieces() for ring in piece]


def sample(
    model: Model, embedding: Embedding, frame: Frame, page: Page, through: np.ndarray | None = None
) -> Surface:
    """`through` are points that should be nodes of the grid, as far as the time allows."""
    rect, box, machines = frame.rect, frame.box, len(model.machines)
    budget = _DRAFT_NANOSECONDS if page.draft else _LIVE_NANOSECONDS if page.live else _EXPORT_NANOSECONDS
    affordable = budget / (model.grid_cost(embedding.plane) + _TRACING_NANOSECONDS * machines)
    affordable = min(max(affordable, _COARSEST_NODES), _MOST_VALUES / machines)
    finest = _DRAFT_CELL / math.sqrt(page.zoom) if page.draft else _FULL_CELL / page.zoom
    cell = max(finest, math.sqrt(rect.width * rect.height / affordable))
    even_xs = np.linspace(box.left, box.right, max(4, math.ceil(rect.width / cell) + 1))
    even_ys = np.linspace(box.bottom, box.top, max(4, math.ceil(rect.height / cell) + 1))
    xs, ys = even_xs, even_ys
    if through is not None:
        through = through[box.contains(through)]
        if (len(xs) + len(through)) * (len(ys) + len(through)) <= (1.5 if page.draft else 4) * affordable:
            xs, ys = np.union1d(xs, through[:, 0]), np.union1d(ys, through[:, 1])
    (x_offset, y_offset), (x_spread, y_spread) = embedding.offset, embedding.spread
    values = model.grid(embedding.plane, (xs - x_offset) / x_spread, (ys - y_offset) / y_spread)
    return Surface(xs, ys, values, np.searchsorted(xs, even_xs), np.searchsorted(ys, even_ys))
