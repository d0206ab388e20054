"""A whole export as one job that can be abandoned, from the scene to the file's bytes."""

from collections.abc import Iterator

from svmgui.explain.snapshot import Photographer
from svmgui.export.animation import animating
from svmgui.export.choices import Choices
from svmgui.export.files import file_bytes
from svmgui.export.pictures import drawing_of, figure_of
from svmgui.scene.scene import Scene


def exporting(photographer: Photographer, scene: Scene, choices: Choices) -> Iterator[float | bytes | None]:
    """Yields None between slices of work, the share done of an animation, and the bytes last."""
    choices.size.check(choices.suffix)
    snapshot = yield from photographer.taking(scene)
    if choices.suffix == ".gif":
        drawing_of(snapshot, choices.part)  # Refuses a view that has no picture.
        content = yield from animating(photographer, snapshot, choices)
    else:
        figure = figure_of(snapshot, choices)
        yield None
        content = file_bytes(figure, choices.suffix, choices.size.dpi)
    yield content
