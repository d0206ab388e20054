"""The GUI thread's longest stall during slow work; memory; and CPU use when idle. References are limits."""

import os
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import Qt, QTimer

from svmgui.formats.writing import csv_bytes
from svmgui.scene import points
from svmgui.scene.edits import configure
from svmgui.scene.examples import example
from tests.benchmarks.screen import run_for, run_until, show, window

STALL = 0.05
LONGEST_WATCH = 20


def watch(app, start):
    """The longest gap between ticks of a 2 ms timer, and the peak memory in MB, until the window is idle."""
    ticks, memory, process = [time.perf_counter()], [0], psutil.Process()
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    start()

    def finished():
        memory.append(process.memory_info().rss / 1e6)
        return app.idle() or ticks[-1] - ticks[0] > LONGEST_WATCH

    run_until(finished, 100)
    timer.stop()
    app.session.pipeline.stop()
    return float(np.diff(ticks).max()), max(memory)


def edit_often(app, count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        app.session.commit(points.move(app.scene, [rng.integers(300)], rng.normal(0, 0.02, 2)), "Move")
        run_until(lambda: app.session.snapshot.scene is app.scene, 0)
    run_until(app.idle)
    return psutil.Process().memory_info().rss / 1e6


def run(quick):
    with window() as (app, _):
        run_for(1)
        before = time.process_time()
        timer = QTimer(singleShot=True)
        timer.start(3000)
        run_until(lambda: not timer.isActive(), 1000)
        yield "CPU use when idle", 100 * (time.process_time() - before) / 3, 1, 1, "%"

        show(app, example("moons", 300))
        edits = 2000 if quick else 10_000
        warm = edit_often(app, 1500)
        yield f"Memory after {edits:,} more edits (after 1,500)", edit_often(app, edits), warm, 0.97, "MB"

        folder = Path(os.environ["SVMGUI_HOME"])
        for size, most in [(20_000, 600), (200_000, 1000)][: 1 if quick else 2]:
            path = folder / f"{size}.csv"
            path.write_bytes(csv_bytes(example("moons", size, 0.4).data))
            stall, memory = watch(app, lambda path=path: app.window.opener.open(path))
            yield f"Stall, opening and fitting {size:,} rows", stall, STALL, 1
            yield f"Peak memory, {size:,} rows", memory, most, 1, "MB"

        show(app, example("moons", 20_000, 0.4))
        harder = configure(app.scene, gamma=100.0, C=100.0)
        yield (
            "Stall, fitting 20,000 points with γ = 100",
            watch(app, lambda: app.session.commit(harder))[0],
            STALL,
            1,
        )
        show(app, example("moons", 2000, 0.4))
        for suffix in ("png", "svg", "pdf"):
            stall, _ = watch(app, lambda suffix=suffix: app.export(folder / f"picture.{suffix}"))
            yield f"Stall, exporting 2,000 points as {suffix.upper()}", stall, STALL, 1
        show(app, replace(example("moons", 500, 0.4), explain="gram"))
        searching = replace(app.scene, explain="search")
        yield (
            "Stall, searching C and γ on 500 points",
            watch(app, lambda: app.session.commit(searching))[0],
            STALL,
            1,
        )
