"""Draws a Lift: in three dimensions, and as the curve that its plane leaves on the canvas."""

from collections.abc import Iterator

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.explain.lifting import Lift, sheet
from svmgui.figure.classifier import decision_field
from svmgui.figure.marks import DOTTED, Area, Colour, Curves, Key, Label, Mark, Markers, Segments, Stroke
from svmgui.figure.page import Frame, Page
from svmgui.figure.points import marker_size, ring
from svmgui.figure.space import Camera, cube_section, room
from svmgui.figure.style import Style
from svmgui.figure.surface import Surface
from svmgui.scene.projection import axis_names, embedding, positions
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box

_POINTS_ARRIVE = 0.8
"""The share of the rise after which the points are in place, and the plane fades in."""
_SLABS = 10
_CUT_NODES = 60
_CURVE_CELL = 2.5
_DRAFT_CURVE_CELL = 8.0


def places_at(lift: Lift, rise: float) -> np.ndarray:
    return lift.flat + _eased(rise) * (lift.risen - lift.flat)


def plane_keys(lift: Lift, style: Style) -> list[Key]:
    colour = _plane_colour(lift, style)
    return [Key("f = 0", colour.faded(0.35)), Key("f = ±1", Stroke(colour, 1.2, DOTTED))]


def curve_keys(scene: Scene, style: Style, alone: bool) -> list[Key]:
    keys = [Key("linear SVM on φ", _curve(style)), Key("its margins", Stroke(style.accent, 1.4, DOTTED))]
    if alone and "support" in scene.layers:
        keys += [Key("free support vector", ring(style, 8, True)), Key("bound", ring(style, 8, False))]
    return keys


def curve_marks(scene: Scene, fit: Fit, lift: Lift, frame: Frame, page: Page, alone: bool) -> list[Mark]:
    """When it is `alone` on the canvas, it takes over the shading and the rings."""
    cell = _DRAFT_CURVE_CELL if page.draft else _CURVE_CELL
    surface = _surface(scene, lift, frame.box, int(max(frame.rect.width, frame.rect.height) / cell) + 4)
    contours, style = surface.contours(surface.values[0]), page.style
    marks: list[Mark] = []
    if alone and "field" in scene.layers:
        marks.append(decision_field(lift.model.machines[0], surface, 0, style))
    if alone and "support" in scene.layers:
        support, places, size = (
            fit.support(lift.model.machines),
            positions(scene),
            marker_size(len(scene.data)),
        )
        marks += [
            Markers(places[support.bound], ring(style, size, False)),
            Markers(places[support.free], ring(style, size, True)),
        ]
    margins = contours.curves(-1) + contours.curves(1)
    return [
        *marks,
        Curves(margins, Stroke(page.style.accent, 1.4, DOTTED)),
        Curves(contours.curves(), _curve(page.style)),
    ]


def space_marks(scene: Scene, fit: Fit, lift: Lift, camera: Camera, rise: float, page: Page) -> list[Mark]:
    """Back to front. What is on the viewer's side of the plane hides it; the rest is seen through it."""
    style, places = page.style, places_at(lift, rise)
    presence = float(np.clip((rise - _POINTS_ARRIVE) / (1 - _POINTS_ARRIVE), 0, 1))
    normal = lift.normal if presence and not scene.model_hidden else None
    names = lift.axes if rise >= _POINTS_ARRIVE else axis_names(scene) if rise <= 0 else ()
    facing = 1.0 if normal is None or normal @ camera.towards > 0 else -1.0

    def in_front(points: np.ndarray) -> np.ndarray:
        return np.ones(len(points), bool) if normal is None else facing * (points @ normal + lift.offset) > 0

    web = np.empty((0, 2, 3))
    if not lift.projected:
        flat, risen = sheet(scene, lift)
        web = flat + _eased(rise) * (risen - flat)
        web = web[(np.abs(web) <= 1.1).all(axis=(1, 2))]
    marks = list(room(camera, names, style))
    kinds = _support_kinds(scene, fit, lift) if normal is not None else np.zeros(len(places), int)
    for front in (False, True):
        threads = camera.flatten(web[in_front(web.mean(axis=1)) == front])
        marks.append(Segments(threads[:, 0], threads[:, 1], Stroke(style.muted.faded(0.3), 0.8)))
        if normal is not None:
            margin = camera.flatten(cube_section(normal, lift.offset + (-facing if front else facing)))
            stroke = Stroke(_plane_colour(lift, style).faded(0.8 * presence), 1.2, DOTTED)
            marks.append(Curves([np.concatenate([margin, margin[:1]])], stroke))
        members = np.flatnonzero(in_front(places) == front)
        members = members[np.argsort(camera.nearness(places[members]))]
        for slab in np.array_split(members, 2 if page.draft else _SLABS):
            marks += _markers(scene, lift, slab, camera.flatten(places[slab]), kinds[slab], style)
        if normal is not None and not front:
            marks += _plane(scene, lift, normal, camera, presence, style)
    for name, row in zip("pq", scene.picked, strict=False):
        for spot in camera.flatten(places[lift.rows == row]):
            marks.append(Markers(spot[None], style.highlight(8)))
            marks.append(
                Label(spot, f"φ({name})", style.accent, 13, "left", (16, -10), True, style.paper.faded(0.8))
            )
    return marks


