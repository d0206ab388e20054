"""One prediction, taken apart into what each support vector adds to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.readouts import machine_name
from svmgui.analysis.support import closest_contest, keep_support, needed_rows, terms_at, why_all_rows_count
from svmgui.explain.prediction_drawing import WEIGHT_NAMES, Verdict, probe_keys, probe_sketch, waterfall
from svmgui.explain.view import ExplainView, Subject
from svmgui.figure.figure import Figure, Grip, Pointer
from svmgui.figure.page import Frame, Page
from svmgui.figure.picture import Overlay
from svmgui.figure.sketch import Sketch
from svmgui.scene.controls import (
    Button,
    Choice,
    Control,
    Note,
    Notice,
    Range,
    Row,
    Slider,
    Table,
    Toggle,
    mend,
)
from svmgui.scene.numbers import counted, number
from svmgui.scene.projection import axis_names, embedding
from svmgui.scene.scene import Scene

_FIRST_PROBE = np.array([0.13, 0.16])
"""From the middle of the view, as shares of its size."""
_MOST_LISTED = 500


@dataclass(frozen=True)
class ProbeOptions:
    probe: tuple[float, float] | None = None
    """In the canvas's units."""
    axes: tuple[str, str] | None = None
    """The axes that the probe was placed on. On any others it starts afresh."""
    listed: bool = False


ProbeSubject = Subject[ProbeOptions, Verdict]


