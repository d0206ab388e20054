"""The Qt application that the window runs in."""

from importlib import resources
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from svmgui.widgets.guard import guarded


@guarded
class Application(QApplication):
    file_opened = Signal(object)
    """macOS sends a file that is opened in Finder as an event, not as an argument."""

    def __init__(self) -> None:
        super().__init__(["svmgui"])
        self.setDesktopFileName("svmgui")
        self.setWindowIcon(QIcon(str(resources.files("svmgui.resources") / "icon.png")))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)
