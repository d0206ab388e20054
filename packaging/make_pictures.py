"""Make the pictures in docs/images afresh. Run it with the project's own Python; it needs no display."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from svmgui.app.main import main
from svmgui.app.window import MainWindow
from svmgui.formats.opening import Opened
from svmgui.scene.examples import example
from svmgui.scene.scene import Scene

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SETTLING_MS = 3000


def photograph(application: QApplication, scene: Scene, name: str) -> None:
    window = MainWindow(Opened(scene))
    window.resize(1280, 720)
    window.show()
    QTimer.singleShot(SETTLING_MS, application.exit)
    application.exec()
    window.grab().save(str(IMAGES / name))
    window.shut_down()


def make_pictures() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    sweep = ["--example", "moons", "--sweep", "gamma", "--size", "640x360"]
    main(["export", *sweep, "-o", str(IMAGES / "gamma.gif")])
    with tempfile.TemporaryDirectory() as home:
        os.environ["SVMGUI_HOME"] = home
        photograph(application, example("moons"), "window.png")
        photograph(application, replace(example("overlapping"), explain="hulls"), "explain.png")


if __name__ == "__main__":
    make_pictures()
