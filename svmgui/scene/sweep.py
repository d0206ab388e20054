"""A parameter's journey from too little to too much, as a sequence of scenes."""

import numpy as np

from svmgui.scene.edits import configure, use_automatic_gamma
from svmgui.scene.parameters import Parameter, parameter_range, parameters_in_use
from svmgui.scene.rows import targets, training_rows
from svmgui.scene.scene import Scene
from svmgui.svm.tasks import largest_nu

SWEEP_SECONDS = 6.0


def sweepable(scene: Scene) -> list[Parameter]:
    return [parameter for parameter in parameters_in_use(scene.settings) if parameter.name != "coef0"]


def sweep_values(scene: Scene, name: str, count: int) -> list[float]:
    """`count` values to show at an even pace. A whole-number parameter repeats each of its values."""
    if name == "degree":
        return [1 + 8 * frame // count for frame in range(count)]
    if name == "C":
        values = np.geomspace(1e-2, 1e3, count)
    elif name == "gamma":
        values = use_automatic_gamma(scene).settings.gamma * np.geomspace(0.03, 100, count)
    elif name == "nu":
        limited = scene.settings.task == "nu-svc"
        most = largest_nu(targets(scene, training_rows(scene)), scene.settings) if limited else 1.0
        values = most * np.linspace(0.05, 0.95, count)
    else:
        values = np.linspace(0, 0.6 * parameter_range(scene, name).high, count)
    return [float(f"{value:.3g}") for value in values]


def sweep(scene: Scene, name: str, count: int) -> list[Scene]:
    return [configure(scene, **{name: value}) for value in sweep_values(scene, name, count)]
