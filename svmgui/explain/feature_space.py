"""The points rise into a feature space, where the curved boundary is a plane."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.lifts import MONOMIALS, PARABOLOID, QUADRATIC, ExplicitMap, monomial_map
from svmgui.explain.lift_drawing import curve_keys, curve_marks, places_at, plane_keys, space_marks
from svmgui.explain.lifting import MOST_ROWS, Lift, explicit_lift, kernel_lift
from svmgui.explain.linking import sample_stamps
from svmgui.explain.obstacles import has_feature_space, needs_plotted_features, needs_two_classes
from svmgui.explain.view import ExplainView, Subject
from svmgui.figure.figure import Figure, Grip, Plot, Pointer
from svmgui.figure.layout import Layout
from svmgui.figure.legend import data_keys
from svmgui.figure.marks import Label
from svmgui.figure.page import Frame, Page
from svmgui.figure.picture import Overlay
from svmgui.figure.sketch import Sketch
from svmgui.figure.space import Camera, edge_on, wrapped
from svmgui.scene.controls import Button, Choice, Control, Note, Notice, Range, Row, Slider, Toggle, mend
from svmgui.scene.numbers import number
from svmgui.scene.points import pick
from svmgui.scene.projection import positions
from svmgui.scene.rows import scaled_features, training_rows, usable
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box
from svmgui.svm.kernels import KERNELS, kernel_matrix
from svmgui.svm.status import Status
from svmgui.svm.trainer import Trainer

_RISE_SECONDS = 2.2
_FRAMES = 48
_DEGREES_PER_UNIT = 0.5
_LABEL_ROOM = 22.0
_TALLEST = 1.3
"""How far the picture may be stretched to fill a tall dock."""
_TITLES = {
    "kernel": "This kernel’s own space",
    "paraboloid": "(x, y, x² + y²)",
    "quadratic": "(x², √2xy, y²)",
    "monomials": "Choose monomials",
}
_FORMULAS = {
    "kernel": r"\text{height}=(w\cdot\varphi(x)+b)\,/\,\Vert w\Vert=f(x)\,/\,\Vert w\Vert",
    "paraboloid": r"\varphi=(x,\,y,\,x^2+y^2),\quad K(p,q)=p\cdot q+\Vert p\Vert^2\Vert q\Vert^2",
    "quadratic": r"\varphi=(x^2,\,\sqrt{2}xy,\,y^2),\quad K(p,q)=(p\cdot q)^2",
    "monomials": r"f(x,y)=w\cdot\varphi(x,y)+b",
}


@dataclass(frozen=True)
class SpaceOptions:
    map: str = ""
    """A key of _TITLES, or empty for the kernel's own space wherever that is curved and exists."""
    terms: tuple[str, ...] = ("x", "y", "xy")
    compare: bool = False
    """Whether the kernel's model stays on the canvas beside that of an explicit map."""
    turn: float = 30.0
    tilt: float = 18.0
    rise: float = 0.0
    """From 0, flat, to 1."""
    playing: bool = True
    """Whether the points are on their way up. A still picture shows where they will end."""


SpaceSubject = Subject[SpaceOptions, Lift]


