"""An animation: a sweep of one parameter, or the open view's own frames."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from svmgui.explain.snapshot import Photographer, Snapshot
from svmgui.export.choices import Choices
from svmgui.export.pictures import caption_of, drawing_of
from svmgui.figure.figure import Figure
from svmgui.figure.layout import Layout
from svmgui.figure.page import Page
from svmgui.formats.errors import FormatError
from svmgui.scene.edits import configure
from svmgui.scene.numbers import number
from svmgui.scene.parameters import PARAMETERS
from svmgui.scene.scene import Scene
from svmgui.scene.sweep import SWEEP_SECONDS, sweep_values, sweepable

_SWEEP_FRAMES = 60
_SAMPLES = 5
_FRAME_MILLISECONDS = 40, 700
_LAST_MILLISECONDS = 1500
_FIGURE_SPACE = "\u2007"


@dataclass(frozen=True, eq=False)
class Shot:
    scene: Scene
    page: Page


def shots(snapshot: Snapshot, choices: Choices) -> list[Shot]:
    """The frames to draw. A GIF has no partial transparency, so they are always on paper."""
    view, subject = snapshot.view, snapshot.subject
    if view and subject and not choices.sweep and (scenes := view.frames(subject)):
        names, swept = [view.frame_name(subject, scene) for scene in scenes], ""
    else:
        swept = _swept(snapshot.scene, choices.sweep)
        values = [value for value, _ in groupby(sweep_values(snapshot.scene, swept, _SWEEP_FRAMES))]
        scenes = [configure(replace(snapshot.scene, model_hidden=False), **{swept: v}) for v in values]
        names = [f"{PARAMETERS[swept].symbol} = {number(value)}" for value in values]
    titles = [": ".join(filter(None, (choices.title, name))) for name in names]
    captions = [caption_of(scene.settings, choices, without=swept) for scene in scenes]
    page = replace(choices.page(), style=replace(choices.style, transparent=False))
    return [
        Shot(scene, replace(page, title=title, caption=caption))
        for scene, title, caption in zip(scenes, _padded(titles), _padded(captions), strict=True)
    ]


def draw_shot(snapshot: Snapshot, page: Page, choices: Choices) -> Figure:
    """A frame for which the view has no picture, such as a failed fit, says so in its place."""
    if choices.part == "explain" and snapshot.subject is None and snapshot.obstacle:
        return Layout(replace(page, caption=snapshot.obstacle.text)).figure()
    return drawing_of(snapshot, choices.part)(page)


def animating(
    photographer: Photographer, snapshot: Snapshot, choices: Choices
) -> Generator[float | None, None, bytes]:
    """Yields the share that is done, or None where it may be abandoned, and returns the GIF."""
    from svmgui.export.gif import GifWriter  # Only now, since it imports Pillow.

    frames = shots(snapshot, choices)
    sampled = np.unique(np.linspace(0, len(frames) - 1, _SAMPLES).round().astype(int))
    total, samples = len(sampled) + len(frames), []
    for index in sampled:
        taken = yield from photographer.taking(frames[index].scene)
        samples.append(draw_shot(taken, frames[index].page, choices))
        yield len(samples) / total
    writer, legend_height = GifWriter(samples), max(map(_legend_height, samples))
    pace = int(np.clip(1000 * SWEEP_SECONDS / len(frames), *_FRAME_MILLISECONDS))
    for done, frame in enumerate(frames, 1):
        taken = yield from photographer.taking(frame.scene)
        figure = draw_shot(taken, replace(frame.page, legend_height=legend_height), choices)
        writer.add(figure, _LAST_MILLISECONDS if done == len(frames) else pace)
        yield (len(sampled) + done) / total
    return writer.finish()


def _swept(scene: Scene, wanted: str) -> str:
    names = [parameter.name for parameter in sweepable(scene)]
    if not names:
        raise FormatError("This model has no parameter to sweep.")
    if wanted and wanted not in names:
        raise FormatError(f"This model has no {wanted} to sweep; it has {', '.join(names)}.")
    return wanted or names[0]


def _padded(texts: list[str]) -> list[str]:
    """All as long as the longest, so that centred words stand still while a number changes."""
    length = max(map(len, texts))
    return [text.ljust(length, _FIGURE_SPACE) for text in texts]


def _legend_height(figure: Figure) -> float:
    return max([figure.legend_rect.height, *(_legend_height(inset) for _, inset in figure.insets)])
