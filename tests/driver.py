"""Works the real window with real mouse and key events."""

import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from svmgui.app.window import MainWindow
from svmgui.canvas.figure_view import FigureView
from svmgui.export.choices import Choices
from svmgui.formats.opening import Opened, open_example, open_source
from svmgui.scene.scene import Scene
from svmgui.session.worker import Worker
from svmgui.widgets.basics import Throttle
from svmgui.widgets.inputs import ControlView

CASES = Path(__file__).parent / "cases"
LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def wait_until(condition, seconds=60):
    """Unlike QTest.qWait, sleeping lets go of the GIL."""
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if condition():
            return
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.002)


def pixels(image):
    """RGBA values, shape (height, width, 4)."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


class Driver:
    def __init__(self, what, size):
        if isinstance(what, Scene):
            what = Opened(what)
        elif not isinstance(what, Opened):
            what = open_source(what) if isinstance(what, Path) else open_example(what)
        self.window = MainWindow(what)
        self.session, self.canvas = self.window.session, self.window.canvas
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()

    @property
    def scene(self):
        return self.session.scene

    @property
    def fit(self):
        return self.session.snapshot.current_fit

    @property
    def notice(self):
        return self.canvas.banner.notice.text if self.canvas.banner.notice else ""

    def idle(self):
        children = self.window.findChildren
        busy = any(part.busy for part in (self.session.pipeline, *children(Worker), *children(FigureView)))
        return not busy and not any(throttle.pending for throttle in children(Throttle))

    def settle(self):
        for _ in range(3):  # Qt shows and lays out new widgets on later turns of its loop.
            wait_until(self.idle)
        return self

    def dispose(self):
        self.window.shut_down()
        self.window.hide()
        self.window.deleteLater()
        wait_until(lambda: True)

    def pixel(self, place, view=None, plot=0):
        """Where a position in a plot's data units is, in its widget."""
        frame = (view or self.canvas).picture.figure.plots[plot].frame
        x, y = frame.to_page(np.asarray(place, float)) * self.window.appearance.zoom
        return QPoint(round(x), round(y))

    def click(self, place, button=LEFT, modifier=PLAIN, view=None, plot=0):
        QTest.mouseClick(view or self.canvas, button, modifier, self.pixel(place, view, plot))
        return self.settle()

    def drag(self, start, end, button=LEFT, modifier=PLAIN, view=None, plot=0, steps=6):
        path = [self.pixel(place, view, plot) for place in np.linspace(start, end, steps + 1)]
        view = view or self.canvas
        QTest.mousePress(view, button, modifier, path[0])
        for point in path[1:]:
            QTest.mouseMove(view, point)
            QApplication.processEvents()
        QTest.mouseRelease(view, button, modifier, path[-1])
        return self.settle()

    def hover(self, place):
        QTest.mouseMove(self.canvas, self.pixel(place))
        QApplication.processEvents()
        return self.canvas.readout

    def press(self, *keys, settle=True):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.canvas, QKeySequence(key))
        return self.settle() if settle else self

    def run(self, command):
        self.window.commands.actions[command].trigger()
        return self.settle()

    def control(self, key):
        """The visible widget of the control with this key, or None."""
        return next((view for view in self.window.findChildren(ControlView, key) if view.isVisible()), None)

    def push(self, key, index=0):
        """Clicks a button, a tick box, one of a row of choices or a section's heading."""
        button = self.control(key).findChildren(QAbstractButton)[index]
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        return self.settle()

    def type(self, key, text):
        entry = self.control(key).entry
        entry.setFocus()
        entry.selectAll()
        QTest.keyClicks(entry, str(text))
        QTest.keyClick(entry, Qt.Key.Key_Return)
        return self.settle()

    def choose(self, key, value):
        view = self.control(key)
        index = [option for option, _ in view.control.options].index(value)
        if view.control.buttons:
            return self.push(key, index)
        view.list.showPopup()
        view.list.view().setCurrentIndex(view.list.model().index(index, 0))
        QTest.keyClick(view.list.view(), Qt.Key.Key_Return)
        self.window.activateWindow()
        return self.settle()

    def explain(self, name):
        self.window.commands.menu("Explain").aboutToShow.emit()
        return self.run(f"explain-{name}")

    def answering(self, act, *answers):
        """Does something that opens dialogs, and gives each a button's text or a file's path."""
        waiting, timer = list(answers), QTimer(interval=5)

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog) and waiting and isinstance(waiting[0], Path):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(waiting.pop(0)))
                dialog.accept()
            elif dialog:
                wanted = waiting.pop(0) if waiting else waiting.append("an unexpected dialog")
                buttons = dialog.findChildren(QAbstractButton)
                button = next((each for each in buttons if each.text().replace("&", "") == wanted), None)
                QTest.mouseClick(button, LEFT) if button else dialog.reject()

        timer.timeout.connect(answer)
        timer.start()
        act()
        self.settle()
        timer.stop()
        assert not waiting
        self.window.activateWindow()
        return self.settle()

    def export(self, path):
        """Starts an export of the picture, and does not wait for it."""
        self.window.exporter.write_picture(path, Choices(path.suffix))
