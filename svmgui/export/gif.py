"""Writes a GIF a frame at a time, so that only two frames are ever held as pixels."""

from collections.abc import Sequence

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from svmgui.figure.figure import Figure
from svmgui.paint.figure import render

_SAMPLED_PIXELS = 400_000
_LEAVE_IN_PLACE = 1
_TRAILER = b";"


class GifWriter:
    """Every frame has the same palette and no dithering, so what stands still does not flicker."""

    def __init__(self, samples: Sequence[Figure]) -> None:
        self._palette = _Palette(samples)
        self._parts: list[bytes] = []
        self._previous: Image.Image | None = None

    def add(self, figure: Figure, milliseconds: int) -> None:
        frame = self._palette.quantised(figure)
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


class _Palette:
    """Colours count by the root of their area: shading stays smooth, and small marks keep their hue."""

    def __init__(self, samples: Sequence[Figure]) -> None:
        parts = []
        for figure in samples:
            codes = _codes(figure).ravel()
            parts.append(codes[:: 1 + len(codes) * len(samples) // _SAMPLED_PIXELS].copy())
        codes, counts = np.unique(np.concatenate(parts), return_counts=True)
        weighted = _channels(codes).repeat(np.sqrt(counts).astype(int), axis=0)
        entries = Image.fromarray(weighted[None]).quantize(255, Image.Quantize.MEDIANCUT).getpalette() or []
        self._colours = np.array([*samples[0].page.style.paper[:3], *entries], np.uint8).reshape(-1, 3)
        # Pillow's own look-up keeps six bits of each channel, which puts grey bands in pale shading.
        self._nearest = np.full(1 << 24, -1, np.int16)

    def quantised(self, figure: Figure) -> Image.Image:
        codes, colours = _codes(figure), self._colours.astype(np.float32)
        unseen = np.unique(codes[self._nearest[codes] < 0])
        distances = (colours**2).sum(axis=1) - 2 * _channels(unseen).astype(np.float32) @ colours.T
        self._nearest[unseen] = distances.argmin(axis=1)
        frame = Image.fromarray(self._nearest[codes].astype(np.uint8))
        frame.putpalette(self._colours.tobytes().ljust(3 * 256, b"\0"))
        return frame


def _codes(figure: Figure) -> np.ndarray:
    """Each pixel as 0xRRGGBB."""
    image = render(figure)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width()) & 0xFFFFFF


def _channels(codes: np.ndarray) -> np.ndarray:
    return np.column_stack([codes >> 16, codes >> 8, codes]).astype(np.uint8)
