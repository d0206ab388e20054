import os
import shutil
import socket
import subprocess
import sys

import pytest

from svmgui.app import preflight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs the checks")
ABSENT = {"libsvmgui-absent.so.1": "libabsent1"}


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def x11_libraries():
    if preflight.missing_packages(preflight.X11_LIBRARIES):
        pytest.skip("Qt's X11 libraries are not installed")


def test_no_display_stops_only_a_window(monkeypatch):
    assert "DISPLAY is not set" in preflight.problem(needs_window=True)
    assert preflight.problem(needs_window=False) is None
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert preflight.problem(needs_window=True) is None


def test_a_dead_x_display_is_named_in_one_line(x11_libraries, monkeypatch):
    monkeypatch.setenv("DISPLAY", "not a\ndisplay")
    assert "cannot be reached (DISPLAY is 'not a\\ndisplay')" in preflight.problem(needs_window=True)


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_qt_opens_on_a_display_that_passed(x11_libraries):
    script = (
        "import sys; from svmgui.app.preflight import problem\n"
        "print(problem(True), 'PySide6' in sys.modules)\n"
        "from PySide6.QtGui import QGuiApplication; print(QGuiApplication([]).platformName())"
    )
    # With -terminate the server quits if the check hangs up before Qt has connected.
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-terminate"], stdout=subprocess.PIPE) as server:
        try:
            variables = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}"}
            output = subprocess.check_output([sys.executable, "-c", script], env=variables, timeout=60)
        finally:
            server.terminate()
    assert output.split() == [b"None", b"False", b"xcb"]


def test_wayland_counts_while_its_socket_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(preflight, "WAYLAND_LIBRARIES", {})
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "w")
    with socket.socket(socket.AF_UNIX) as compositor:
        compositor.bind(str(tmp_path / "w"))
        compositor.listen()
        assert preflight.problem(needs_window=True) is None
        with monkeypatch.context() as only_x11:
            only_x11.setenv("QT_QPA_PLATFORM", "xcb")
            assert "(DISPLAY is not set)" in preflight.problem(needs_window=True)
    assert "WAYLAND_DISPLAY is 'w'" in preflight.problem(needs_window=True)


@pytest.mark.parametrize(
    ("apt", "advice"), [("apt-get", "sudo apt-get install libabsent1"), (None, "libsvmgui-absent.so.1.")]
)
def test_a_missing_library_comes_with_its_mend(monkeypatch, apt, advice):
    monkeypatch.setattr(shutil, "which", lambda program: apt)
    monkeypatch.setattr(preflight, "DRAWING_LIBRARIES", {"libc.so.6": "libc6"} | ABSENT)
    assert preflight.problem(needs_window=False).endswith(advice)


def test_a_window_only_library_stops_only_a_window(monkeypatch):
    monkeypatch.setattr(preflight, "X11_LIBRARIES", ABSENT)
    monkeypatch.setenv("DISPLAY", "unused")
    assert "absent" in preflight.problem(needs_window=True)
    assert preflight.problem(needs_window=False) is None
