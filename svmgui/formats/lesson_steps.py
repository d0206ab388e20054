"""A step as a lesson file gives it: what it changes in the scene of the step before."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from svmgui.formats.json_document import decode_array, require
from svmgui.formats.limits import MAX_CLASSES
from svmgui.formats.opening import EXAMPLE_TITLES, open_example
from svmgui.formats.scene_checks import check_settings, checked
from svmgui.scene import edits, points
from svmgui.scene.data import Data
from svmgui.scene.examples import blank
from svmgui.scene.lesson import Step
from svmgui.scene.scene import Ghost, ScalingMethod, Scene, Slice
from svmgui.scene.view import Box, View
from svmgui.svm.settings import Settings

MOST_CHARACTERS = 1000
Words = Annotated[str, msgspec.Meta(max_length=MOST_CHARACTERS)]
_Places = list[tuple[float, float]]
_SLICES = {"plotted": None, "all": Slice(), "principal": Slice(principal=True)}


class WrittenStep(msgspec.Struct, forbid_unknown_fields=True):
    """docs/teaching.md describes each field. Unknown ones are refused, since people write these by hand."""

    caption: Words = ""
    question: Words = ""
    controls: tuple[str, ...] | None = None

    data: Data | None = None
    scene: dict[str, Any] | None = None
    example: str | None = None
    points: dict[str, _Places] | None = None

    remove: tuple[int, ...] = ()
    add: dict[str, _Places] = msgspec.field(default_factory=dict)
    columns: tuple[str, str] | None = None
    features: Literal["plotted", "all", "principal"] | None = None
    scale: ScalingMethod | None = None
    test_fraction: Annotated[float, msgspec.Meta(ge=0, le=0.95)] | None = None
    seed: Annotated[int, msgspec.Meta(ge=0, le=2**32)] | None = None
    settings: dict[str, Any] = msgspec.field(default_factory=dict)
    view: tuple[float, float, float, float] | None = None
    stretch: bool = False
    show: frozenset[str] = frozenset()
    hide: frozenset[str] = frozenset()

    explain: str = ""
    options: dict[str, Any] = msgspec.field(default_factory=dict)
    picked: tuple[int, ...] = ()
    solo: tuple[int, int | None] | None = None
    model_hidden: bool = False
    lines: dict[str, _Places] = msgspec.field(default_factory=dict)


def step_from(written: WrittenStep, before: Scene | None) -> Step:
    """Raises Damaged, or msgspec's ValidationError."""
    scene = _start(written, before)
    for change in (_change_points, _change_model, _change_picture):
        scene = change(written, scene)
    return Step(checked(scene), written.caption, written.question, written.controls)


def _start(written: WrittenStep, before: Scene | None) -> Scene:
    whole = written.scene is not None or written.data is not None
    starts = whole + (written.example is not None) + (written.points is not None)
    require(starts <= 1, "it has more than one of “points”, “example” and “scene”")
    if written.example is not None:
        require(written.example in EXAMPLE_TITLES, f"there is no example “{written.example}”")
        return open_example(written.example, seed=written.seed or 0).scene
    if written.points is not None:
        empty = replace(blank().data, classes=tuple(written.points))
        return _add(replace(blank(), data=empty, settings=Settings()), written.points)
    if written.data is None:
        require(before, "the first step needs “points”, “example” or “data”")
    data = written.data if written.data is not None else before and before.data
    if whole:
        return checked(msgspec.convert({**(written.scene or {}), "data": data}, Scene, dec_hook=decode_array))
    assert before is not None
    return replace(
        before, picked=(), solo=None, model_hidden=False, ghosts=(), explain="", explain_options={}
    )


def _add(scene: Scene, places_by_class: dict[str, _Places]) -> Scene:
    for name, places in places_by_class.items():
        classes = tuple(dict.fromkeys((*scene.data.classes, name)))
        require(len(classes) <= MAX_CLASSES, f"it has more than {MAX_CLASSES} classes")
        scene = replace(scene, data=replace(scene.data, classes=classes))
        scene = points.add(scene, np.array(places).reshape(-1, 2), classes.index(name))
    return scene


def _change_points(written: WrittenStep, scene: Scene) -> Scene:
    require(all(0 <= row < len(scene.data) for row in written.remove), "a point to remove does not exist")
    scene = _add(points.delete(scene, written.remove), written.add)
    if written.columns:
        x, y = written.columns
        require(x != y and {x, y} <= set(scene.data.names), "“columns” does not name two of the columns")
        scene = edits.plot_columns(scene, scene.data.names.index(x), scene.data.names.index(y))
    if written.features:
        scene = edits.set_slice(scene, _SLICES[written.features])
    if written.scale:
        scene = edits.set_scaling(scene, written.scale)
    if written.test_fraction is not None:
        seed = scene.seed if written.seed is None else written.seed
        scene = edits.set_split(scene, written.test_fraction, seed)
    return scene


def _change_model(written: WrittenStep, scene: Scene) -> Scene:
    known = msgspec.to_builtins(scene.settings)
    for name in written.settings:
        require(name in known, f"there is no setting “{name}”")
    settings = msgspec.convert(known | written.settings, Settings)
    check_settings(settings)
    return edits.configure(scene, **{name: getattr(settings, name) for name in written.settings})


def _change_picture(written: WrittenStep, scene: Scene) -> Scene:
    lines = (Ghost(label, (np.array(places),)) for label, places in written.lines.items())
    box = Box(*written.view) if written.view else scene.view.box
    explain = written.explain or scene.explain
    return replace(
        scene,
        view=View(box, None if written.stretch else scene.view.aspect),
        layers=(scene.layers | written.show) - written.hide,
        explain=explain,
        explain_options=scene.explain_options | ({explain: written.options} if written.options else {}),
        picked=written.picked or scene.picked,
        solo=written.solo or scene.solo,
        model_hidden=written.model_hidden or scene.model_hidden,
        ghosts=(*scene.ghosts, *lines),
    )
