"""What is wrong with a fit, or worth knowing about it, in plain sentences with their mends."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.scene.controls import Button, Notice, mend
from svmgui.scene.derived import rederive
from svmgui.scene.edits import configure, set_scaling, use_automatic_gamma
from svmgui.scene.examples import switch_task
from svmgui.scene.numbers import counted, number
from svmgui.scene.parameters import set_kernel
from svmgui.scene.rows import held_out_rows, raw_features, scaled_features, targets
from svmgui.scene.scene import Scene
from svmgui.svm.kernels import KERNELS, kernel_matrix
from svmgui.svm.status import Status
from svmgui.svm.tasks import largest_nu

_SAMPLE = 64
_SATURATED = 0.95
_MIXED_UNITS = 300


def notices(scene: Scene, fit: Fit) -> list[Notice]:
    """The most pressing first."""
    if not fit.finished:
        return []
    found = [] if fit.model.status == Status.CONVERGED else [_failure(scene, fit)]
    if len(fit.rows):
        found += _remarks(scene, fit)
    return found


def _failure(scene: Scene, fit: Fit) -> Notice:
    settings = scene.settings
    match fit.model.status:
        case Status.NO_DATA if len(scene.data) and not scene.data.classes:
            regress = mend("Use regression", partial(configure, task="epsilon-svr"))
            return Notice("These points have no classes to separate.", regress)
        case Status.NO_DATA if len(scene.data):
            return Notice("No row has a value in every column in use.", serious=True)
        case Status.NO_DATA if scene.kind == "classification":
            return Notice("Click to place points, and right-click for the other class.")
        case Status.NO_DATA:
            return Notice("Click to place points.")
        case Status.ONE_CLASS:
            enclose = mend("Use one-class", partial(switch_task, task="one-class"))
            return Notice("Add a second class: right-click, or choose another class and click.", enclose)
        case Status.NOT_SEPARABLE:
            soften = mend("Allow a soft margin", partial(configure, hard_margin=False))
            return Notice(
                "The classes are not separable with this kernel: no hard margin exists.", soften, True
            )
        case Status.NU_INFEASIBLE:
            most = _largest_nu(scene, fit)
            return Notice(
                f"ν is too large for classes of these sizes: the largest usable ν is {number(most)}.",
                _set_nu(most),
                True,
            )
        case Status.ZERO_MARGIN if settings.nu < _largest_nu(scene, fit):
            return Notice(
                "The margin is zero and f = 0 everywhere: the classes overlap so much that ν must rise.",
                _raise_nu(scene, fit),
                True,
            )
        case Status.ZERO_MARGIN:
            return Notice(
                "The margin is zero and f = 0 everywhere: no ν tells these classes apart.", (), True
            )
        case Status.UNDEFINED_KERNEL:
            return Notice("This kernel is undefined for negative inputs.", mend("Rescale", rederive), True)
        case Status.OVERFLOW:
            return Notice("No model: the kernel's values overflow.", _calm_kernel(scene), True)
    cause = "the unscaled features are so large" if _unscaled(scene, fit) else "the settings are so extreme"
    return Notice(f"Not converged: {cause} that rounding hides the optimum.", _tame(scene, fit), True)


def _remarks(scene: Scene, fit: Fit) -> Iterator[Notice]:
    settings, model = scene.settings, fit.model
    sample = fit.rows[:: max(1, len(fit.rows) // _SAMPLE)]
    spans = np.ptp(scaled_features(scene, sample), axis=0)
    if len(fit.rows) > 1 and not spans.any() and not np.ptp(raw_features(scene, fit.rows), axis=0).any():
        yield Notice("The points all coincide, so there is nothing to learn from their positions.")
    elif settings.kernel == "sigmoid" and _saturated(scene, sample):
        yield Notice("The sigmoid kernel is saturated: nearly every value is ±1.", _calm_kernel(scene), True)
    elif fit.solved and scene.kind == "regression" and not len(model.support):
        narrow = mend("Halve ε", partial(configure, epsilon=settings.epsilon / 2))
        yield Notice(
            "There are no support vectors: a flat tube already holds every point.",
            narrow if settings.task == "epsilon-svr" and settings.epsilon and len(fit.rows) > 1 else (),
        )
    elif fit.solved and model.flat and scene.kind == "classification":
        level = number(model.machines[0].bias) if len(model.machines) == 1 else "a constant"
        yield Notice(f"f = {level} everywhere: no direction helps to separate these classes, so w = 0.")
    elif fit.solved and model.flat and scene.kind == "novelty":
        curved = mend("Use the RBF kernel", partial(set_kernel, kernel="rbf"))
        yield Notice(
            "There is no region: the points surround the origin, so this kernel cannot cut them off from it.",
            () if settings.kernel == "rbf" else curved,
        )
    elif _mixed_units(scene, spans):
        yield Notice(
            "The features' ranges differ so much that the kernel sees only the widest.", _standardise()
        )
    if fit.calibrated and fit.calibration is None and "probability" in scene.layers:
        yield Notice("Probabilities are withheld: these points are too few or too mixed to estimate them.")
    undefined = int(np.isnan(fit.predicted[held_out_rows(scene)]).sum()) if fit.solved else 0
    if undefined:
        yield Notice(f"The kernel is undefined at {counted(undefined, 'test point')}; they count as errors.")
    if scene.scaling.replaces:
        yield Notice(
            f"The {KERNELS[settings.kernel].title} kernel needs inputs ≥ 0, so min-max scaling is on."
        )


def _saturated(scene: Scene, sample: np.ndarray) -> bool:
    features = scaled_features(scene, sample)
    values = kernel_matrix(scene.settings, features, features)
    return len(sample) > 1 and bool(values.min() > _SATURATED or values.max() < -_SATURATED)


def _mixed_units(scene: Scene, spans: np.ndarray) -> bool:
    varying = spans[spans > 0]
    applies = scene.scaling.method == "none" and scene.settings.kernel != "linear" and len(varying) > 1
    return applies and bool(scene.data.source) and varying.max() > _MIXED_UNITS * varying.min()


def _unscaled(scene: Scene, fit: Fit) -> bool:
    return scene.scaling.method == "none" and np.abs(raw_features(scene, fit.rows)).max() > 20


def _largest_nu(scene: Scene, fit: Fit) -> float:
    return largest_nu(targets(scene, fit.rows), scene.settings)


def _set_nu(nu: float) -> tuple[Button]:
    return mend(f"Set ν = {number(nu)}", partial(configure, nu=nu))


def _raise_nu(scene: Scene, fit: Fit) -> tuple[Button]:
    return _set_nu(min(round(scene.settings.nu + 0.1, 2), _largest_nu(scene, fit)))


def _standardise() -> tuple[Button]:
    return mend("Standardise", partial(set_scaling, method="standard"))


def _calm_kernel(scene: Scene) -> tuple[Button]:
    if scene.scaling.method == "none":
        return _standardise()
    coef0 = 1.0 if scene.settings.kernel == "poly" else 0.0
    return mend(
        "Reset the kernel", lambda scene: use_automatic_gamma(configure(scene, degree=3, coef0=coef0))
    )


def _tame(scene: Scene, fit: Fit) -> tuple[Button]:
    settings = scene.settings
    if _unscaled(scene, fit):
        return _standardise()
    if settings.has_hard_margin:
        return mend("Allow a soft margin", partial(configure, hard_margin=False))
    if settings.task == "nu-svc" and settings.nu < _largest_nu(scene, fit):
        return _raise_nu(scene, fit)
    if settings.C > 1 and settings.task not in ("nu-svc", "one-class"):
        return mend("Lower C", partial(configure, C=max(1.0, settings.C / 100)))
    return _calm_kernel(scene)
