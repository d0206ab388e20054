"""Opens files with every check made, including those that only the Explain views can make."""

from pathlib import Path

from svmgui.explain.checks import check_views
from svmgui.formats.errors import FormatError
from svmgui.formats.json_document import Damaged
from svmgui.formats.lesson_file import LESSON_FILE, read_lesson
from svmgui.formats.opening import Opened, open_source
from svmgui.formats.reading import ReadOptions
from svmgui.formats.scene_file import SCENE_FILE
from svmgui.scene.lesson import Lesson


def open_checked(source: Path | str, options: ReadOptions) -> Opened:
    opened = open_source(source, options)
    if opened.path:
        try:
            check_views(opened.scene)
        except Damaged as fault:
            raise SCENE_FILE.damaged(opened.path, fault) from None
    return opened


def open_lesson(path: Path, empty: bool = False) -> Lesson:
    """`empty` allows one with no steps, which can be edited but not played."""
    lesson = read_lesson(path)
    if not (lesson.steps or empty):
        raise FormatError(f"The lesson “{path.name}” has no steps.")
    for number, step in enumerate(lesson.steps, 1):
        try:
            check_views(step.scene)
        except Damaged as fault:
            raise LESSON_FILE.damaged(path, f"in step {number}, {fault}") from None
    return lesson
