"""A lesson on paper: a page for each step."""

from collections.abc import Iterator
from dataclasses import replace

from svmgui.analysis.readouts import readouts
from svmgui.explain.snapshot import Photographer, Snapshot
from svmgui.export.choices import Choices
from svmgui.export.files import pdf_bytes
from svmgui.export.pictures import caption_of, figure_of
from svmgui.scene.lesson import Lesson, Step


def step_choices(lesson: Lesson, index: int, choices: Choices) -> Choices:
    """Heads a step's picture with the lesson's title, and puts its question and caption underneath."""
    step = lesson.steps[index]
    title = f"{choices.title or lesson.title}  ·  {index + 1}/{len(lesson.steps)}".lstrip(" ·")
    lines = (line.strip() for line in f"{step.question}\n{step.caption}".splitlines())
    return replace(choices, title=title, words="\n".join(filter(None, lines)))


def _settings_and_readouts(step: Step, snapshot: Snapshot) -> str:
    """What the window shows beside the picture, which a caption may well refer to."""
    scene, fit = snapshot.visible_scene, snapshot.current_fit
    if scene.model_hidden or fit is None:
        return ""
    named = (line for line in readouts(scene, fit) if line.key in (step.controls or ()))
    model = caption_of(scene.settings, Choices(caption=True))
    return "  ·  ".join([model, *(f"{line.label}: {line.text}" for line in named)])


def handout(lesson: Lesson, choices: Choices) -> Iterator[bytes | None]:
    """Yields None between slices of work, and the PDF last."""
    photographer, figures = Photographer(), []
    for index, step in enumerate(lesson.steps):
        snapshot = yield from photographer.taking(step.scene)
        part = "canvas" if snapshot.subject is None else choices.part
        page = step_choices(lesson, index, choices)
        words = f"{page.words}\n{_settings_and_readouts(step, snapshot)}".strip()
        figures.append(figure_of(snapshot, replace(page, part=part, words=words, caption=False)))
        yield None
    yield pdf_bytes(figures, choices.size.dpi)
