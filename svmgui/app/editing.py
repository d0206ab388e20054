"""The Edit, Draw and Model menus."""

from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence

from svmgui.app.commands import Commands
from svmgui.canvas.keyboard import pick_next
from svmgui.canvas.tools import TOOLS
from svmgui.formats.opening import Opened
from svmgui.scene import edits, points
from svmgui.scene.examples import blank, switch_task
from svmgui.scene.parameters import PARAMETERS, nudge, parameters_in_use, set_kernel
from svmgui.scene.rows import usable
from svmgui.scene.scene import Scene
from svmgui.session.session import Session
from svmgui.svm.kernels import KERNELS
from svmgui.svm.tasks import TASKS

_Key = QKeySequence.StandardKey
_PARAMETER_KEYS = {"C": "C", "gamma": "G", "nu": "U", "epsilon": "E", "degree": "D"}
_NOTCHES_PER_KEY = 5


def add_edit_menu(commands: Commands, session: Session) -> None:
    add, edit = partial(commands.add, "Edit"), commands.edit

    def any_picked() -> bool:
        return bool(session.scene.picked)

    def relabel(scene: Scene) -> Scene:
        return points.relabel(scene, scene.picked, session.pen.label)

    add("undo", "Undo", session.undo, _Key.Undo, icon="undo", enabled=lambda: bool(session.history.done))
    add(
        "redo",
        "Redo",
        session.redo,
        (_Key.Redo, "Ctrl+Y"),
        icon="redo",
        enabled=lambda: bool(session.history.undone),
    )
    commands.separate("Edit")
    add("all", "Select all", edit("", lambda s: points.pick(s, np.flatnonzero(usable(s)))), _Key.SelectAll)
    add("next", "Select the next point", edit("", partial(pick_next, step=1)), "N")
    add("previous", "Select the previous point", edit("", partial(pick_next, step=-1)), "Shift+N")
    delete = edit("Delete points", lambda scene: points.delete(scene, scene.picked))
    add("delete", "Delete the selection", delete, ("Del", "Backspace"), enabled=any_picked)
    add(
        "relabel",
        "Relabel the selection",
        edit("Relabel points", relabel),
        "L",
        enabled=any_picked,
    )
    commands.separate("Edit")
    add(
        "clear",
        "Clear",
        partial(_clear, session),
        "Ctrl+Backspace",
        icon="trash-can-outline",
        help="Remove every point.",
    )


def add_draw_menu(commands: Commands, session: Session) -> None:
    for name, tool in TOOLS.items():
        commands.add(
            "Draw",
            f"tool-{name}",
            tool.title,
            partial(session.choose, tool=name),
            tool.key,
            icon=tool.icon,
            help=tool.help,
            checked=partial(lambda name: session.pen.tool == name, name),
        )
    commands.separate("Draw")
    for code in range(10):
        commands.add(
            "Draw/Class",
            f"class-{code}",
            f"Class {code + 1}",
            partial(session.choose, label=code),
            str((code + 1) % 10),
            checked=partial(lambda code: session.pen.label == code, code),
        )


def add_model_menu(commands: Commands, session: Session) -> None:
    def is_set(setting: str, value: str) -> bool:
        return getattr(session.scene.settings, setting) == value

    for name, task in TASKS.items():
        switch = commands.edit("Change task", partial(switch_task, task=name))
        commands.add("Model/Task", f"task-{name}", task.title, switch, checked=partial(is_set, "task", name))
    for name, kernel in KERNELS.items():
        switch = commands.edit("Change kernel", partial(set_kernel, kernel=name))
        commands.add(
            "Model/Kernel", f"kernel-{name}", kernel.title, switch, checked=partial(is_set, "kernel", name)
        )
    for method, title in edits.SCALING_TITLES.items():
        switch = commands.edit("Change scaling", partial(edits.set_scaling, method=method))
        chosen = partial(lambda method: session.scene.scaling.method == method, method)
        commands.add("Model/Scaling", f"scaling-{method}", title, switch, checked=chosen)
    commands.separate("Model")
    for word, step, keys in (("Next", 1, "K"), ("Previous", -1, "Shift+K")):
        cycle = commands.edit("Change kernel", partial(_cycle_kernel, step))
        commands.add("Model", f"kernel{step:+}", f"{word} kernel", cycle, keys)
    for name, key in _PARAMETER_KEYS.items():
        parameter = PARAMETERS[name]
        applies = partial(lambda parameter: parameter in parameters_in_use(session.scene.settings), parameter)
        for word, step, keys in (("Raise", 1, key), ("Lower", -1, f"Shift+{key}")):
            run = commands.edit(
                f"Change {parameter.symbol}", partial(nudge, name=name, notches=step * _NOTCHES_PER_KEY)
            )
            commands.add("Model", f"{name}{step:+}", f"{word} {parameter.symbol}", run, keys, enabled=applies)


def _cycle_kernel(step: int, scene: Scene) -> Scene:
    names = list(KERNELS)
    return set_kernel(scene, names[(names.index(scene.settings.kernel) + step) % len(names)])


def _clear(session: Session) -> None:
    """Drawn points go and the model stays. A table goes with its units, and the settings that suited them."""
    scene = session.scene
    if scene.data.source:
        fresh = edits.configure(blank(), task=scene.settings.task)
        session.load(Opened(edits.with_presentation_of(scene, fresh)), "Clear")
    else:
        session.commit(points.delete(scene, np.arange(len(scene.data))), "Clear")
