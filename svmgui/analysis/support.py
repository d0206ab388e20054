"""What the support vectors do: the terms that they add to f, and why no other point is needed."""

from dataclasses import dataclass

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.scene import points
from svmgui.scene.edits import configure
from svmgui.scene.rows import scaled_features, targets
from svmgui.scene.scene import Scene
from svmgui.svm.kernels import kernel_matrix
from svmgui.svm.model import Machine
from svmgui.svm.tasks import TASKS


@dataclass(frozen=True, eq=False)
class Terms:
    """One machine's support vectors at one input, the largest term first."""

    rows: np.ndarray
    coef: np.ndarray
    kernel: np.ndarray

    @property
    def values(self) -> np.ndarray:
        return self.coef * self.kernel


def terms_at(fit: Fit, machine: Machine, features: np.ndarray) -> Terms:
    used = machine.coef != 0
    rows, coef = fit.rows[machine.rows[used]], machine.coef[used]
    if not len(rows):
        return Terms(rows, coef, np.empty(0))
    kernel = kernel_matrix(fit.scene.settings, features[None], scaled_features(fit.scene, rows))[0]
    order = np.argsort(-np.abs(coef * kernel), kind="stable")
    return Terms(rows[order], coef[order], kernel[order])


def closest_contest(fit: Fit, values: np.ndarray) -> int:
    """Of the predicted class's machines, the one that favours it least. `values` has one f for each."""
    winner, machines = fit.model.decide(values[:, None])[0], fit.model.machines
    leads = [
        value if machine.positive == winner else -value if machine.negative == winner else np.inf
        for machine, value in zip(machines, values, strict=True)
    ]
    return int(np.argmin(leads))


def needed_rows(fit: Fit) -> np.ndarray:
    """The support vectors; and where none is free to fix b, the nearest other points, which then do."""
    needed, scene = [fit.model.support], fit.scene
    for machine in fit.model.machines:
        if scene.kind == "regression":
            # With no free point on it, an edge of the tube is held by whichever comes next from its side.
            residuals = targets(scene, fit.rows) - machine.values
            sides = [(machine.coef * sign > 0, machine.alpha == 0, -sign * residuals) for sign in (-1, 1)]
        else:
            owners = [(machine.signs == sign, sign) for sign in (-1, 1)]
            sides = [(own, own & (machine.alpha == 0), sign * machine.values) for own, sign in owners]
        separate_levels = "nu" in TASKS[scene.settings.task].parameters
        for own, spare, clearance in sides:
            if spare.any() and not machine.free[own if separate_levels else slice(None)].any():
                needed.append(machine.rows[spare][[clearance[spare].argmin()]])
    return fit.rows[np.unique(np.concatenate(needed))]


def why_all_rows_count(fit: Fit) -> str:
    """Why no settings give the same model on fewer rows; empty if some do."""
    settings = fit.scene.settings
    if len(fit.model.machines) > 1 and settings.task == "nu-svc" and settings.multiclass == "ovo":
        return "ν is a share of each pair's points, so without the rest each pair would need a ν of its own."
    if len(fit.model.machines) > 1 and settings.multiclass == "ovr" and _is_balanced(fit.scene):
        return "Each machine balances its sides by counting their points, so every point counts."
    return ""


def keep_support(fit: Fit, scene: Scene) -> Scene:
    """Deletes the other training points, and restates whatever in the settings depended on their number."""
    if not fit.serves(scene):
        return scene
    settings, needed = scene.settings, needed_rows(fit)
    if "nu" in TASKS[settings.task].parameters:
        scene = configure(scene, nu=min(1.0, settings.nu * len(fit.rows) / len(needed)))
    elif _is_balanced(scene):
        bounds = np.full(len(scene.data.classes), settings.C)
        for machine in fit.model.machines:
            bounds[scene.data.labels[fit.rows[machine.rows]]] = machine.upper
        scene = configure(scene, balanced=False, class_weights=tuple((bounds / settings.C).tolist()))
    return points.delete(scene, np.setdiff1d(fit.rows, needed))


def _is_balanced(scene: Scene) -> bool:
    settings = scene.settings
    return settings.balanced and settings.is_soft_c_svc
