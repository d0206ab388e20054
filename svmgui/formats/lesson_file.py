"""The .svmlesson file, and the lessons that come with the application."""

from dataclasses import fields
from importlib import resources
from pathlib import Path
from typing import Annotated, Any

import msgspec

from svmgui.formats.json_document import Damaged, DocumentKind, Header
from svmgui.formats.lesson_steps import Words, WrittenStep, step_from
from svmgui.scene.lesson import Lesson, Step

LESSON_FILE = DocumentKind("lesson", ".svmlesson", version=1)
MOST_STEPS = 200


class _Cover(Header):
    title: Words = ""


class _Layout(_Cover):
    steps: Annotated[tuple[WrittenStep, ...], msgspec.Meta(max_length=MOST_STEPS)] = ()


def bundled_lessons() -> dict[str, Path]:
    """By name, in the order of a course. A file's name is its place in that order, a dash and its name."""
    folder = Path(str(resources.files("svmgui.resources") / "lessons"))
    return {path.stem.partition("-")[2]: path for path in sorted(folder.glob(f"*{LESSON_FILE.suffix}"))}


def lesson_title(path: Path) -> str:
    return LESSON_FILE.read(path, _Cover).title


def read_lesson(path: Path) -> Lesson:
    layout = LESSON_FILE.read(path, _Layout)
    steps: list[Step] = []
    for number, written in enumerate(layout.steps, 1):
        try:
            steps.append(step_from(written, steps[-1].scene if steps else None))
        except (Damaged, msgspec.ValidationError) as fault:
            raise LESSON_FILE.damaged(path, f"in step {number}, {fault}") from None
    return Lesson(layout.title, tuple(steps))


def lesson_bytes(lesson: Lesson) -> bytes:
    """Every scene is written whole, but points that stay the same from one step to the next only once."""
    steps: list[dict[str, Any]] = []
    data = None
    for step in lesson.steps:
        scene = {field.name: getattr(step.scene, field.name) for field in fields(step.scene)}
        del scene["data"]
        written = {"question": step.question, "caption": step.caption, "controls": step.controls}
        steps.append(
            written | ({} if step.scene.data is data else {"data": step.scene.data}) | {"scene": scene}
        )
        data = step.scene.data
    return LESSON_FILE.encode(title=lesson.title, steps=steps)
