"""Pure edits of everything in a scene but its points."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmgui.scene.data import Data
from svmgui.scene.derived import fit_view, keep_in_domain, rederive, resplit
from svmgui.scene.layers import LAYERS, Layer
from svmgui.scene.projection import is_principal
from svmgui.scene.rows import class_counts, targets, training_rows
from svmgui.scene.scene import Scaling, ScalingMethod, Scene, Slice
from svmgui.svm.settings import Settings

FEW_OUTLIERS = 0.1
"""A first ν for one class: the usual 0.5 would flag half the points."""
SCALING_TITLES: dict[ScalingMethod, str] = {"none": "None", "standard": "Standard", "minmax": "Min-max"}


def loaded(data: Data, x: int, y: int, regression: bool) -> Scene:
    """A first, sensible picture of a table: standardised, with an automatic γ."""
    task = "epsilon-svr" if regression else "c-svc" if data.classes else "one-class"
    settings = Settings(task, nu=FEW_OUTLIERS if task == "one-class" else 0.5)
    scene = Scene(data, x, y, settings, automatic_gamma=True, scaling=Scaling("standard"))
    return fit_view(_suit_target(rederive(scene)))


def with_presentation_of(old: Scene, new: Scene) -> Scene:
    """New data, under the layers and the Explain view that the user had chosen."""
    return replace(new, layers=old.layers, explain=old.explain, model_hidden=old.model_hidden)


def with_choices_of(old: Scene, new: Scene) -> Scene:
    """A table read afresh, under whichever of the user's choices still apply."""
    was, names = old.settings, new.data.names
    plotted = [old.data.names[column] for column in (old.x, old.y)]
    if "regression" not in (old.kind, new.kind) and set(plotted) <= set(names):
        new = plot_columns(new, *map(names.index, plotted))
    if old.slice and len(names) > 2:
        new = set_slice(new, Slice(principal=old.slice.principal))
    new = configure(new, kernel=was.kernel, degree=was.degree, coef0=was.coef0)
    new = set_scaling(new, old.scaling.replaces or old.scaling.method)
    if old.kind == new.kind == "classification":
        new = configure(new, task=was.task, C=was.C, nu=was.nu, multiclass=was.multiclass)
    if not old.automatic_gamma:
        new = configure(new, gamma=was.gamma)
    return set_split(new, old.test_fraction, old.seed)


def configure(scene: Scene, **changes: Any) -> Scene:
    """Changes model settings, and with them whatever follows from the change."""
    changed = replace(scene, settings=replace(scene.settings, **changes))
    if changed.kind != scene.kind:
        changed = replace(changed, solo=None, picked=())
        if "regression" in (changed.kind, scene.kind):
            changed = _suit_target(rederive(replace(changed, ghosts=())))
            changed = fit_view(changed) if scene.data.source else changed
    if "kernel" in changes or changed.kind != scene.kind:
        changed = _follow_axes(scene, keep_in_domain(changed))
    # What was asked for outranks what was derived along the way.
    automatic = changed.automatic_gamma and "gamma" not in changes
    return replace(changed, settings=replace(changed.settings, **changes), automatic_gamma=automatic)


def use_automatic_gamma(scene: Scene) -> Scene:
    gamma = rederive(replace(scene, automatic_gamma=True)).settings.gamma
    return replace(scene, automatic_gamma=True, settings=replace(scene.settings, gamma=gamma))


def set_class_weight(scene: Scene, code: int, weight: float) -> Scene:
    weights = list(scene.settings.class_weights)
    weights += [1.0] * (code + 1 - len(weights))
    weights[code] = weight
    return configure(scene, class_weights=tuple(weights))


def set_scaling(scene: Scene, method: ScalingMethod) -> Scene:
    return _follow_axes(scene, rederive(replace(scene, scaling=Scaling(method))))


def set_split(scene: Scene, fraction: float, seed: int) -> Scene:
    return _follow_axes(scene, resplit(replace(scene, test_fraction=fraction, seed=seed)))


def plot_columns(scene: Scene, x: int, y: int) -> Scene:
    """Plots two columns. Asking for the other axis's column swaps the two."""
    if x == y:
        x, y = scene.y, scene.x
    changed = rederive(replace(scene, x=x, y=y))
    return _follow_axes(scene, _suit_target(changed) if y != scene.y else changed)


def use_all_features(scene: Scene, wanted: bool) -> Scene:
    return set_slice(scene, Slice() if wanted else None)


def set_slice(scene: Scene, plane: Slice | None) -> Scene:
    return _follow_axes(scene, rederive(replace(scene, slice=plane, picked=())))


def hold_feature(scene: Scene, feature: int, value: float) -> Scene:
    """Slides the plane of a slice along one of the features that are not plotted."""
    if scene.slice is None:
        return scene
    through = (*scene.slice.through[:feature], value, *scene.slice.through[feature + 1 :])
    return replace(scene, slice=replace(scene.slice, through=through))


def show_layer(scene: Scene, name: str, shown: bool) -> Scene:
    return replace(scene, layers=scene.layers | {name} if shown else scene.layers - {name})


def applicable_layers(scene: Scene) -> list[Layer]:
    vote = scene.kind == "classification" and len(class_counts(scene)) > 2 and scene.solo is None
    met = {"vote" if vote else "machine", scene.settings.kernel}
    return [layer for layer in LAYERS.values() if scene.kind in layer.kinds and met.issuperset(layer.needs)]


def _follow_axes(before: Scene, after: Scene) -> Scene:
    """The view stays put unless its axes now mean something else."""
    rescaled = is_principal(after) and after.scaling != before.scaling
    if after.axes != before.axes or rescaled:
        return fit_view(replace(after, ghosts=()))
    return after


def _suit_target(scene: Scene) -> Scene:
    """The target keeps its units, so C and ε, which share them, start from its spread."""
    if scene.kind != "regression" or not scene.data.source:
        return scene
    values = targets(scene, training_rows(scene))
    spread = float(f"{np.std(values):.1g}") if len(values) else 0.0
    if not 0 < spread < np.inf:
        return scene
    return replace(scene, settings=replace(scene.settings, C=spread, epsilon=spread / 10))
