import os
import subprocess
import sys

import pytest


def test_the_window_and_every_view_load_without_numba():
    """Or a first launch would compile before it showed anything."""
    code = (
        "import sys, svmgui.app.command_line, svmgui.app.window; from svmgui.explain.catalogue import views;"
        "views(); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numba", "scipy", "ziamath"} & set(loaded.split())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_gives_one_line():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    variables = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run([sys.executable, "-m", "svmgui"], capture_output=True, text=True, env=variables)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "no display" in done.stderr
