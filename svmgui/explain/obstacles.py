"""The usual reasons why a view does not apply, each with its switch. Chain them with `or`."""

from functools import partial

import numpy as np

from svmgui.scene import points
from svmgui.scene.controls import Notice, mend
from svmgui.scene.edits import configure, use_all_features
from svmgui.scene.examples import switch_task
from svmgui.scene.rows import class_counts
from svmgui.scene.scene import Scene
from svmgui.svm.kernels import KERNELS
from svmgui.svm.tasks import TASKS


def needs_task(scene: Scene, *tasks: str) -> Notice | None:
    if scene.settings.task in tasks:
        return None
    titles = " or ".join(TASKS[task].title for task in tasks)
    switch = mend(f"Switch to {TASKS[tasks[0]].title}", partial(switch_task, task=tasks[0]))
    return Notice(f"This view is about {titles}.", switch)


def needs_two_classes(scene: Scene) -> Notice | None:
    if obstacle := needs_task(scene, "c-svc", "nu-svc"):
        return obstacle
    if len(class_counts(scene)) > 2:
        return Notice("This view is about two classes.", mend("Keep two classes", _keep_two_classes))
    return None


def needs_linear_kernel(scene: Scene) -> Notice | None:
    if scene.settings.kernel == "linear":
        return None
    switch = mend("Switch to the linear kernel", partial(configure, kernel="linear"))
    return Notice("This view is about a straight boundary.", switch)


def needs_soft_margin(scene: Scene) -> Notice | None:
    if not scene.settings.has_hard_margin:
        return None
    switch = mend("Switch to a soft margin", partial(configure, hard_margin=False))
    return Notice("This view is about a margin that may be violated, at a price C.", switch)


def needs_plotted_features(scene: Scene) -> Notice | None:
    if scene.slice is None:
        return None
    switch = mend("Train on the plotted columns", partial(use_all_features, wanted=False))
    return Notice("This view needs the picture to be the whole model, not a slice.", switch)


def _keep_two_classes(scene: Scene) -> Scene:
    """The pair on show, or else the first two."""
    shown = scene.solo if scene.solo and None not in scene.solo else list(class_counts(scene))[:2]
    return points.delete(scene, np.flatnonzero(~np.isin(scene.data.labels, np.array(shown))))


def has_feature_space(scene: Scene) -> bool:
    return KERNELS[scene.settings.kernel].is_psd(scene.settings, len(scene.features))
