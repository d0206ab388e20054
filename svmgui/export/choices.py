"""What can be chosen about an export. The dialog and the command line both fill in one of these."""

import math
from dataclasses import dataclass, field
from typing import Literal

from svmgui.figure.page import Page
from svmgui.figure.style import Style
from svmgui.formats.errors import FormatError

Part = Literal["canvas", "explain", "both"]

FORMATS = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF", ".gif": "GIF"}
SMALLEST_SIDE = 16
LARGEST_SIDE = 16_384
MOST_PIXELS = 100_000_000
MOST_GIF_PIXELS = 3840 * 2160
SCREEN_DPI = 144
_PAGE_AREA = 960 * 540
_SHORTEST_PAGE_SIDE = 300


@dataclass(frozen=True)
class Size:
    width: int
    height: int
    """In pixels."""
    page_area: float = _PAGE_AREA
    """In square page units, whatever the pixels: the smaller it is, the larger type and lines look."""
    dpi: int = SCREEN_DPI

    @property
    def zoom(self) -> float:
        by_area = math.sqrt(self.width * self.height / self.page_area)
        return min(by_area, min(self.width, self.height) / _SHORTEST_PAGE_SIDE)

    def check(self, suffix: str) -> None:
        if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (self.width, self.height)):
            raise FormatError(f"Each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE:,} pixels.")
        most = MOST_GIF_PIXELS if suffix == ".gif" else MOST_PIXELS
        if self.width * self.height > most:
            raise FormatError(f"A {FORMATS[suffix]} can have at most {most / 1e6:.3g} million pixels.")


SLIDE = Size(1920, 1080)
ANIMATION = Size(960, 540)
PRESETS = {
    "16:9 slide": SLIDE,
    "4:3 slide": Size(1440, 1080, page_area=800 * 600),
    # 3.4 inches wide, with type of 7 points.
    "Paper column": Size(2040, 1800, page_area=459 * 405, dpi=600),
}


@dataclass(frozen=True)
class Choices:
    suffix: str = ".png"
    size: Size = SLIDE
    part: Part = "both"
    """With no Explain view open, "both" is the canvas alone."""
    title: str = ""
    caption: bool = False
    """Whether the model's parameters are written underneath."""
    legend: bool = True
    style: Style = field(default_factory=Style)
    sweep: str = ""
    """The parameter that a GIF sweeps. Without one it plays the open view, or else sweeps the first."""

    words: str = ""
    """Text of any length to go underneath, such as a lesson's caption."""

    def page(self, caption: str = "") -> Page:
        size, zoom = self.size, self.size.zoom
        return Page(size.width / zoom, size.height / zoom, self.style, zoom, self.title, caption, self.legend)
