"""A seeded run of mixed actions that never waits for the window. SVMGUI_THOROUGH=1 makes it 5,000 long."""

import os
import random
import time

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.analysis.fit import solve
from svmgui.scene.controls import Button, Choice, Section, Slider, Toggle
from svmgui.scene.edits import configure
from svmgui.widgets.inputs import ControlView
from tests.driver import CASES, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, wait_until

ACTIONS = 5000 if os.environ.get("SVMGUI_THOROUGH") else 250
SEED = int(os.environ.get("SVMGUI_SEED", "0"))
SAFE_MENUS = ("Edit", "Draw", "Model", "View", "Explain", "Teach", "File/Examples")
OPENS_A_DIALOG = {"open", "export-view"}


class Monkey:
    def __init__(self, app, folder):
        self.app, self.folder, self.rng = app, folder, random.Random(SEED)
        commands = app.window.commands
        commands.menu("Explain").aboutToShow.emit()
        self.menus = [commands.menu(path) for path in SAFE_MENUS]

    def gesture(self):
        rng, dock = self.rng, self.app.window.explain.figure_view
        view = dock if dock.isVisible() and rng.random() < 0.3 else self.app.canvas
        button, modifier = rng.choice([LEFT] * 6 + [RIGHT, MIDDLE]), rng.choice([PLAIN] * 6 + [SHIFT])
        path = [
            QPoint(rng.randrange(view.width()), rng.randrange(view.height()))
            for _ in range(rng.choice([1, 3]))
        ]
        QTest.mouseMove(view, path[0])
        QTest.mousePress(view, button, modifier, path[0])
        for point in path[1:]:
            QTest.mouseMove(view, point)
            QApplication.processEvents()
        QTest.mouseRelease(view, button, modifier, path[-1])

    def command(self):
        action = self.rng.choice(self.rng.choice(self.menus).actions())
        while action.menu() and action.menu().actions():
            action = self.rng.choice(action.menu().actions())
        action.trigger()

    def control(self):
        kinds = Button | Choice | Section | Slider | Toggle
        views = [
            v
            for v in self.app.window.findChildren(ControlView)
            if v.isVisible() and isinstance(v.control, kinds)
        ]
        if not views:
            return
        view = self.rng.choice(views)
        control = view.control
        if isinstance(control, Slider):
            # Tens of thousands of points would only make the run slow.
            view.track.setValue(
                self.rng.randint(0, view.track.maximum() // (2 if control.key == "size" else 1))
            )
        elif isinstance(control, Choice):
            view.submit(control.set, self.rng.choice(control.options)[0])
        elif isinstance(control, Toggle):
            view.box.click()
        elif isinstance(control, Button) and control.key not in OPENS_A_DIALOG:
            view.button.click()
        elif isinstance(control, Section) and control.folded is not None:
            view.heading.click()

    def key(self):
        self.app.canvas.setFocus()
        self.app.press(
            self.rng.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Left", "Up", "Return", "N", "]"]), settle=False
        )

    def load(self):
        self.app.window.opener.open(self.rng.choice(sorted(CASES.glob("*.csv"))))

    def export(self):
        self.app.export(self.folder / f"picture.{self.rng.choice(['png', 'svg', 'pdf'])}")

    def pause(self):
        end = time.monotonic() + self.rng.uniform(0, 0.08)
        wait_until(lambda: time.monotonic() > end)


def test_the_run_ends_showing_the_same_model_as_a_fresh_fit(launch, tmp_path):
    app = launch()
    monkey = Monkey(app, tmp_path)
    acts = [monkey.gesture, monkey.command, monkey.control, monkey.key, monkey.load, monkey.export]
    for act in monkey.rng.choices(acts, [30, 25, 28, 14, 1.5, 1.5], k=ACTIONS):
        act()
        monkey.pause() if monkey.rng.random() < 0.4 else QApplication.processEvents()
    app.window.teaching.sweeper.stop()
    app.run("explain-close")
    # A convex problem with one answer, reached from wherever the run left the solver.
    app.session.apply(lambda scene: configure(scene, task="c-svc", kernel="rbf", hard_margin=False, C=1.0))
    app.settle().press("P", "1").click(app.canvas.frame.box.centre, RIGHT)
    shown, fresh = app.canvas.picture.drawing.__self__, solve(app.scene)
    assert shown.scene is app.scene
    assert shown.current_fit.model.status == fresh.model.status
    np.testing.assert_allclose(shown.current_fit.values, fresh.values, atol=1e-3)