class FeatureSpaceView(ExplainView[SpaceOptions, Lift]):
    name, title, order = "feature-space", "Feature space", 3
    defaults = SpaceOptions()
    needs_model = False

    def obstacle(self, scene: Scene) -> Notice | None:
        if obstacle := needs_two_classes(scene):
            return obstacle
        if len(training_rows(scene)) < 2:
            return Notice("Place some points to see them rise into feature space.")
        if self._map_name(scene) != "kernel":
            return needs_plotted_features(scene)
        if not has_feature_space(scene):
            return Notice(
                "This kernel is not positive semidefinite, so it has no feature space.",
                mend("Use an explicit map", partial(self._choose, name="paraboloid")),
            )
        return None

    def hides_model(self, scene: Scene) -> bool:
        return self._map_name(scene) != "kernel" and not self.options(scene).compare

    def inputs(self, scene: Scene) -> object:
        sample = (scene.picked[:2], scene.seed) if len(scene.data) > MOST_ROWS else ()
        return scene.problem, scene.axes, self._map_name(scene), self._terms(scene), sample

    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Lift | None]:
        if explicit := self._explicit(scene):
            yield from explicit_lift(scene, fit, explicit, memory.setdefault("trainer", Trainer()))
        else:
            yield kernel_lift(scene, fit)

    def caption(self, subject: SpaceSubject) -> str:
        lift = subject.study
        if lift.model.status in (Status.NOT_SEPARABLE, Status.ZERO_MARGIN):
            return "No plane separates the classes in this space: try another map, or a softer margin."
        if lift.normal is None:
            return "There is no separating plane to draw: " + (
                "w = 0 in this space." if lift.machine else "no SVM could be trained in this space."
            )
        if lift.projected:
            return "With w upright and two principal directions across it, the boundary is exactly a plane."
        return "A linear SVM cuts the lifted points with a plane, which on the canvas is a curve."

    def formula(self, subject: SpaceSubject) -> str:
        return _FORMULAS[self._map_name(subject.scene)]

    def controls(self, subject: SpaceSubject) -> Sequence[Control]:
        scene, options, normal = subject.scene, subject.options, subject.study.normal
        name = self._map_name(scene)

        def look_along_plane(scene: Scene) -> Scene:
            assert normal is not None
            camera = edge_on(normal, self.options(scene).turn)
            return self.set(scene, turn=camera.turn, tilt=camera.tilt, rise=1.0)

        buttons = [
            Button("space-rise", "Rise", partial(self.set, rise=0.0, playing=True), undoable=False),
            Button("space-edge-on", "Edge on", look_along_plane, enabled=normal is not None, undoable=False),
        ]
        choice = Choice("space-map", "Map", name, list(_TITLES.items()), self._choose, undoable=False)
        angles = [
            Slider(f"space-{key}", sign, value, span, self.setter(key), help=words, undoable=False)
            for key, sign, value, span, words in (
                (
                    "turn",
                    "↔",
                    round(options.turn),
                    Range(-180, 180, integer=True),
                    "Turn, or drag the picture.",
                ),
                (
                    "tilt",
                    "↕",
                    round(options.tilt),
                    Range(-90, 90, integer=True),
                    "Tilt, or drag the picture.",
                ),
            )
        ]
        controls: list[Control] = [Row("space-choices", "", [choice, Row("space-moves", "", buttons)])]
        if name == "monomials":
            terms = self._terms(scene)
            boxes = [
                Toggle(f"term-{term}", term, term in terms, partial(self._tick, term)) for term in MONOMIALS
            ]
            controls.append(Row("space-terms", "", boxes, columns=len(boxes)))
        controls.append(Row("space-angles", "", angles))
        if name != "kernel":
            label = f"Compare with the {KERNELS[scene.settings.kernel].title} kernel"
            controls.append(
                Toggle("space-compare", label, options.compare, self.setter("compare"), undoable=False)
            )
        if words := _kernel_trick(scene, subject.study):
            controls.append(Note("space-trick", words, quiet=len(scene.picked) != 2))
        return controls

    def figure(self, subject: SpaceSubject, page: Page) -> Figure:
        scene, lift, options = subject.scene, subject.study, subject.options
        rise = 1.0 if options.playing and not page.live else options.rise
        camera = Camera(options.turn, float(np.clip(options.tilt, -90, 90)))
        keys = [*data_keys(scene, page.style)]
        keys += plane_keys(lift, page.style) if lift.normal is not None and not scene.model_hidden else []
        layout = Layout(page, () if page.live else keys)
        inner = layout.body.inset(_LABEL_ROOM, _LABEL_ROOM / 2, _LABEL_ROOM, _LABEL_ROOM / 2)
        aspect = 1 / float(np.clip(inner.height / inner.width, 1, _TALLEST))
        frame = Frame.showing(inner, Box.centred(np.zeros(2), 2 * camera.reach), aspect).cropped(layout.body)

        def rotate(scene: Scene, pointer: Pointer) -> Scene:
            across, down = (_DEGREES_PER_UNIT * pointer.travel).tolist()
            tilt = min(max(camera.tilt + down, -90), 90)
            return self.set(scene, turn=wrapped(camera.turn - across), tilt=tilt)

        def pick_or_rotate(scene: Scene, pointer: Pointer) -> Scene:
            if pointer.travel.any():
                return rotate(scene, pointer)
            return pick(scene, list(dict.fromkeys([*scene.picked[-1:], int(lift.rows[pointer.index])])))

        grips = [Grip(camera.flatten(places_at(lift, rise)), pick_or_rotate), Grip(None, rotate)]
        marks = space_marks(scene, subject.fit, lift, camera, rise, page)
        stamps = sample_stamps(len(lift.rows), lift.total)
        stamps += ["Not converged"] * (lift.model.status == Status.ILL_CONDITIONED)
        return layout.figure(Plot(frame, marks, stamps=stamps, grips=grips))

    def overlay(self, subject: SpaceSubject, page: Page) -> Overlay:
        scene, lift, style = subject.scene, subject.study, page.style
        curved = lift.explicit is not None and lift.normal is not None and not scene.model_hidden

        alone = self.hides_model(scene)

        def sketch(frame: Frame) -> Sketch:
            places = positions(scene)[list(scene.picked[:2])]
            return Sketch(
                curve_marks(scene, subject.fit, lift, frame, page, alone) if curved else [],
                [
                    Label(place, name, style.accent, 15, "left", (17, -12), True, style.paper.faded(0.8))
                    for name, place in zip("pq", places, strict=False)
                ],
            )

        return Overlay(sketch, curve_keys(scene, style, alone) if curved else ())

    def playing(self, scene: Scene) -> bool:
        options = self.options(scene)
        return options.playing and options.rise < 1

    def advance(self, subject: SpaceSubject, seconds: float) -> Scene:
        return self.set(subject.scene, rise=min(1.0, subject.options.rise + seconds / _RISE_SECONDS))

    def frame_name(self, subject: SpaceSubject, frame: Scene) -> str:
        return f"Rising into feature space, {self.options(frame).rise:.0%}"

    def frames(self, subject: SpaceSubject) -> Sequence[Scene]:
        return [
            self.set(subject.scene, rise=rise, playing=False) for rise in np.linspace(0, 1, _FRAMES).tolist()
        ]

    def _map_name(self, scene: Scene) -> str:
        if (name := self.options(scene).map) in _TITLES:
            return name
        curved = scene.settings.kernel != "linear" or scene.slice is not None
        return "kernel" if curved and has_feature_space(scene) else "paraboloid"

    def _explicit(self, scene: Scene) -> ExplicitMap | None:
        name = self._map_name(scene)
        if name == "monomials":
            return monomial_map(self._terms(scene))
        return {"paraboloid": PARABOLOID, "quadratic": QUADRATIC}.get(name)

    def _terms(self, scene: Scene) -> tuple[str, ...]:
        chosen = self.options(scene).terms
        return tuple(term for term in MONOMIALS if term in chosen) or self.defaults.terms

    def _choose(self, scene: Scene, name: str) -> Scene:
        return self.set(scene, map=name, rise=0.0, playing=True)

    def _tick(self, term: str, scene: Scene, wanted: bool) -> Scene:
        """The last term stays: an SVM needs a feature."""
        others = [other for other in self._terms(scene) if other != term]
        return self.set(scene, terms=[*others, term] if wanted or not others else others)


