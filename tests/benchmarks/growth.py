"""Each Explain view at 300 points and at 3,000: its study, its figure and the canvas with its layer.

The reference is ten times the smaller case; or, for views that refit many times, the smaller case times the
growth of one fit.
"""

import os
import time
from dataclasses import replace

from svmgui.analysis.fit import last_result, solve
from svmgui.explain.catalogue import views
from svmgui.explain.snapshot import Snapshot
from svmgui.figure.page import Page
from tests.benchmarks.dragging import overlapping


def view_seconds(view, scene):
    from svmgui.paint.figure import render

    fit, page = solve(scene), Page(800, 600, live=True, draft=True)
    start = time.perf_counter()
    snapshot = Snapshot(scene, fit, last_result(view.study(scene, fit, {})))
    render(snapshot.explanation(page))
    render(snapshot.canvas(page))
    return time.perf_counter() - start, fit.seconds


def run(quick):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QGuiApplication

    QGuiApplication([])
    for name, view in views().items():
        kernel = "linear" if view.obstacle(overlapping(300)) else "rbf"
        small, large = (replace(overlapping(size, kernel=kernel), explain=name) for size in (300, 3000))
        usual, usual_fit = min(view_seconds(view, small) for _ in range(2))
        ours, large_fit = view_seconds(view, large)
        yield f"{view.title}, 3,000 points", ours, usual * max(10, view.slow * large_fit / usual_fit), 0.7
