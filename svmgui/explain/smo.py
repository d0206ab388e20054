"""SMO, step by step: the pair, its box and its parabola."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmgui.analysis.smo_run import Run
from svmgui.explain.pair_plots import box_plot, parabola_plot
from svmgui.explain.smo_replay import SmoReplay, keys_so_far, limits, run_places, sketch_so_far
from svmgui.explain.transport import Playback, position
from svmgui.explain.view import Subject
from svmgui.figure.figure import Figure, Grip, Pointer
from svmgui.figure.layout import Layout
from svmgui.figure.marks import DOTTED, Curves, Key, Label, Markers, Stroke
from svmgui.figure.page import Frame, Page
from svmgui.figure.picture import Overlay
from svmgui.figure.points import marker_size
from svmgui.figure.sketch import Sketch
from svmgui.scene.controls import Button, Control, Note, Row, Toggle
from svmgui.scene.numbers import counted, number
from svmgui.scene.points import pick
from svmgui.scene.scene import Scene

_LABEL_ROOM = 90.0


@dataclass(frozen=True)
class SmoOptions(Playback):
    pairs: tuple[tuple[int, int, int], ...] = ()
    """(steps taken before, row, row) for each pair that the user chose."""
    choosing: bool = False
    """Clicks on the canvas choose the pair."""
    alone: bool = False
    """Shows what moving one α alone would do."""


SmoSubject = Subject[SmoOptions, Run]


class SmoView(SmoReplay[SmoOptions]):
    name, title, order = "smo", "SMO, step by step", 1
    defaults = SmoOptions()

    def chosen_pairs(self, scene: Scene) -> dict[int, tuple[int, int]]:
        """Two picked points are the next pair, and the solver chooses all that follow it."""
        options = self.options(scene)
        pairs = {at: (first, second) for at, first, second in options.pairs}
        if not self._proposing(scene):
            return pairs
        now = int(options.step)
        return {at: pair for at, pair in pairs.items() if at < now} | {
            now: (scene.picked[0], scene.picked[1])
        }

    def set_off(self, scene: Scene) -> Scene:
        if not self._proposing(scene):
            return scene
        pairs = [(at, *pair) for at, pair in self.chosen_pairs(scene).items()]
        return pick(self.set(scene, pairs=pairs), ())

    def _proposing(self, scene: Scene) -> bool:
        options = self.options(scene)
        return len(scene.picked) == 2 and options.step >= 0 and not options.playing

    def _users_pair(self, subject: SmoSubject) -> bool:
        run, now = subject.study, position(subject.options, subject.study)
        pair = self.chosen_pairs(subject.scene).get(now)
        return now < run.length and pair == tuple(run.rows[run.pairs[now]])

    def caption(self, subject: SmoSubject) -> str:
        run, now = subject.study, position(subject.options, subject.study)
        if subject.options.alone:
            return "One α alone would leave the line on which Σαy = 0, so a second must move to balance it."
        if now == run.length and run.converged:
            whose = "the sample’s optimum" if limits(subject) else "the optimum"
            return f"After {counted(now, 'step')} no pair can raise the dual any further: this is {whose}."
        if now == run.length:
            return f"After {counted(now, 'step')}, pair updates alone have not yet reached the optimum."
        if not self._users_pair(subject):
            return (
                "Point 1 has the lowest error E = f(x) − y of all whose αy can rise, "
                "and point 2 is its most promising partner."
            )
        if run.steps[now].gain > 0:
            return "Your pair slides along its line as far up the parabola as the box allows: press Step."
        return "Your pair cannot raise the dual: it is already at the best place that its box allows."

    def formula(self, subject: SmoSubject) -> str:
        if subject.options.alone:
            return r"y_1\,\Delta\alpha_1+y_2\,\Delta\alpha_2=0"
        return (
            r"\alpha_2\leftarrow\mathrm{clip}_{[L,H]}"
            r"\left(\alpha_2+\frac{y_2(E_1-E_2)}{K_{11}+K_{22}-2K_{12}}\right)"
        )

    def extras(self, subject: SmoSubject) -> Sequence[Control]:
        options = subject.options
        row: list[Control] = [
            Toggle(
                "choosing",
                "Choose a pair",
                options.choosing,
                lambda scene, on: self.set(pick(scene, ()), choosing=on, playing=False),
                help="Click two points on the canvas, then step on. Shift+click does the same.",
                undoable=False,
            ),
            Toggle("alone", "One α alone", options.alone, self.setter("alone"), undoable=False),
            Button(
                "forget-pairs",
                "Forget my pairs",
                lambda scene: self.set(pick(scene, ()), pairs=()),
                icon="restore",
                enabled=bool(options.pairs),
                undoable=False,
            ),
        ]
        controls: list[Control] = [Row("pair", "", row)]
        if not np.isin(subject.scene.picked[:2], subject.study.rows).all():
            controls.append(Note("outsider", "A picked point takes no part in this run."))
        return controls

    def figure(self, subject: SmoSubject, page: Page) -> Figure:
        run, now = subject.study, position(subject.options, subject.study)
        step, style = run.steps[min(now, run.length - 1)], page.style
        layout = Layout(page, [Key(text, style.paper.faded(0)) for text in limits(subject)])
        first, second = layout.cells(1, 1.1)
        pair = [step.i, step.j]
        upper = subject.study.machine(now).upper[pair]
        box = box_plot(step, run.stepper.signs[pair], upper, subject.options.alone, first, style)
        title = "Next step: " if now < run.length else "Last step: "
        parabola = parabola_plot(step, float(upper[1]), second, style)
        return layout.figure(box, replace(parabola, title=f"{title}+{number(step.gain)}"))

    def overlay(self, subject: SmoSubject, page: Page) -> Overlay:
        run, now, style = subject.study, position(subject.options, subject.study), page.style
        keys = keys_so_far(subject, style)
        keys.append(Key("your pair" if self._users_pair(subject) else "next pair", style.highlight(4)))

        def sketch(frame: Frame) -> Sketch:
            marks, places = sketch_so_far(subject, frame, page), run_places(subject)
            half_chosen = subject.options.choosing and len(subject.scene.picked) == 1
            if now < run.length and not half_chosen:
                _mark_pair(marks, subject, places[run.pairs[now]], frame, page)
            if subject.options.choosing:
                marks.grips += [
                    Grip(places, lambda scene, pointer: _add_to_pair(scene, int(run.rows[pointer.index]))),
                    Grip(None, _drop_pair),
                ]
            return marks

        return Overlay(sketch, keys)


def _mark_pair(sketch: Sketch, subject: SmoSubject, ends: np.ndarray, frame: Frame, page: Page) -> None:
    run, now, style = subject.study, position(subject.options, subject.study), page.style
    machine, size = run.machine(now), marker_size(len(subject.scene.data))
    errors = (machine.values - machine.signs)[run.pairs[now]]
    sketch.over += [Curves([ends], Stroke(style.accent, 2.0, DOTTED)), Markers(ends, style.highlight(size))]
    upper = int(ends[1, 1] > ends[0, 1])
    room = frame.rect.inset(_LABEL_ROOM / 2 + 10, 12, _LABEL_ROOM / 2 + 10, 12)
    for which, (spot, error) in enumerate(zip(frame.to_page(ends), errors, strict=True)):
        if frame.rect.contains(spot):
            beside = spot + np.array([0, (size + 18) * (-1 if which == upper else 1)])
            at = frame.to_data(beside.clip((room.left, room.top), (room.right, room.bottom)))
            text = f"{which + 1}:  E = {number(round(error, 9))}"
            sketch.over.append(Label(at, text, style.accent, 14, bold=True, backing=style.paper.faded(0.88)))


def _add_to_pair(scene: Scene, row: int) -> Scene:
    if row in scene.picked:
        return scene
    return pick(scene, [*scene.picked, row] if len(scene.picked) == 1 else [row])


def _drop_pair(scene: Scene, pointer: Pointer) -> Scene:
    return pick(scene, ())


VIEW = SmoView()
