import json
from pathlib import Path

import pytest

from svmgui.app.main import main
from svmgui.formats.lesson_file import bundled_lessons, lesson_bytes, read_lesson
from svmgui.formats.lesson_steps import WrittenStep
from svmgui.formats.scene_file import scene_bytes

LESSON = Path(__file__).parents[1] / "fixtures" / "version-1.svmlesson"


def test_steps_build_on_the_one_before():
    first, second, third = (step.scene for step in read_lesson(LESSON).steps)
    assert first.data.classes == ("cats", "dogs") and first.data.labels.tolist() == [0, 0, 0, 1, 1]
    assert second.data.columns[0].values.tolist() == [-1, -2, 1, 2, 0]
    assert second.data.classes[2] == "birds" and second.settings == first.settings
    assert second.layers ^ first.layers == {"ties", "field"}
    assert (second.solo, second.picked, second.explain, second.view.box.right) == ((1, 0), (0,), "gram", 4)
    assert (len(third.features), third.scaling.method, third.data.held_out.sum()) == (4, "minmax", 30)
    assert (third.ghosts, third.explain, third.x, third.y) == ((), "", 0, 3)


def test_a_saved_lesson_comes_back_exactly_and_holds_shared_points_once(tmp_path):
    lesson = read_lesson(LESSON)
    lesson = lesson.with_steps(0, 0, lesson.steps[0])
    (tmp_path / "copy.svmlesson").write_bytes(content := lesson_bytes(lesson))
    copy = read_lesson(tmp_path / "copy.svmlesson")
    assert [scene_bytes(step.scene) for step in copy.steps] == [scene_bytes(s.scene) for s in lesson.steps]
    assert lesson_bytes(copy) == content and content.count(b'"data"') == 3


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ({}, "first step needs"),
        ({"scene": {}}, "first step needs"),
        ({"example": "nothing"}, "no example"),
        ({"example": "xor", "points": {}}, "more than one"),
        ({"example": "xor", "captoin": ""}, "captoin"),
        ({"example": "xor", "settings": {"c": 1}}, "no setting “c”"),
        ({"example": "xor", "settings": {"kernel": "?"}}, "no kernel"),
        ({"example": "xor", "settings": {"C": "large"}}, "step 1"),
        ({"example": "xor", "remove": [100]}, "does not exist"),
        ({"example": "xor", "columns": ["x", "z"]}, "columns"),
        ({"example": "xor", "view": [1, 1, 0, 1]}, "view"),
        ({"example": "xor", "show": ["sky"]}, "no layer"),
        ({"example": "xor", "explain": "smo", "options": {"step": "two"}}, "options of the view"),
        ({"points": {str(name): [] for name in range(21)}}, "20 classes"),
    ],
)
def test_mistakes_get_one_sentence(step, words, tmp_path, capsys):
    path = tmp_path / "bad.svmlesson"
    path.write_text(json.dumps({"format": "svmgui lesson", "version": 1, "steps": [step]}))
    assert main(["fit", "--lesson", str(path)]) == 2
    error = capsys.readouterr().err
    assert words in error and error.count("\n") == 1


def test_the_manual_names_every_field_and_lesson_and_its_example_opens(tmp_path):
    manual = (LESSON.parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert [
        name for name in (*WrittenStep.__struct_fields__, *bundled_lessons()) if f"`{name}`" not in manual
    ] == []
    (tmp_path / "example.svmlesson").write_text(manual.split("```json")[1].split("```")[0])
    assert len(read_lesson(tmp_path / "example.svmlesson").steps) == 2
