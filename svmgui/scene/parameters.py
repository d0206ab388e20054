"""The model's numeric parameters. Sliders, keys, sweeps, captions and options all follow from these."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from svmgui.scene.controls import Choice, Range, Slider
from svmgui.scene.edits import configure
from svmgui.scene.numbers import number
from svmgui.scene.rows import targets, training_rows
from svmgui.scene.scene import Scene
from svmgui.svm.kernels import KERNELS
from svmgui.svm.settings import Settings
from svmgui.svm.tasks import TASKS


@dataclass(frozen=True)
class Parameter:
    name: str
    symbol: str
    range: Range
    help: str
    aside: Callable[[Settings], str] = lambda settings: ""


def _sigma(settings: Settings) -> str:
    gaussian = settings.kernel in ("rbf", "anova")
    return f"σ = {number(1 / math.sqrt(2 * settings.gamma))}" if gaussian else ""


PARAMETERS = {
    parameter.name: parameter
    for parameter in (
        Parameter(
            "C",
            "C",
            Range(1e-3, 1e6, log=True, notches=180, least=1e-12, most=1e12),
            "The price of a violation: a larger C tolerates fewer.",
            lambda settings: f"λ = {number(1 / settings.C)}",
        ),
        Parameter(
            "nu",
            "ν",
            Range(0.01, 1.0, notches=99, least=1e-9),
            "At most this share are errors; at least this share are support vectors.",
        ),
        Parameter(
            "epsilon",
            "ε",
            Range(0.0, 2.0, most=1e100),
            "Half the tube's height: smaller errors cost nothing.",
        ),
        Parameter(
            "gamma",
            "γ",
            Range(1e-3, 1e3, log=True, notches=120, least=1e-100, most=1e100),
            "A larger γ gives a less smooth model.",
            _sigma,
        ),
        Parameter("degree", "degree", Range(1, 10, integer=True), "A higher degree allows more bends."),
        Parameter(
            "coef0",
            "coef0",
            Range(-5.0, 5.0, least=-1e9, most=1e9),
            "A constant added to γ x·z; it mixes in lower-order terms.",
        ),
    )
}


def parameters_in_use(settings: Settings) -> list[Parameter]:
    names = {*TASKS[settings.task].parameters, *KERNELS[settings.kernel].parameters}
    if settings.has_hard_margin:
        names.remove("C")
    return [parameter for name, parameter in PARAMETERS.items() if name in names]


def parameter_range(scene: Scene, name: str) -> Range:
    span = PARAMETERS[name].range
    if name == "epsilon" and scene.data.source:
        values = targets(scene, training_rows(scene))
        half_range = float(f"{np.ptp(values) / 2:.1g}") if len(values) else 0.0
        return replace(span, high=half_range or span.high)
    return span


def parameter_slider(scene: Scene, name: str) -> Slider:
    parameter = PARAMETERS[name]
    return Slider(
        name,
        parameter.symbol,
        getattr(scene.settings, name),
        parameter_range(scene, name),
        lambda scene, value: configure(scene, **{name: value}),
        parameter.aside(scene.settings),
        help=parameter.help,
    )


def nudge(scene: Scene, name: str, notches: int) -> Scene:
    """Moves a parameter along its slider; a whole-number one by a single step."""
    if PARAMETERS[name] not in parameters_in_use(scene.settings):
        return scene
    span, value = parameter_range(scene, name), getattr(scene.settings, name)
    if span.integer:
        return configure(scene, **{name: span.admit(value + math.copysign(1, notches))})
    if span.log and not span.low <= value <= span.high:
        return configure(
            scene, **{name: span.admit(value * (span.high / span.low) ** (notches / span.steps))}
        )
    notch = round(span.share_of(value) * span.steps) + notches
    return configure(scene, **{name: span.value_at(notch / span.steps)})


def set_kernel(scene: Scene, kernel: str) -> Scene:
    """With coef0 = 0 an odd polynomial is pinned to the origin, which no newcomer expects."""
    homogeneous = kernel == "poly" and scene.settings.coef0 == 0
    return configure(scene, kernel=kernel, coef0=1.0 if homogeneous else scene.settings.coef0)


def kernel_choice(scene: Scene) -> Choice:
    options = [(name, kernel.title) for name, kernel in KERNELS.items()]
    current = KERNELS[scene.settings.kernel]
    return Choice("kernel", "Kernel", current.name, options, set_kernel, help=current.help)


def describe(settings: Settings, without: str = "") -> str:
    """The model in one line, for captions and ghosts."""
    parts = [f"{KERNELS[settings.kernel].title} kernel"]
    parts += ["hard margin"] * settings.has_hard_margin
    shown = [parameter for parameter in parameters_in_use(settings) if parameter.name != without]
    parts += [f"{p.symbol} = {number(getattr(settings, p.name))}" for p in shown]
    return ", ".join(parts)
