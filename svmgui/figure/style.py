"""Colours and standard strokes, decided once for the screen and for export."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.figure.marks import DASHED, Colour, Marker, Stroke
from svmgui.figure.shapes import CLASS_SHAPES

# The first seven follow Okabe and Ito's colour-blind-safe set. Shapes repeat after ten, so class k and
# class k + 10 also differ widely in colour.
_CLASS_CODES = (
    "0072B2 D55E00 009E73 CC79A7 E6AB00 56B4E9 5B3F9E 8C564B 8A9A1B 6B7785 "
    "F2857A 0FB5B0 A8174B 1F6B2E 2B3FD9 A3650F 7CC94F B98AF0 E0309B C7B26B"
)
_CLASS_COLOURS = [Colour.of(code) for code in _CLASS_CODES.split()]
_GREYS = [Colour.of(code) for code in ("1A1A1A", "D0D0D0", "808080", "F6F6F6", "4D4D4D", "A8A8A8")]
_WHITE = Colour(255, 255, 255)


@dataclass(frozen=True)
class Style:
    dark: bool = False
    greyscale: bool = False
    strong: bool = False
    """More contrast, for a washed-out projector."""
    transparent: bool = False

    @cached_property
    def paper(self) -> Colour:
        return Colour.of("16191F") if self.dark else _WHITE

    @cached_property
    def ink(self) -> Colour:
        if self.strong or self.greyscale:
            return _WHITE if self.dark else Colour(0, 0, 0)
        return Colour.of("EDF0F5" if self.dark else "1B2230")

    @cached_property
    def muted(self) -> Colour:
        return self.ink.mixed(self.paper, 0.15 if self.strong else 0.32)

    @cached_property
    def faint(self) -> Colour:
        return self.ink.mixed(self.paper, 0.55 if self.strong else 0.74)

    @cached_property
    def accent(self) -> Colour:
        """For whatever the user has picked or is steering."""
        return self.ink if self.greyscale else Colour.of("D9A8FF" if self.dark else "8A2BC2")

    @cached_property
    def shading(self) -> float:
        """The opacity of the field at its deepest."""
        return 0.42 if self.strong or self.dark else 0.34

    @cached_property
    def boundary(self) -> Stroke:
        return Stroke(self.ink, 2.4)

    @cached_property
    def margin(self) -> Stroke:
        return Stroke(self.muted, 1.6 if self.strong else 1.3, DASHED)

    def class_colour(self, code: int) -> Colour:
        if self.greyscale:
            return _GREYS[code % len(_GREYS)]
        colour = _CLASS_COLOURS[code % len(_CLASS_COLOURS)]
        return colour.mixed(_WHITE, 0.22) if self.dark else colour

    def class_marker(self, code: int, size: float = 10.0, hollow: bool = False) -> Marker:
        shape, colour = CLASS_SHAPES[code % len(CLASS_SHAPES)], self.class_colour(code)
        if hollow:
            return Marker(
                shape, size * 0.85, self.paper, Stroke(self.ink if self.greyscale else colour, size / 6)
            )
        edge = Stroke(self.ink if self.greyscale else self.paper, size / 12)
        return Marker(shape, size, colour, edge if size > 5 else None)

    def highlight(self, size: float = 10.0) -> Marker:
        """The halo of a picked point."""
        return Marker("circle", 2 * size + 7, self.accent.faded(0.18), Stroke(self.accent, 2.0))

    def tint(self, colours: list[Colour], choice: np.ndarray, depth: np.ndarray) -> np.ndarray:
        """RGBA pixels: `colours[choice]` at an opacity of `depth` in 0..1; clear where depth is NaN."""
        table = np.repeat(np.array(colours, np.uint8), 256, axis=0)
        table[:, 3] = np.tile(np.arange(256), len(colours))
        opacity = (np.fmin(np.fmax(depth, 0), 1) * 255 + 0.5).astype(np.intp)
        packed = table.view(np.uint32)[:, 0].take(choice * 256 + opacity)
        return packed.view(np.uint8).reshape(*depth.shape, 4)
