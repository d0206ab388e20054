"""The pictures that a snapshot offers for export."""

from dataclasses import replace

from svmgui.explain.snapshot import Snapshot
from svmgui.export.choices import Choices, Part
from svmgui.figure.figure import Drawing, Figure
from svmgui.figure.layout import Layout
from svmgui.figure.page import Page
from svmgui.formats.errors import FormatError
from svmgui.scene.parameters import describe
from svmgui.svm.settings import Settings
from svmgui.svm.tasks import TASKS

_GUTTER = 0.05
"""Between two pictures, as a share of either: it keeps their legends apart."""


def side_by_side(snapshot: Snapshot) -> Drawing:
    """The canvas and the open view under one title and caption; the canvas alone if no view has a picture."""
    if snapshot.subject is None:
        return snapshot.canvas

    def draw(page: Page) -> Figure:
        layout = Layout(replace(page, legend_height=None))
        first, _, second = layout.cells(1, _GUTTER, 1)
        insets = [
            (cell, drawing(replace(page, width=cell.width, height=cell.height, title="", caption="")))
            for cell, drawing in ((first, snapshot.canvas), (second, snapshot.explanation))
        ]
        return replace(layout.figure(), insets=insets)

    return draw


def drawing_of(snapshot: Snapshot, part: Part) -> Drawing:
    if part != "explain":
        return snapshot.canvas if part == "canvas" else side_by_side(snapshot)
    if snapshot.subject is None:
        raise FormatError(snapshot.obstacle.text if snapshot.obstacle else "No Explain view is open.")
    return snapshot.explanation


def caption_of(settings: Settings, choices: Choices, without: str = "") -> str:
    model = f"{TASKS[settings.task].title}, {describe(settings, without)}" if choices.caption else ""
    return "\n".join(filter(None, (choices.words, model)))


def figure_of(snapshot: Snapshot, choices: Choices, zoom: float | None = None) -> Figure:
    """Another zoom gives the same picture in other pixels."""
    page = choices.page(caption_of(snapshot.scene.settings, choices))
    return drawing_of(snapshot, choices.part)(replace(page, zoom=zoom or page.zoom))
