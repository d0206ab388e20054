import json
import re
import shutil
import subprocess
import threading
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmgui.app.main import main
from svmgui.app.preferences import home
from svmgui.formats.lesson_file import read_lesson
from svmgui.formats.scene_file import read_scene
from svmgui.widgets.inputs import ControlView
from tests.driver import LEFT, wait_until

LESSON = Path(__file__).parents[1] / "fixtures" / "version-1.svmlesson"
EMPTY = (2.8, 2.2)
NAMED = {"C", "kernel", "scaling", "hard-margin", "layer-slack", "support"}


def playing(app):
    app.window.opener.open(LESSON)
    return app.settle()


def words(app):
    return app.window.lesson_bar.words.text()


def shown_in(widget):
    views = [view for view in widget.findChildren(ControlView) if view.isVisible()]
    return {view.objectName() for view in views if not view.findChildren(ControlView)}


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_the_clicker_goes_from_question_to_answer_to_the_next_step_and_back(launch):
    app, seen = playing(launch()), []
    for key in ["PgUp", *["PgDown"] * 4, *["PgUp"] * 3]:
        app.press(key)
        seen.append((words(app), app.scene.model_hidden, app.scene.explain))
    first, third = ("First caption", False, ""), ("Third caption", True, "")
    question, answer = ("Second question", True, ""), ("Second caption", False, "gram")
    assert seen == [first, question, answer, third, third, answer, question, first]
    assert words(app.press("PgDown", "V")) == "Second caption"


@pytest.mark.parametrize(("key", "part"), [("C", "track"), ("C", "entry"), ("kernel", "list")])
def test_page_down_works_wherever_the_focus_is(key, part, launch):
    app = playing(launch())
    settings = app.scene.settings
    getattr(app.control(key), part).setFocus()
    assert words(app.press("PgDown")) == "Second question"
    assert app.press("PgUp").scene.settings == settings


def test_a_step_keeps_its_changes_until_it_is_reset(launch):
    app = playing(launch()).click((0.5, -2)).press("PgDown", "PgUp")
    assert len(app.scene.data) == 6
    assert len(app.press("Ctrl+R").scene.data) == 5


def test_only_the_named_controls_are_shown(launch):
    app = playing(launch())
    window = app.window
    assert shown_in(window.model_panel) == NAMED and not window.data_panel.isVisible()
    assert not app.press("PgDown").window.model_panel.isVisible()
    assert app.press("PgUp").explain("smo").control("play")
    assert app.press("PgDown", "Ctrl+L").control("task") and window.data_panel.isVisible()
    assert shown_in(app.press("Ctrl+L", "PgUp", "F5").window.overlay) == NAMED
    assert app.push("hard-margin").scene.settings.hard_margin


def test_controls_that_come_and_go_leave_no_threads_behind(launch):
    app = playing(launch()).press("Ctrl+L")
    threads = threading.active_count()
    for _ in range(3):
        app.press("Ctrl+L").press("Ctrl+L")
    wait_until(lambda: threading.active_count() <= threads, 10)


def test_the_users_work_waits_with_its_history_and_stays_protected(launch, tmp_path):
    app = playing(launch().click(EMPTY)).click((0.5, -2))
    wait_until(lambda: list(home().glob("recovery/*.svmgui")))
    assert [len(read_scene(path).data) for path in home().glob("recovery/*.svmgui")] == [101]
    app.answering(app.window.close, "Cancel").press("Ctrl+W")
    assert len(app.scene.data) == 101 and not app.window.lesson_bar.isVisible() and app.control("task")
    assert len(app.run("undo").scene.data) == 100
    playing(app.run("redo")).answering(app.window.close, "Save", tmp_path / "own.svmgui")
    assert len(read_scene(tmp_path / "own.svmgui").data) == 101


def test_points_drawn_in_any_step_are_asked_about_on_closing(launch, tmp_path):
    app = playing(launch()).click((0.5, -2)).press("PgDown")
    assert app.answering(app.window.close, "Cancel").window.isVisible()
    app.answering(app.window.close, "Save", tmp_path / "copy")
    wait_until(lambda: not app.window.isVisible())
    sizes = [
        [len(step.scene.data) for step in read_lesson(path).steps]
        for path in (LESSON, tmp_path / "copy.svmlesson")
    ]
    assert sizes[1] == [sizes[0][0] + 1, *sizes[0][1:]]
    assert list(home().glob("recovery/*")) == []


