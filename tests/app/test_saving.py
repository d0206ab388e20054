import errno
import os
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest
from PySide6.QtCore import QTimer

from svmgui.app.mishaps import Mishaps
from svmgui.app.preferences import home
from svmgui.formats.scene_file import read_scene, scene_bytes
from svmgui.scene.examples import example
from svmgui.session.worker import Worker, once
from tests.driver import wait_until

EMPTY, ALSO_EMPTY = (2.8, 2.2), (-2.8, -2.2)


def copies():
    return sorted((home() / "recovery").glob("*.svmgui"))


def save(app, *answers):
    return app.answering(partial(app.press, "Ctrl+S"), *answers)


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "mine.svmgui"
    path.write_bytes(scene_bytes(example("xor")))
    return path


def test_saving_names_the_window_and_clears_the_mark(launch, tmp_path):
    app = launch().click(EMPTY)
    assert app.window.isWindowModified()
    save(app, tmp_path / "first")
    assert not app.window.isWindowModified()
    assert app.window.windowTitle() == "first[*] – svmgui"
    save(app.click(ALSO_EMPTY))
    assert len(read_scene(tmp_path / "first.svmgui").data) == 102
    assert app.run("undo").window.isWindowModified()
    assert not app.run("redo").window.isWindowModified()
    assert copies() == []


def test_save_follows_openings_and_their_undoing(launch, saved, tmp_path):
    app = launch()
    app.window.opener.open(saved)
    before = saved.read_bytes()
    save(app.settle().run("undo"), "Cancel")
    save(app.run("redo").run("example-spirals"), "Cancel")
    assert saved.read_bytes() == before
    save(app.run("undo").click(EMPTY))
    assert len(read_scene(saved).data) == 101


def test_save_asks_where_if_something_else_wrote_the_file(launch, saved):
    app = launch(saved).click(EMPTY)
    saved.write_bytes(theirs := scene_bytes(example("wave")))
    save(app, "Cancel")
    assert saved.read_bytes() == theirs


def test_a_full_disk_keeps_the_old_file_and_the_window(launch, saved, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space")

    app, before = launch(saved).click(EMPTY), saved.read_bytes()
    wait_until(copies)
    monkeypatch.setattr(os, "fsync", full)
    app.answering(app.window.close, "Save")
    assert "the disk is full" in app.notice
    assert app.window.isVisible() and saved.read_bytes() == before


def test_closing_asks_only_about_unsaved_work(launch, saved):
    untouched = launch(saved).press("+")
    assert not untouched.answering(untouched.window.close).window.isVisible()
    app = launch(saved).click(EMPTY)
    assert app.answering(app.window.close, "Cancel").window.isVisible()
    assert not app.answering(app.window.close, "Save").window.isVisible()
    assert len(read_scene(saved).data) == 101
    app = launch(saved).click(ALSO_EMPTY)
    wait_until(copies)
    assert not app.answering(app.window.close, "Discard").window.isVisible()
    assert len(read_scene(saved).data) == 101 and copies() == []


def test_drawn_points_that_an_example_replaced_are_offered_next_time(launch):
    app = launch().click(EMPTY).run("example-xor").press("C").run("example-circles")
    app.answering(app.window.close)
    assert [len(read_scene(path).data) for path in copies()] == [101]


def test_only_the_work_of_dead_windows_is_offered_and_it_outlasts_being_ignored(launch):
    first = launch().click(EMPTY)
    wait_until(copies)
    second = launch().click(EMPTY).click(ALSO_EMPTY)
    assert second.notice == ""
    first.window.shut_down()
    second.window.shut_down()
    ignoring = launch("xor")
    assert "1 more" in ignoring.notice
    assert ignoring.press("C").notice == ""
    ignoring.answering(ignoring.window.close, "Discard")
    late, app = launch("xor"), launch("xor").push("restore")
    assert len(app.scene.data) == 102 and app.window.isWindowModified()
    assert "Another window" in late.push("restore").notice
    assert launch("xor").push("discard").notice == ""
    assert [len(read_scene(path).data) for path in copies()] == [102]


def test_no_timer_runs_once_the_copy_is_made(launch):
    app = launch().click(EMPTY)
    wait_until(copies)
    wait_until(lambda: not any(timer.isActive() for timer in app.window.findChildren(QTimer)), 5)


_EDITING_WINDOW = """
import numpy as np
from svmgui.app import main, window
from svmgui.scene import points
from PySide6.QtCore import QTimer

def edit(session):
    session.commit(points.add(session.scene, np.zeros((1, 2)), 0), "Add")
    print("edited", flush=True)

show = window.MainWindow.show
window.MainWindow.show = lambda self: (show(self), QTimer.singleShot(0, lambda: edit(self.session)))
main.main([])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_work_survives_the_end_of_the_process(name, launch):
    number = getattr(signal, name)
    with subprocess.Popen([sys.executable, "-c", _EDITING_WINDOW], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"edited\n"
            if name == "SIGKILL":
                wait_until(copies)
            process.send_signal(number)
            assert process.wait(30) == -number
        finally:
            process.kill()
    assert len(launch("xor").push("restore").scene.data) == 101


@pytest.mark.qt_no_exception_capture
def test_exceptions_are_logged_and_shown_once(launch, monkeypatch):
    app = launch()
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    Mishaps(app.session)
    for _ in range(50):
        QTimer.singleShot(0, lambda: 1 / 0)
    wait_until(lambda: "ZeroDivisionError" in app.notice)
    Worker(app.window).submit(once(lambda: [][0]), print)
    wait_until(lambda: "IndexError" in app.notice)
    thread = threading.Thread(target=lambda: {}[0])
    thread.start()
    thread.join()
    wait_until(lambda: "KeyError" in app.notice)
    assert (home() / "errors.log").read_text().count("Traceback") == 3
    assert len(app.click(EMPTY).scene.data) == 101