class PredictionView(ExplainView[ProbeOptions, Verdict]):
    name, title, order = "prediction", "Why this prediction?", 4
    defaults = ProbeOptions()

    def obstacle(self, scene: Scene) -> Notice | None:
        if scene.model_hidden:
            return Notice("The model is hidden.", mend("Reveal it", partial(replace, model_hidden=False)))
        return None

    def inputs(self, scene: Scene) -> object:
        return scene.problem, scene.axes, scene.slice, scene.solo, self._probe(scene).tolist()

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Verdict]:
        probe = self._probe(scene)
        features = embedding(scene).features_at(probe[None])
        values, index = fit.model.decision(features)[:, 0], fit.focus(scene)
        if index is None:
            index = closest_contest(fit, np.nan_to_num(values))
        if scene.kind == "regression" and np.isfinite(values[0]):
            probe[1] = values[0]
        machine = fit.model.machines[index]
        terms = terms_at(fit, machine, features[0])
        yield Verdict(probe, values, machine, float(values[index]), terms, len(needed_rows(fit)))

    def caption(self, subject: ProbeSubject) -> str:
        scene, model, verdict = subject.scene, subject.fit.model, subject.study
        if not verdict.defined:
            return "The kernel is undefined at the probe: drag it back among the points."
        if scene.kind == "regression":
            return "Each support vector pulls the curve up or down, by its α times its kernel value."
        decision = model.decide(verdict.values[:, None])[0]
        if scene.kind == "novelty":
            outcome = "reach ρ, so it is inside" if decision > 0 else "fall short of ρ, so it is an outlier"
            return f"At the probe the support vectors' terms {outcome}."
        name = scene.data.classes[decision]
        if len(model.machines) == 1:
            sign = "positive" if verdict.value > 0 else "negative" if verdict.value else "zero"
            return f"At the probe the support vectors' terms and b have a {sign} sum, so it is class {name}."
        reason = "largest f" if scene.settings.multiclass == "ovr" else "most votes"
        if scene.settings.multiclass == "ovo":
            votes = model.votes(verdict.values[:, None])
            reason = "first place in a tied vote" if np.sum(votes == votes.max()) > 1 else reason
        return (
            f"Class {name} has the {reason}; below are the terms of {machine_name(scene, verdict.machine)}."
        )

    def formula(self, subject: ProbeSubject) -> str:
        return {
            "classification": r"f(x)=\Sigma_i\,\alpha_i\,y_i\,K(x_i,x)+b",
            "regression": r"f(x)=\Sigma_i\,(\alpha_i-\alpha_i^*)\,K(x_i,x)+b",
            "novelty": r"f(x)=\Sigma_i\,\alpha_i\,K(x_i,x)-\rho",
        }[subject.scene.kind]

    def controls(self, subject: ProbeSubject) -> Sequence[Control]:
        scene, fit, verdict, box = subject.scene, subject.fit, subject.study, subject.scene.view.box
        spans = [(box.left, box.right), (box.bottom, box.top)][: 1 if scene.kind == "regression" else 2]
        sliders = [
            Slider(
                f"probe-{'xy'[axis]}",
                "↔↕"[axis],
                float(verdict.probe[axis]),
                Range(low, high, least=-1e100, most=1e100),
                partial(self._slide, axis),
                help="Moves the probe, as does dragging it.",
                undoable=False,
            )
            for axis, (low, high) in enumerate(spans)
        ]
        refusal = why_all_rows_count(fit)
        keep = Button(
            "keep-support",
            "Keep only the support vectors",
            partial(keep_support, fit),
            enabled=not refusal and verdict.needed < len(fit.rows),
            help=refusal
            or "Deletes the other training points. ν and balanced weights are restated to match.",
        )
        listed = Toggle(
            "probe-list", "List all", subject.options.listed, self.setter("listed"), undoable=False
        )
        controls: list[Control] = [Row("probe", "", sliders), Row("probe-actions", "", [keep, listed])]
        if len(fit.model.machines) > 1:
            pairs = [((m.positive, m.negative), machine_name(scene, m)) for m in fit.model.machines]
            options = [(None, "The winner's closest contest"), *pairs]
            shown = None if fit.focus(scene) is None else scene.solo
            controls.insert(0, Choice("probe-machine", "Machine", shown, options, _solo, undoable=False))
        if (extra := verdict.needed - len(fit.model.support)) and verdict.needed == len(fit.rows):
            words = f"No free support vector fixes b, so that is left to {counted(extra, 'other point')}."
            controls.append(Note("probe-anchors", words))
        if subject.options.listed:
            controls.append(_table(scene, verdict))
        return controls

    def figure(self, subject: ProbeSubject, page: Page) -> Figure:
        return waterfall(subject.scene, subject.fit, subject.study, page)

    def overlay(self, subject: ProbeSubject, page: Page) -> Overlay:
        scene, verdict = subject.scene, subject.study

        def drag(scene: Scene, pointer: Pointer) -> Scene:
            return self._place(scene, verdict.probe + pointer.at - pointer.start)

        def sketch(frame: Frame) -> Sketch:
            return replace(probe_sketch(scene, verdict, frame, page), grips=[Grip(verdict.probe[None], drag)])

        return Overlay(sketch, probe_keys(scene, verdict, page.style))

    def _probe(self, scene: Scene) -> np.ndarray:
        options, box = self.options(scene), scene.view.box
        if options.probe and options.axes in (None, axis_names(scene)):
            return np.array(options.probe)
        return box.centre + _FIRST_PROBE * box.size

    def _place(self, scene: Scene, probe: np.ndarray) -> Scene:
        return self.set(scene, probe=probe, axes=axis_names(scene))

    def _slide(self, axis: int, scene: Scene, value: float) -> Scene:
        probe = self._probe(scene)
        probe[axis] = value
        return self._place(scene, probe)


def _solo(scene: Scene, pair: tuple[int, int | None] | None) -> Scene:
    return replace(scene, solo=pair)


def _table(scene: Scene, verdict: Verdict) -> Table:
    terms = verdict.terms
    columns = (
        column[:_MOST_LISTED].tolist() for column in (terms.rows, terms.coef, terms.kernel, terms.values)
    )
    rows = [
        [str(row + 1), *(number(value, 4) for value in values)] for row, *values in zip(*columns, strict=True)
    ]
    if len(rest := terms.values[_MOST_LISTED:]):
        rows.append([f"{len(rest):,} more", "", "", number(rest.sum(), 4)])
    return Table("probe-terms", "Every term", ["Point", WEIGHT_NAMES[scene.kind], "K", "Term"], rows)


VIEW = PredictionView()
