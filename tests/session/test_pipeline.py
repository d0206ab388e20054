import threading
import time

import numpy as np
import pytest

from svmgui.analysis.fit import solve
from svmgui.scene import points
from svmgui.scene.edits import configure
from svmgui.scene.examples import example
from svmgui.session import pipeline
from svmgui.svm.trainer import Trainer
from tests.driver import wait_until


@pytest.fixture
def brake(monkeypatch):
    """While it is set, the real solver's fits stay unfinished, as those of a huge problem would."""
    engaged, real = threading.Event(), Trainer.fit

    def fit(self, *problem):
        steps = real(self, *problem)
        next(steps, None)
        while engaged.is_set():
            time.sleep(0.005)
            yield 0.4
        yield from steps

    monkeypatch.setattr(Trainer, "fit", fit)
    return engaged


def hard_scene():
    return configure(example("overlapping", 6000, 1.0), kernel="rbf", gamma=5.0, C=1.0)


def test_during_a_drag_pictures_keep_arriving_and_each_is_of_its_own_points(launch):
    app = launch(example("overlapping", 2000))
    shown = []
    app.session.pipeline.shown.connect(lambda: shown.append(app.session.snapshot))

    def keep_dragging():
        app.session.commit(points.move(app.scene, [3], np.array([0.001, 0.0])), "Move", gesture=shown)
        return len({id(each.fit) for each in shown if each.current_fit and each.fit.finished}) >= 20

    wait_until(keep_dragging)
    app.settle()
    assert app.session.snapshot.scene is app.scene
    np.testing.assert_allclose(app.fit.values, solve(app.scene).values, atol=1e-4)


def test_a_long_fit_shows_its_boundary_so_far_and_escape_stops_it(launch, brake):
    app = launch()
    brake.set()
    app.session.commit(hard_scene(), "Open")
    wait_until(
        lambda: app.notice == "Solving…" and "so far" in "".join(app.canvas.picture.figure.plots[0].stamps)
    )
    app.press("Esc")
    assert app.notice == "Stopped before converging."
    assert not app.fit.finished
    brake.clear()
    app.session.commit(configure(app.scene, gamma=1.0, C=1.0), "Change")
    assert app.settle().fit.model.status == "converged"


def test_a_stopped_fit_can_be_resumed(launch, brake):
    app = launch()
    brake.set()
    app.session.commit(hard_scene(), "Open")
    wait_until(lambda: app.notice == "Solving…")
    app.press("Esc")
    brake.clear()
    assert app.push("resume").fit.model.status == "converged"


def test_closing_in_the_middle_of_a_fit_leaves_no_thread(launch, brake):
    before = set(threading.enumerate())
    app = launch()
    brake.set()
    app.session.commit(hard_scene())
    wait_until(lambda: app.notice == "Solving…")
    app.window.close()
    assert not [thread for thread in set(threading.enumerate()) - before if thread.is_alive()]


def test_the_window_works_and_says_so_while_the_solver_compiles(launch, monkeypatch):
    compiled = threading.Event()

    def compiling():
        while not compiled.wait(0.005):
            yield None

    monkeypatch.setattr(pipeline.warmup, "is_compiled", lambda: False)
    monkeypatch.setattr(pipeline, "compiling", compiling)
    app = launch(settle=False)
    wait_until(lambda: "Compiling" in app.notice and app.canvas.picture)
    app.press("Ctrl+A", "Del", settle=False)
    assert len(app.scene.data) == 0
    app.press("Ctrl+Z", settle=False)
    compiled.set()
    assert app.settle().fit.solved


def test_probabilities_arrive_after_the_fit(launch):
    app = launch().push("layer-probability")
    assert app.hover((0.5, -2.0))[2].startswith("P(B) = 0.9")
