"""Exporting: against scikit-learn with Matplotlib, and each format against itself at ten times the points."""

import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from svmgui.analysis.fit import last_result
from svmgui.app.export_command import start_qt
from svmgui.explain.snapshot import Photographer
from svmgui.export.choices import ANIMATION, FORMATS, SLIDE, Choices
from svmgui.export.job import exporting
from svmgui.export.pictures import figure_of
from svmgui.figure.marks import Field
from svmgui.formats.atomic import write_atomically
from svmgui.formats.opening import open_source
from svmgui.formats.saved_points import points_as_csv
from svmgui.scene.examples import example
from svmgui.scene.scene import Scene
from tests.benchmarks import gallery_figure

POINTS = 2_000


def run(quick: bool) -> Iterator[tuple[str, float, float, float]]:
    """Yields the case, our seconds, the reference's seconds and the target for reference/ours."""
    start_qt()
    seconds = partial(_seconds, repeat=1 if quick else 3)
    with tempfile.TemporaryDirectory() as folder:
        data, picture = Path(folder, "moons.csv"), Path(folder, "moons.png")
        data.write_bytes(points_as_csv(example("moons", size=POINTS), {}))
        scene = open_source(data).scene
        marks = figure_of(Photographer().take(scene), Choices()).plots[0].marks
        field = next(mark for mark in marks if isinstance(mark, Field))
        rows, columns = field.pixels.shape[:2]
        given = [str(each) for each in (data, picture, scene.settings.C, scene.settings.gamma, columns, rows)]
        case = f"fit {POINTS:,} points and write a 1080p PNG, {columns} × {rows} grid"

        ours = seconds(lambda: _export(open_source(data).scene, picture))
        yield f"{case}, in a process", ours, seconds(partial(gallery_figure.draw, *given)), 2
        commands = ["-m", "svmgui", "export", data, "-o", picture], [gallery_figure.__file__, *given]
        ours, theirs = (seconds(partial(subprocess.run, [sys.executable, *c], check=True)) for c in commands)
        yield f"{case}, as a command", ours, theirs, 2

        usual = 200
        for suffix, name in FORMATS.items():
            small, large = (
                seconds(partial(_export, example("moons", size=size), picture.with_suffix(suffix)))
                for size in (usual, 10 * usual)
            )
            yield f"export {name}, {10 * usual:,} points against 10 × {usual:,}", large, 10 * small, 0.7


def _export(scene: Scene, path: Path) -> None:
    choices = Choices(path.suffix, ANIMATION if path.suffix == ".gif" else SLIDE)
    write_atomically(path, last_result(exporting(Photographer(), scene, choices)))


def _seconds(action: Callable[[], object], repeat: int) -> float:
    return min(timeit.repeat(action, "gc.enable()", number=1, repeat=repeat))
