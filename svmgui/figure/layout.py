"""Divides a page into title, legend, plots and caption."""

import math
from collections.abc import Sequence

from svmgui.figure.figure import Figure, Plot
from svmgui.figure.marks import Key, Stroke
from svmgui.figure.page import Page, Rect

TYPE_SIZE = 13.0
TITLE_SIZE = 18.0
LINE_HEIGHT = 19.0
KEY_GAP = 14.0
_EDGE = 8.0
_Y_AXIS_ROOM = 58.0
_X_AXIS_ROOM = 40.0
# There are no fonts at this level. This is generous for common ones; the painter shrinks text that overflows.
_CHARACTER_WIDTH = 0.53
_LONGEST_KEY = 28


def key_sample_width(key: Key) -> float:
    return 30.0 if isinstance(key.sample, Stroke) else 21.0


def shortened(text: str, length: int = _LONGEST_KEY) -> str:
    """Keeps both ends, since long names often differ only in their last word or number."""
    text, tail = " ".join(text.split()), length // 3
    return text if len(text) <= length else f"{text[: length - 1 - tail]}…{text[len(text) - tail :]}"


def flow(widths: Sequence[float], room: float) -> list[tuple[int, float]]:
    """The line and the start of each item, when items wrap like words."""
    places, line, start = [], 0, 0.0
    for width in widths:
        if start and start + width > room:
            line, start = line + 1, 0.0
        places.append((line, start))
        start += width + KEY_GAP
    return places


def inside_axes(cell: Rect, titled: bool = False) -> Rect:
    """What is left of a cell for a plot's frame, once its axes and title have their room."""
    return cell.inset(_Y_AXIS_ROOM, LINE_HEIGHT + 2 if titled else 0, 6, _X_AXIS_ROOM)


class Layout:
    def __init__(self, page: Page, keys: Sequence[Key] = ()) -> None:
        self.page = page
        self.keys = list(keys) if page.legend else []
        free = Rect(0, 0, page.width, page.height).inset(_EDGE, _EDGE, _EDGE, _EDGE / 2)
        title_height = _lines(page.title, TITLE_SIZE, free.width) * (TITLE_SIZE + 8)
        caption_height = min(_lines(page.caption, TYPE_SIZE, free.width) * LINE_HEIGHT, free.height / 3)
        widths = [key_sample_width(key) + _width(key.text, TYPE_SIZE) for key in self.keys]
        legend_lines = flow(widths, free.width)[-1][0] + 1 if widths else 0
        self.legend_height = min(legend_lines * LINE_HEIGHT + 5, free.height / 3) if widths else 0
        if page.legend_height is not None:
            self.legend_height = page.legend_height
        self._title = free._replace(height=title_height)
        self._legend = free._replace(top=free.top + title_height, height=self.legend_height)
        self._caption = free._replace(top=free.bottom - caption_height, height=caption_height)
        self.body = free.inset(top=title_height + self.legend_height, bottom=caption_height)

    def cells(self, *shares: float) -> list[Rect]:
        """Splits the body along its longer side."""
        body, cells, start = self.body, [], 0.0
        wide = body.width > 1.15 * body.height
        for share in shares:
            size = share / sum(shares) * (body.width if wide else body.height)
            if wide:
                cells.append(body._replace(left=body.left + start, width=size))
            else:
                cells.append(body._replace(top=body.top + start, height=size))
            start += size
        return cells

    def figure(self, *plots: Plot) -> Figure:
        return Figure(self.page, plots, self.keys, self._title, self._legend, self._caption)


def _width(text: str, size: float) -> float:
    return len(text) * size * _CHARACTER_WIDTH


def _lines(text: str, size: float, room: float) -> int:
    return sum(math.ceil(1.05 * _width(line, size) / room) for line in text.splitlines())
