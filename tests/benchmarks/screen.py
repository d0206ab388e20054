"""A real 1920×1080 X display with the real window on it, worked by xdotool."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 1920, 1080
PATIENCE = 60


@contextmanager
def display():
    """Yields the screen's pixels, live, as BGRX bytes."""
    with tempfile.TemporaryDirectory() as folder:
        command = [
            "Xvfb",
            "-displayfd",
            "1",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            f"{WIDTH}x{HEIGHT}x24",
            "-fbdir",
            folder,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                number = int(server.stdout.readline())
                os.environ.update(DISPLAY=f":{number}", QT_QPA_PLATFORM="xcb", SVMGUI_HOME=folder)
                screen = np.memmap(Path(folder, "Xvfb_screen0"), np.uint8, "r")
                yield screen[-4 * WIDTH * HEIGHT :].reshape(HEIGHT, WIDTH, 4)
            finally:
                server.terminate()


@contextmanager
def window():
    """Yields a Driver of a window that fills the display, and the display's pixels."""
    with display() as screen:
        from svmgui.app.window_command import start_application
        from tests.driver import Driver

        start_application()
        app = Driver("moons", (WIDTH, HEIGHT))
        app.window.move(0, 0)
        try:
            yield app.settle(), screen
        finally:
            app.dispose()


def run_until(condition, milliseconds=20):
    """Runs Qt's own event loop, as the application does."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer = QEventLoop(), QTimer(interval=milliseconds)
    deadline = time.perf_counter() + PATIENCE
    timer.timeout.connect(
        lambda: loop.exit(1) if time.perf_counter() > deadline else condition() and loop.quit()
    )
    timer.start()
    timed_out = loop.exec()
    timer.stop()
    assert not timed_out, "the window never got there"


def run_for(seconds):
    end = time.perf_counter() + seconds
    run_until(lambda: time.perf_counter() > end)


def show(app, scene):
    from svmgui.formats.opening import Opened

    app.session.load(Opened(scene), "Open")
    run_until(app.idle)


def on_screen(app, place):
    return app.canvas.mapToGlobal(app.pixel(place)).toTuple()
