"""What the views that score or retrain the model have in common."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from svmgui.analysis.ladders import Ladder, changes_at, tuned_names
from svmgui.explain.obstacles import needs_task
from svmgui.figure.axes import Axis
from svmgui.figure.figure import Grip, Pointer
from svmgui.figure.page import Frame
from svmgui.scene.controls import Button, Notice, mend
from svmgui.scene.edits import configure, set_split
from svmgui.scene.numbers import number, percent, power_of_ten
from svmgui.scene.parameters import PARAMETERS
from svmgui.scene.rows import targets, training_rows
from svmgui.scene.scene import Scene

HOLD_OUT = Button(
    "hold-out",
    "Hold out a test set",
    lambda scene: set_split(scene, 0.3, scene.seed),
    help="Keeps 30% of the points out of training, to score the model on points that it has not seen.",
)
SOFTEN = mend("Switch to a soft margin", partial(configure, hard_margin=False))
_TICK_ROOM = 44
_STAMP_ROOM = 29


def needs_targets(scene: Scene) -> Notice | None:
    if scene.kind != "novelty":
        return None
    notice = needs_task(scene, "c-svc")
    return notice and Notice("This view needs classes or a target to score the model against.", notice.mends)


def needs_points(scene: Scene, fewest: int) -> Notice | None:
    rows = training_rows(scene)
    if len(rows) < fewest:
        return Notice(f"This view needs at least {fewest} training points.")
    if scene.kind == "classification" and np.ptp(targets(scene, rows)) == 0:
        return Notice("Place points of a second class to use this view.")
    return None


def needs_something_to_tune(scene: Scene) -> Notice | None:
    if tuned_names(scene.settings):
        return None
    return Notice("With a hard margin and this kernel there is neither a C nor a γ to choose.", SOFTEN)


def error_text(scene: Scene, error: float) -> str:
    return number(error) if scene.kind == "regression" or np.isnan(error) else percent(error)


def cell_text(ladders: Sequence[Ladder], cell: Sequence[int]) -> str:
    changes = changes_at(ladders, cell)
    return ", ".join(f"{PARAMETERS[name].symbol} = {number(value)}" for name, value in changes.items())


def with_room_for(stamps: Sequence[str], frame: Frame) -> Frame:
    """Shows more at the top, so that the stamps cover nothing."""
    share = min(_STAMP_ROOM * len(stamps) / frame.rect.height, 0.5)
    return replace(frame, box=replace(frame.box, top=frame.box.bottom + frame.box.size[1] / (1 - share)))


def ladder_axis(ladder: Ladder, length: float, room: float = _TICK_ROOM) -> Axis:
    """For positions counted in rungs. In a crowd every other tick goes, sparing powers of ten."""
    ticks = [(float(rung), _tick(value)) for rung, value in enumerate(ladder.values)]
    if length < room * len(ticks):
        first = int(ladder.name != "nu" and f"{ladder.values[0]:e}"[0] == "3")
        ticks = ticks[first::2]
    return Axis(PARAMETERS[ladder.name].symbol, tuple(ticks))


def apply_cell(ladders: Sequence[Ladder], cell: Sequence[int], scene: Scene) -> Scene:
    changed = configure(scene, **changes_at(ladders, cell))
    return scene if changed.settings == scene.settings else changed


def cell_grip(ladders: Sequence[Ladder]) -> Grip:
    """For a plot whose positions are counted in rungs: a click applies the nearest cell."""

    def apply(scene: Scene, pointer: Pointer) -> Scene:
        places = zip(ladders, pointer.at.tolist(), strict=False)
        cell = [min(max(round(place), 0), len(ladder.values) - 1) for ladder, place in places]
        return apply_cell(ladders, cell, scene)

    return Grip(None, apply, "Apply settings")


def _tick(value: float) -> str:
    if 1e-3 <= value < 1e4:
        return number(value)
    mantissa, exponent = f"{value:.2e}".split("e")
    return f"{float(mantissa):g}×{power_of_ten(int(exponent))}".removeprefix("1×")