def _kernel_trick(scene: Scene, lift: Lift) -> str:
    """The dot product of two picked points, the long way and the short way."""
    rows = np.array(scene.picked, int)
    if len(rows) != 2 or not usable(scene)[rows].all():
        return (
            "Click two points to compare φ(p)·φ(q) with K(p, q)."
            if lift.explicit in (PARABOLOID, QUADRATIC)
            else ""
        )
    pair = scaled_features(scene, rows)
    if lift.explicit is None:
        return f"φ(p)·φ(q) = K(p, q) = {number(kernel_matrix(scene.settings, pair, pair)[0, 1], 4)}"
    first, second = lift.explicit(pair)
    written = "·".join(f"({', '.join(map(number, point))})" for point in (first, second))
    long_way = f"φ(p)·φ(q) = {written} = {number(first @ second, 4)}"
    dot, lengths = float(pair[0] @ pair[1]), (pair**2).sum(axis=1)
    if lift.explicit is QUADRATIC:
        return f"{long_way}\nK(p, q) = ({number(dot, 4)})² = {number(dot * dot, 4)}"
    if lift.explicit is PARABOLOID:
        short_way = f"{number(dot, 4)} + {number(lengths[0], 4)} × {number(lengths[1], 4)}"
        return f"{long_way}\nK(p, q) = {short_way} = {number(dot + lengths.prod(), 4)}"
    return long_way


VIEW = FeatureSpaceView()
