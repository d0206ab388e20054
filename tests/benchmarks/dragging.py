"""Freshly solved pictures that reach the screen while a support vector is dragged, and a click's delay."""

import subprocess
import time
from dataclasses import replace

import numpy as np

from svmgui.explain.catalogue import views
from svmgui.scene.edits import configure
from svmgui.scene.examples import example
from svmgui.scene.parameters import set_kernel
from svmgui.scene.projection import positions
from svmgui.svm.kernels import KERNELS
from svmgui.svm.tasks import TASKS
from tests.benchmarks.screen import HEIGHT, WIDTH, on_screen, run_for, run_until, show, window

MOUSE_RATE = 250


def overlapping(size, **settings):
    return configure(example("moons", size, 0.5), **{"C": 1.0, "gamma": 1.0, **settings})


def seconds_per_picture(app, scene, seconds=2.0):
    """A picture counts once, when it is painted, if it shows a finished fit of its own points."""
    show(app, scene)
    places = positions(scene)[app.fit.rows[app.fit.model.support]]
    x, y = on_screen(app, places[np.hypot(*places.T).argmin()])
    moves = []
    for angle in np.arange(seconds * MOUSE_RATE) * 2 * np.pi / MOUSE_RATE:
        moves += [
            "mousemove",
            round(x + 90 * np.sin(angle)),
            round(y + 60 * np.sin(2 * angle)),
            "sleep",
            1 / MOUSE_RATE,
        ]
    times, last = [], [app.fit]

    def count():
        fit = app.canvas.picture.drawing.__self__.current_fit
        if fit and fit.finished and fit.scene.data is not last[0].scene.data:
            last[0] = fit
            times.append(time.perf_counter())

    app.canvas.painted.connect(count)
    script = ["mousemove", x, y, "mousedown", 1, *moves, "mouseup", 1]
    start = time.perf_counter()
    with subprocess.Popen(["xdotool", *map(str, script)]) as mouse:
        run_until(lambda: mouse.poll() is not None)
    end = time.perf_counter()
    app.canvas.painted.disconnect(count)
    run_until(app.idle)
    assert len(app.scene.data) == len(scene.data), "the press missed its point"
    return (end - start) / max(1, len(times))


def peer_seconds_per_picture(scene, repeats):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from sklearn.inspection import DecisionBoundaryDisplay
    from sklearn.svm import SVC

    X, y = positions(scene), scene.data.labels
    figure = Figure((WIDTH / 100, HEIGHT / 100), dpi=100)
    canvas, axes, times = FigureCanvasAgg(figure), figure.subplots(), []
    for _ in range(repeats):
        start = time.perf_counter()
        model = SVC(C=scene.settings.C, gamma=scene.settings.gamma).fit(X, y)
        axes.clear()
        shown = DecisionBoundaryDisplay.from_estimator(model, X, ax=axes, response_method="decision_function")
        axes.contour(shown.xx0, shown.xx1, shown.response, levels=[-1, 0, 1], colors="k")
        axes.scatter(*X.T, c=y, s=12)
        axes.scatter(*model.support_vectors_.T, facecolors="none", edgecolors="k")
        canvas.draw()
        times.append(time.perf_counter() - start)
    return min(times)


def click_delay(app, screen, scene):
    """From starting xdotool until the new point, with its fit, is in the X server's frame buffer."""
    show(app, scene)
    delays = []
    for across in np.linspace(-3, 3, 9):
        x, y = on_screen(app, (across, 2.45))
        subprocess.run(["xdotool", "mousemove", str(x), str(y)], check=True)
        run_for(0.4)
        count, before, start = len(app.scene.data), screen[y, x].copy(), time.perf_counter()

        def arrived(x=x, y=y, before=before, count=count):
            fit = app.canvas.picture.drawing.__self__.current_fit
            return (fit and len(fit.rows) > count and (screen[y, x] != before).any()) or app.scene.picked

        with subprocess.Popen(["xdotool", "mousedown", "1", "mouseup", "1"]):
            run_until(arrived, 1)
            delays += [] if app.scene.picked else [time.perf_counter() - start]
        app.press("Esc")
    return float(np.median(delays))


def run(quick):
    with window() as (app, screen):
        yield "Click to pixels, 2,000 points (limit)", click_delay(app, screen, overlapping(2000)), 0.05, 1
        for size, rate, lead in [(2000, 60, 14), (20_000, 30, 100)][: 1 if quick else 2]:
            ours = seconds_per_picture(app, overlapping(size), 4)
            yield f"Drag, {size:,} points: {1 / ours:.0f} pictures a second (limit)", ours, 1 / rate, 1
            peer = peer_seconds_per_picture(overlapping(size), 3 if size < 5000 else 1)
            yield f"Drag, {size:,} points (scikit-learn with Matplotlib)", ours, peer, lead
        starts = {
            "classification": overlapping(500),
            "novelty": example("anomalies", 500),
            "regression": example("wave", 500),
        }
        for task, entry in TASKS.items():
            kernels = ("rbf",) if quick and task != "c-svc" else KERNELS
            scene = configure(starts[entry.kind], task=task)
            times = {kernel: seconds_per_picture(app, set_kernel(scene, kernel), 1) for kernel in kernels}
            slowest = max(times, key=times.get)
            yield (
                f"Drag, 500 points, {entry.title}, slowest kernel ({slowest}) (limit)",
                times[slowest],
                1 / 30,
                1,
            )
        yield (
            "Drag, 500 points, five classes (limit)",
            seconds_per_picture(app, example("five-classes", 500)),
            1 / 30,
            1,
        )
        usual = {
            kernel: seconds_per_picture(app, overlapping(300, kernel=kernel)) for kernel in ("rbf", "linear")
        }
        for name, view in views().items():
            kernel = "linear" if view.obstacle(overlapping(300)) else "rbf"
            ours = seconds_per_picture(app, replace(overlapping(300, kernel=kernel), explain=name))
            yield f"Drag, 300 points, with {view.title} (with no view)", ours, usual[kernel], 0.5