def test_points_drawn_in_a_step_have_a_recovery_copy_until_it_is_reset(launch):
    app = playing(launch()).click((0.5, -2))
    wait_until(lambda: list(home().glob("recovery/*.svmlesson")))
    assert [len(read_lesson(path).steps[0].scene.data) for path in home().glob("recovery/*.svmlesson")] == [6]
    app.press("Ctrl+R", "C")
    wait_until(lambda: not list(home().glob("recovery/*")))
    assert not app.answering(app.window.close).window.isVisible()


def test_the_editor_lists_the_controls_of_the_selected_step(launch):
    app = launch().explain("smo").run("lesson-add").run("example-wave").run("explain-close").run("lesson-add")
    editor = app.window.authoring.editor

    def listed(row):
        editor.steps.setCurrentRow(row)
        app.settle()
        return {
            editor.controls.item(index).data(Qt.ItemDataRole.UserRole)
            for index in range(editor.controls.count())
        }

    telling = {"accuracy", "explain:play", "epsilon"}
    assert listed(0) & telling == {"accuracy", "explain:play"} and listed(1) & telling == {"epsilon"}
    assert app.scene.recipe.name == "wave"


def test_opening_a_file_leaves_the_lesson(launch):
    app = playing(launch())
    app.window.opener.open(LESSON.with_suffix(".svmgui"))
    assert not app.settle().window.lesson_bar.isVisible()
    assert app.run("undo").scene.recipe.name == "moons"


def test_writing_saving_and_playing_a_lesson(launch, tmp_path):
    app = launch().run("lesson-add")
    editor = app.window.authoring.editor

    def push(text, *answers):
        app.answering(partial(QTest.mouseClick, editor.buttons[text], LEFT), *answers)

    QTest.keyClicks(editor.title, "Mine")
    QTest.keyClicks(editor.caption, "Two moons")
    app.run("example-xor")
    push("Add the current scene")
    QTest.keyClicks(editor.question, "Can a line do it?")
    editor.restricted.click()
    editor.controls.findItems("γ", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Checked)
    for text in ("Move up", "Delete", "Undo"):
        push(text)
    push("Save", tmp_path / "mine")
    lesson = read_lesson(tmp_path / "mine.svmlesson")
    assert lesson.title == "Mine" and not editor.isWindowModified()
    assert [(s.scene.recipe.name, s.question, s.caption, s.controls) for s in lesson.steps] == [
        ("xor", "Can a line do it?", "", ("gamma",)),
        ("moons", "", "Two moons", None),
    ]
    push("Handout…", tmp_path / "mine.pdf")
    assert pages(tmp_path / "mine.pdf") == 2
    push("New")
    push("Open…", tmp_path / "mine.svmlesson")
    push("Play")
    assert words(app) == "Can a line do it?"
    assert not app.answering(app.window.close).window.isVisible()


def test_an_unsaved_lesson_is_asked_about_and_recovered(launch):
    app = launch("xor").run("lesson-add")
    assert app.answering(app.window.close, "Cancel").window.isVisible()
    app.window.shut_down()
    later = launch().push("restore")
    assert [step.scene.recipe.name for step in later.window.authoring.draft.lesson.steps] == ["xor"]
    assert not later.answering(later.window.close, "Discard").window.isVisible()
    assert list(home().glob("recovery/*")) == []


def test_the_command_line(qtbot, tmp_path, capsys):
    def export(name, *options):
        assert main(["export", "--lesson", str(LESSON), "-o", str(tmp_path / name), *options]) == 0
        return tmp_path / name

    assert pages(export("all.pdf")) == 3 and pages(export("one.pdf", "--step", "2")) == 1
    assert "First caption" in export("first.svg").read_text(encoding="utf-8")
    assert "Second caption" in export("second.svg", "--step", "2").read_text(encoding="utf-8")
    if shutil.which("pdftotext"):
        text = subprocess.check_output(["pdftotext", "-f", "2", "-l", "2", tmp_path / "all.pdf", "-"])
        assert b"Second question" in text and b"<b>test</b>" in text
        text = subprocess.check_output(["pdftotext", "-l", "1", tmp_path / "all.pdf", "-"])
        assert b"C-SVC" in text and re.search(rb"Support vectors: \d of 5", text)
    assert main(["fit", str(LESSON), "--step", "3", "--json", "-C", "9"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["rows"], report["parameters"]["C"]) == (150, 9)
    for wrong in (["--lesson", "none"], [str(LESSON), "--step", "4"], ["--example", "xor", "--step", "1"]):
        assert main(["fit", *wrong]) == 2


def test_leaving_a_lesson_offers_the_way_back_to_points_drawn_in_it(launch):
    app = launch().run("lesson-slack")
    drawn = app.click((-3, -1.8)).scene.data
    assert "not saved" in app.press("Ctrl+W").notice
    assert app.push("lesson-return").scene.data is drawn
