"""Writes a GIF a frame at a time, so that only two frames are ever held as pixels."""

from collections.abc import Sequence

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops
from PySide6.QtGui import QImage

from svmgui.figure.figure import Figure
from svmgui.paint.figure import render

_SAMPLED_PIXELS = 400_000
_LEAVE_IN_PLACE = 1
_TRAILER = b";"


class GifWriter:
    """Every frame has the same palette and no dithering, so what stands still does not flicker."""

    def __init__(self, samples: Sequence[Figure]) -> None:
        self._palette = _palette(samples)
        self._parts: list[bytes] = []
        self._previous: Image.Image | None = None

    def add(self, figure: Figure, milliseconds: int) -> None:
        frame = _quantised(_pixels(figure), self._palette)
        if self._previous is None:
            self._parts += GifImagePlugin.getheader(frame.copy(), info={"loop": 0, "optimize": False})[0]
            changed = (0, 0, *frame.size)
        else:
            changed = ImageChops.difference(frame, self._previous).getbbox() or (0, 0, 1, 1)
        self._parts += GifImagePlugin.getdata(
            frame.crop(changed), changed[:2], duration=milliseconds, disposal=_LEAVE_IN_PLACE
        )
        self._previous = frame

    def finish(self) -> bytes:
        return b"".join([*self._parts, _TRAILER])


def _pixels(figure: Figure) -> Image.Image:
    image = render(figure).convertToFormat(QImage.Format.Format_RGB888)
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "RGB", image.bytesPerLine())


def _quantised(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _palette(samples: Sequence[Figure]) -> Image.Image:
    """Colours count by the root of their area: shading stays smooth, and small marks keep their hue."""
    parts = []
    for figure in samples:
        pixels = np.asarray(_pixels(figure)).reshape(-1, 3)
        parts.append(pixels[:: 1 + len(pixels) * len(samples) // _SAMPLED_PIXELS])
    codes, counts = np.unique(np.concatenate(parts) @ np.array([1, 1 << 8, 1 << 16]), return_counts=True)
    # Pillow looks colours up by their top six bits, so finer shades would waste entries.
    colours = np.column_stack([codes, codes >> 8, codes >> 16]).astype(np.uint8) & 0xFC | 1
    weighted = colours.repeat(np.sqrt(counts).astype(int), axis=0)
    palette = Image.fromarray(weighted[None]).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
    paper = samples[0].page.style.paper[:3]
    entries = palette.getpalette() or []
    index = np.asarray(_quantised(Image.new("RGB", (1, 1), paper), palette)).item()
    entries[3 * index : 3 * index + 3] = paper
    palette.putpalette(entries)
    return palette
