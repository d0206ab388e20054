"""A lesson on paper: a page for each step."""

from collections.abc import Iterator
from dataclasses import replace

from svmgui.explain.snapshot import Photographer
from svmgui.export.choices import Choices
from svmgui.export.files import pdf_bytes
from svmgui.export.pictures import figure_of
from svmgui.scene.lesson import Lesson


def step_choices(lesson: Lesson, index: int, choices: Choices) -> Choices:
    """Heads a step's picture with the lesson's title, and puts its question and caption underneath."""
    step = lesson.steps[index]
    title = f"{choices.title or lesson.title}  ·  {index + 1}/{len(lesson.steps)}".lstrip(" ·")
    return replace(choices, title=title, words="\n".join(filter(None, (step.question, step.caption))))


def handout(lesson: Lesson, choices: Choices) -> Iterator[bytes | None]:
    """Yields None between slices of work, and the PDF last."""
    photographer, figures = Photographer(), []
    for index, step in enumerate(lesson.steps):
        snapshot = yield from photographer.taking(step.scene)
        part = "canvas" if snapshot.subject is None else choices.part
        figures.append(figure_of(snapshot, replace(step_choices(lesson, index, choices), part=part)))
        yield None
    yield pdf_bytes(figures, choices.size.dpi)
