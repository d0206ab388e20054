"""What the operating system does to a starting window. Each test needs a process of its own."""

import os
import subprocess
import sys

import pytest

WINDOW = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from svmgui.app import window
from svmgui.app.main import main

class Watched(window.MainWindow):
    def __init__(self, opened):
        super().__init__(opened)
        QTimer.singleShot(0, lambda: {act})
        QTimer(self, interval=20, timeout=self.report).start()

    def report(self):
        if self.isVisible() and (answer := {answer}):
            print(answer, file=sys.__stdout__)
            self.close()

window.MainWindow = Watched
{before}
sys.exit(main())
"""


def launch(folder, *arguments, answer, act="None", before=""):
    code = WINDOW.format(act=act, answer=answer, before=before)
    variables = os.environ | {"QT_QPA_PLATFORM": "offscreen", "SVMGUI_HOME": str(folder)}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=variables, stdout=subprocess.PIPE, check=True, timeout=120).stdout


def test_a_file_sent_by_finder_is_opened(tmp_path):
    file = tmp_path / "three.csv"
    file.write_text("x,y,label\n0,0,a\n1,1,b\n2,1,b\n")
    act = f"QApplication.sendEvent(QApplication.instance(), QFileOpenEvent({str(file)!r}))"
    rows = launch(tmp_path, act=act, answer="self.opener.recent and len(self.session.scene.data)")
    assert int(rows) == 3


@pytest.mark.parametrize("name", ["damaged.svmgui", "damaged.svmlesson"])
def test_with_no_console_the_window_says_why_a_file_did_not_open(tmp_path, name):
    (tmp_path / name).write_text("{")
    notice = "self.session.announcement and ascii(self.session.announcement.text)"
    said = launch(tmp_path, tmp_path / name, answer=notice, before="sys.stdout = sys.stderr = None")
    assert name.encode() in said


def test_the_compiling_processes_end_with_a_window_that_was_killed(tmp_path):
    script = tmp_path / "killed.py"
    script.write_text(
        "import functools, os, time\n"
        "from svmgui.session import compiler\n"
        "if __name__ == '__main__':\n"
        "    compiler.warmup.PARTS = [functools.partial(time.sleep, 90)]\n"
        "    steps = compiler.compiling()\n"
        "    next(steps)\n"
        "    os._exit(9)\n"
    )
    # The child shares the pipe, so this returns only once the child has gone too.
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert (
        subprocess.run([sys.executable, script], env=variables, capture_output=True, timeout=60).returncode
        == 9
    )