def _markers(
    scene: Scene, lift: Lift, members: np.ndarray, spots: np.ndarray, kinds: np.ndarray, style: Style
) -> Iterator[Markers]:
    rows, size, held_out = lift.rows[members], 0.75 * marker_size(len(lift.rows)), scene.data.held_out
    groups = 2 * scene.data.labels[rows] + (0 if held_out is None else held_out[rows])
    for group in sorted(set(groups.tolist())):
        yield Markers(spots[groups == group], style.class_marker(group // 2, size, hollow=bool(group % 2)))
    for kind in sorted(set(kinds.tolist()) - {0}):
        yield Markers(spots[kinds == kind], ring(style, 0.9 * size, free=kind == 2))


def _support_kinds(scene: Scene, fit: Fit, lift: Lift) -> np.ndarray:
    """For each row on show: 2 if it is a free support vector, 1 if a bound one, and otherwise 0."""
    if "support" not in scene.layers:
        return np.zeros(len(lift.rows), int)
    support = fit.support(lift.model.machines)
    return 2 * support.free[lift.rows] + support.bound[lift.rows]


def _plane(
    scene: Scene, lift: Lift, normal: np.ndarray, camera: Camera, presence: float, style: Style
) -> Iterator[Mark]:
    colour = _plane_colour(lift, style)
    outline = camera.flatten(cube_section(normal, lift.offset))
    fill = style.paper.mixed(colour, 0.33).faded(0.52 * presence)
    yield Area([outline], fill, Stroke(colour.faded(presence), 1.5))
    if lift.explicit and not lift.projected:
        box = Box.around(positions(scene)[lift.rows])
        surface = _surface(scene, lift, box, _CUT_NODES)
        paths = surface.contours(surface.values[0]).curves()
        cuts = [lift.in_cube(lift.explicit(embedding(scene).features_at(path))) for path in paths]
        cuts = [np.where((np.abs(cut) <= 1).all(axis=1, keepdims=True), cut, np.nan) for cut in cuts]
        yield Curves([camera.flatten(cut) for cut in cuts], Stroke(colour.faded(presence), 2.2))


def _surface(scene: Scene, lift: Lift, box: Box, nodes: int) -> Surface:
    machine = lift.machine
    assert lift.explicit and machine and machine.weights is not None
    steps = np.linspace((box.left, box.bottom), (box.right, box.top), nodes)
    values = lift.explicit.grid(machine.weights, *embedding(scene).features_at(steps).T) + machine.bias
    return Surface(steps[:, 0], steps[:, 1], values[None], np.arange(nodes), np.arange(nodes))


def _plane_colour(lift: Lift, style: Style) -> Colour:
    """That of its boundary on the canvas."""
    return style.accent if lift.explicit else style.ink


def _curve(style: Style) -> Stroke:
    return Stroke(style.accent, 2.8, (12.0, 4.0) if style.greyscale else ())


def _eased(rise: float) -> float:
    share = min(max(rise / _POINTS_ARRIVE, 0.0), 1.0)
    return share * share * (3 - 2 * share)
