"""The controls that choose a model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from svmgui.analysis.readouts import machine_name
from svmgui.figure.layout import shortened
from svmgui.scene import edits
from svmgui.scene.controls import Choice, Control, Formula, Range, Section, Slider, Toggle
from svmgui.scene.examples import switch_task
from svmgui.scene.parameters import kernel_choice, parameter_slider, parameters_in_use
from svmgui.scene.rows import class_counts
from svmgui.scene.scene import Scene
from svmgui.session.session import Session
from svmgui.svm.kernels import KERNELS
from svmgui.svm.tasks import TASKS

_PURPOSES = {"classification": "classes", "novelty": "outliers", "regression": "regression"}
_WEIGHTS = Range(0.01, 100.0, log=True, notches=80)


def model_controls(session: Session) -> Iterator[Control]:
    scene = session.scene
    settings, task = scene.settings, TASKS[scene.settings.task]
    tasks = [(name, f"{entry.title} ({_PURPOSES[entry.kind]})") for name, entry in TASKS.items()]
    controls: list[Control] = [
        Choice("task", "Task", task.name, tasks, switch_task, help=task.help),
        kernel_choice(scene),
        Formula("formula", KERNELS[settings.kernel].formula),
        *(parameter_slider(scene, parameter.name) for parameter in parameters_in_use(settings)),
    ]
    if len(class_counts(scene)) > 2 and scene.kind == "classification":
        controls += _multiclass(session)
    yield Section("model", "Model", controls)
    if more := list(_rarer(scene)):
        yield Section("more", "More settings", more, folded=True)


def _multiclass(session: Session) -> Iterator[Control]:
    scene, fit = session.scene, session.snapshot.fit
    yield Choice(
        "multiclass",
        "Many classes",
        scene.settings.multiclass,
        [("ovo", "One-vs-one"), ("ovr", "One-vs-rest")],
        lambda scene, scheme: edits.configure(replace(scene, solo=None), multiclass=scheme),
        buttons=True,
    )
    machines = fit.model.machines if fit and fit.scene.kind == "classification" else ()
    options: list[tuple[object, str]] = [(None, "All together")]
    options += [((m.positive, m.negative), machine_name(fit.scene, m)) for m in machines if fit]
    solo = scene.solo if any(value == scene.solo for value, _ in options) else None
    yield Choice("solo", "Show", solo, options, lambda scene, pair: replace(scene, solo=pair))


def _rarer(scene: Scene) -> Iterator[Control]:
    settings = scene.settings
    if "gamma" in KERNELS[settings.kernel].parameters:
        yield Toggle(
            "automatic-gamma",
            "Automatic γ",
            scene.automatic_gamma,
            lambda scene, on: (
                edits.use_automatic_gamma(scene) if on else replace(scene, automatic_gamma=False)
            ),
            help="1 / (features × variance). It follows the columns and the scaling, but not your edits.",
        )
    if settings.task != "c-svc":
        return
    yield Toggle(
        "hard-margin",
        "Hard margin (C = ∞)",
        settings.hard_margin,
        lambda scene, on: edits.configure(scene, hard_margin=on),
        help="Allow no violation at all.",
    )
    if settings.has_hard_margin:
        return
    yield Toggle(
        "balanced",
        "Balance the classes",
        settings.balanced,
        lambda scene, on: edits.configure(scene, balanced=on, class_weights=()),
        help="Weigh each class by the inverse of its size.",
    )
    for code in () if settings.balanced else class_counts(scene):
        weight = settings.class_weights[code] if code < len(settings.class_weights) else 1.0
        label = f"Weight of {shortened(scene.data.classes[code], 20)}"
        yield Slider(f"weight-{code}", label, weight, _WEIGHTS, partial(_weigh, code))


def _weigh(code: int, scene: Scene, weight: float) -> Scene:
    return edits.set_class_weight(scene, code, weight)
