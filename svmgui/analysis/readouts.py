"""A fit's numbers in words: for the side panel, and for the pointer."""

from collections.abc import Iterator

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.scores import accuracy, r_squared, rmse
from svmgui.scene.controls import Readout
from svmgui.scene.numbers import number, percent, term
from svmgui.scene.projection import embedding
from svmgui.scene.rows import held_out_rows, targets
from svmgui.scene.scene import Scene
from svmgui.svm.kernels import KERNELS
from svmgui.svm.model import Machine
from svmgui.svm.tasks import largest_nu

_LISTED_PROBABILITIES = 3


def machine_name(scene: Scene, machine: Machine) -> str:
    assert machine.positive is not None
    positive = scene.data.classes[machine.positive]
    if machine.negative is None:
        return f"{positive} against the rest"
    return f"{scene.data.classes[machine.negative]} against {positive}"


def readouts(scene: Scene, fit: Fit) -> Iterator[Readout]:
    if scene.settings.task == "nu-svc" and len(fit.model.classes) > 1:
        yield Readout("largest-nu", "Largest ν", number(largest_nu(targets(scene, fit.rows), scene.settings)))
    if not fit.solved:
        return
    support = fit.support(fit.machines_shown(scene))
    free, bound = int(support.free.sum()), int(support.bound.sum())
    yield Readout(
        "support",
        "Support vectors",
        f"{free + bound:,} of {len(fit.rows):,}",
        help=f"{free:,} free (0 < α < C) and {bound:,} bound (α = C).",
    )
    yield from _scores(fit)
    focus = fit.focus(scene)
    if focus is not None:
        yield from _machine_readouts(scene, fit.model.machines[focus])
    time = f"{number(fit.seconds * 1000, 2)} ms" if fit.seconds < 1 else f"{number(fit.seconds, 2)} s"
    yield Readout("time", "Solve time", time)


def line_equation(scene: Scene, machine: Machine) -> str | None:
    """A linear model in the columns' own units, where it is short enough to write out."""
    if machine.weights is None or len(scene.features) > 2 or not machine.norm:
        return None
    weights = machine.weights / scene.scaling.spreads
    constant = machine.bias - weights @ scene.scaling.offsets
    # A line far from the origin needs more figures to be the same line.
    reach = abs(constant) / max(np.abs(weights) @ scene.view.box.size[: len(weights)], 1e-300)
    digits = int(np.clip(3 + np.log10(max(reach, 1)), 3, 15))
    names = [scene.data.names[column] for column in scene.features]
    terms = [f"{term(weight, digits)} {name}" for weight, name in zip(weights, names, strict=True)]
    total = " ".join([*terms, term(constant, digits)]).removeprefix("+ ")
    total = "−" + total[2:] if total.startswith("− ") else total
    return f"{scene.data.names[scene.y]} = {total}" if scene.kind == "regression" else f"{total} = 0"


def probe(scene: Scene, fit: Fit, position: np.ndarray, row: int | None) -> list[str]:
    """What the model says at a canvas position, or of the point there."""
    lines = []
    if row is not None and scene.kind == "classification":
        lines.append(f"Class {scene.data.classes[scene.data.labels[row]]}")
    if not fit.solved or scene.model_hidden:
        return lines
    if row is None:
        values = fit.model.decision(embedding(scene).features_at(position[None]))
    else:
        values = fit.values[:, [row]]
    if not np.isfinite(values).all():
        return [*lines, "The kernel is undefined here"]
    lines += _verdict(scene, fit, values)
    if row is not None and scene.data.held_out is not None and scene.data.held_out[row]:
        lines.append("A test point")
    elif row is not None:
        support = fit.support(fit.machines_shown(scene))
        kind = "free" if support.free[row] else "bound" if support.bound[row] else "not a"
        largest = "largest " if fit.focus(scene) is None else ""
        lines.append(
            f"{largest}α = {number(support.alpha[row])},  ξ = {number(round(support.slack[row], 5))}"
        )
        lines.append(f"{kind} support vector".capitalize())
    return lines


def _verdict(scene: Scene, fit: Fit, values: np.ndarray) -> Iterator[str]:
    model, focus, classes = fit.model, fit.focus(scene), scene.data.classes
    decision = model.decide(values)[0]
    if focus is not None:
        yield f"f(x) = {number(values[focus, 0], 4)}"
    if scene.kind == "novelty":
        yield "Inside the region" if decision > 0 else "An outlier"
    elif scene.kind == "classification":
        yield f"Predicted {classes[decision]}"
        if focus is None and scene.settings.multiclass == "ovr":
            yield f"Its f(x) = {number(values.max(), 4)}"
        elif focus is None:
            votes = model.votes(values)[:, 0]
            tied = ", a tie that goes to the first class" if np.sum(votes == votes.max()) > 1 else ""
            yield f"{int(votes.max())} of {len(model.classes) - 1} votes{tied}"
        if fit.calibration and "probability" in scene.layers:
            chances = fit.calibration.probabilities(values)[:, 0]
            for index in np.argsort(-chances)[:_LISTED_PROBABILITIES]:
                yield f"P({classes[model.classes[index]]}) = {number(chances[index], 2)}"


def _scores(fit: Fit) -> Iterator[Readout]:
    test = held_out_rows(fit.scene)
    for part, rows in (("Train ", fit.rows), ("Test ", test)) if len(test) else (("", fit.rows),):
        if (share := accuracy(fit, rows)) is not None:
            yield Readout(f"{part}accuracy", f"{part}accuracy".capitalize(), percent(share))
        if (error := rmse(fit, rows)) is not None:
            explained = r_squared(fit, rows)
            text = f"{number(error)}, {'–' if explained is None else number(explained)}"
            meaning = "The root-mean-square error, and the share of the target's variance that is explained."
            yield Readout(f"{part}error", f"{part}RMSE, R²", text, help=meaning)
        if fit.scene.kind == "novelty":
            flagged = f"{int(fit.wrong[rows].sum()):,} of {len(rows):,}"
            yield Readout(f"{part}outliers", f"{part}outliers".capitalize(), flagged)


def _machine_readouts(scene: Scene, machine: Machine) -> Iterator[Readout]:
    settings = scene.settings
    if scene.kind == "classification":
        # An indefinite kernel has no feature space in which to measure it.
        measurable = KERNELS[settings.kernel].is_psd(settings, len(scene.features))
        width = np.nan if not measurable else 2 / machine.norm if machine.norm else np.inf
        meaning = (
            "2/‖w‖, in the space that the model sees."
            if measurable
            else "This kernel is no true inner product, so it measures no distances."
        )
        yield Readout("margin", "Margin width", number(width), help=meaning)
    if settings.task == "nu-svr":
        yield Readout("tube", "ε found", number(machine.epsilon))
    yield Readout("slack", "Total slack Σξ", number(round(float(machine.slack.sum()), 4)))
    if settings.task in ("nu-svc", "one-class", "nu-svr"):
        errors = np.mean(machine.slack > machine.tolerance)
        yield Readout(
            "nu-bounds",
            "Errors ≤ ν ≤ SVs",
            " ≤ ".join(
                number(float(share), 2) for share in (errors, settings.nu, np.mean(machine.alpha > 0))
            ),
            help="The share of margin errors (ξ > 0), ν, and the share of support vectors.",
        )
    if equation := line_equation(scene, machine):
        yield Readout("equation", "", equation, help="The line, in the columns' own units.")
