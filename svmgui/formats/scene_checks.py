"""What a Scene from a file must satisfy, beyond its types, before anything may rely on it."""

import math
from dataclasses import replace

import numpy as np

from svmgui.formats.json_document import require
from svmgui.formats.limits import MAX_CLASSES, MAX_COLUMNS, MAX_ROWS
from svmgui.scene.data import UNLABELLED, Data
from svmgui.scene.examples import EXAMPLES
from svmgui.scene.layers import LAYERS
from svmgui.scene.parameters import PARAMETERS
from svmgui.scene.scene import Scene
from svmgui.svm.kernels import KERNELS
from svmgui.svm.settings import Settings
from svmgui.svm.tasks import TASKS

_MOST_ROWS = 5 * MAX_ROWS
"""Points can be drawn on top of the largest table."""
_MOST_GHOSTS = 20
_FINEST_SPAN = 1e-13


def checked(scene: Scene) -> Scene:
    """The scene, with its arrays in their proper types. Raises Damaged."""
    check_settings(scene.settings)
    scene = replace(scene, data=_checked_data(scene.data))
    _check_features(scene)
    _check_view(scene)
    rows = range(len(scene.data))
    require(all(row in rows for row in scene.picked), "a selected point does not exist")
    require(
        all(code is None or code in range(MAX_CLASSES) for code in scene.solo or ()),
        "the machine on show is of a class that does not exist",
    )
    require(0 <= scene.test_fraction < 1, "the test fraction is not from 0 to 1")
    require(0 <= scene.seed < 2**63, "the seed is out of range")
    if recipe := scene.recipe:
        require(recipe.name in EXAMPLES, f"there is no example “{recipe.name}”")
        require(0 < recipe.size <= MAX_ROWS and 0 <= recipe.noise <= 1, "the recipe is out of range")
    for name in scene.layers:
        require(name in LAYERS, f"there is no layer “{name}”")
    require(len(scene.ghosts) <= _MOST_GHOSTS, "it has too many pinned boundaries")
    for path in (path for ghost in scene.ghosts for path in ghost.paths):
        require(path.shape[1:] == (2,) or path.shape == (0,), "a pinned boundary is not a list of points")
        require(not np.isinf(path).any(), "a pinned boundary is not finite")
    ghosts = (replace(ghost, paths=tuple(p for p in ghost.paths if len(p))) for ghost in scene.ghosts)
    return replace(scene, ghosts=tuple(ghosts))


def check_settings(settings: Settings) -> None:
    require(settings.task in TASKS, f"there is no task “{settings.task}”")
    require(settings.kernel in KERNELS, f"there is no kernel “{settings.kernel}”")
    in_range = {
        "the parameter C": 0 < settings.C < math.inf,
        "gamma": 0 < settings.gamma < math.inf,
        "degree": 1 <= settings.degree <= PARAMETERS["degree"].range.high,
        "coef0": math.isfinite(settings.coef0),
        "nu": 0 < settings.nu <= 1,
        "epsilon": 0 <= settings.epsilon < math.inf,
        "tol": 1e-12 <= settings.tol <= 1,
        "a class weight": all(1e-12 <= weight <= 1e12 for weight in settings.class_weights),
    }
    for name, holds in in_range.items():
        require(holds, f"{name} is out of range")


def _checked_data(data: Data) -> Data:
    require(data.labels.ndim == 1, "the labels are not a list")
    require(len(data) <= _MOST_ROWS and len(data.columns) <= MAX_COLUMNS + 1, "the table is too large")
    require(len(data.columns) >= 2, "it has fewer than two columns")
    require(len(set(data.names)) == len(data.names), "two columns have the same name")
    require(len(data.classes) <= MAX_CLASSES, f"it has more than {MAX_CLASSES} classes")
    require(len(set(data.classes)) == len(data.classes), "two classes have the same name")
    for column in data.columns:
        require(column.values.shape == (len(data),), f"the column “{column.name}” has the wrong length")
        require(not np.isinf(column.values).any(), f"the column “{column.name}” is not finite")

    def whole(name: str, values: np.ndarray, least: int, most: int) -> np.ndarray:
        require(values.shape == (len(data),), f"“{name}” has the wrong length")
        fitting = (values >= least) & (values <= most) & (values == np.floor(values))
        require(fitting.all(), f"“{name}” has a value that is not a whole number from {least} to {most}")
        return values

    if data.labels.dtype != float:  # Not fresh from JSON; steps of a lesson go on sharing it.
        return data
    return replace(
        data,
        labels=whole("labels", data.labels, UNLABELLED, len(data.classes) - 1).astype(np.int16),
        lines=whole("lines", data.lines, 0, 2**31 - 1).astype(np.int32),
        held_out=None if data.held_out is None else whole("held_out", data.held_out, 0, 1).astype(bool),
    )


def _check_columns(scene: Scene) -> None:
    columns = range(len(scene.data.columns))
    require(scene.x in columns and scene.y in columns, "a plotted column does not exist")
    require(scene.x != scene.y, "one column is plotted against itself")
    excluded = scene.slice.excluded if scene.slice else ()
    require(all(column in columns for column in excluded), "an excluded column does not exist")


def _check_features(scene: Scene) -> None:
    _check_columns(scene)
    count, scaling, plane = len(scene.features), scene.scaling, scene.slice
    require(len(scaling.offsets) == len(scaling.spreads) == count, "the scaling does not fit the features")
    require(min(scaling.spreads) > 0, "a spread of the scaling is not positive")
    if plane is None:
        return
    require(len(plane.through) == count, "the slice does not fit the features")
    if plane.components:
        shaped = [len(row) for row in plane.components] == [count, count] and scene.kind != "regression"
        require(shaped, "the principal components do not fit the features")
        directions = np.clip(plane.components, -2, 2)
        square = np.allclose(directions @ directions.T, np.eye(2), atol=1e-3)
        require(square, "the principal components are not orthonormal")


def _check_view(scene: Scene) -> None:
    box, aspect = scene.view.box, scene.view.aspect
    for low, high in ((box.left, box.right), (box.bottom, box.top)):
        least = max(1e-300, _FINEST_SPAN * abs(low))
        require(least < high - low < math.inf, "the view has no usable size")
    require(aspect is None or 1e-300 < aspect < 1e300, "the view's aspect is out of range")
