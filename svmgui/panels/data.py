"""The controls that choose the data, and what the model sees of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from svmgui.analysis.best_pair import plot_best_pair
from svmgui.figure.layout import shortened
from svmgui.formats.opening import DATA_SETS, EXAMPLE_TITLES
from svmgui.formats.options import ReadOptions
from svmgui.scene import edits
from svmgui.scene.controls import Button, Choice, Control, Note, Range, Row, Section, Slider, Toggle
from svmgui.scene.data import Column
from svmgui.scene.examples import regenerate
from svmgui.scene.numbers import counted
from svmgui.scene.rows import skipped_count, usable
from svmgui.scene.scene import Recipe, Scene, Slice
from svmgui.session.session import Session

_SIZES = Range(10, 20_000, log=True, integer=True, notches=66, least=4, most=200_000)
_NOISE = Range(0.0, 1.0)
_TEST_SHARE = Range(0, 50, integer=True, most=90)
_MOST_LISTED_FEATURES = 60
_SCALING_HELP = {
    "none": "The model sees the values as they are.",
    "standard": "The model sees each feature with mean 0 and variance 1.",
    "minmax": "The model sees each feature between 0 and 1.",
}


def data_controls(
    session: Session,
    choose_example: Callable[[str], None],
    choose_file: Callable[[], None],
    reread: Callable[[Path | str, ReadOptions], None],
) -> Iterator[Control]:
    scene, origin = session.scene, session.origin
    current = scene.recipe.name if scene.recipe else origin.example if origin else ""
    options = [*([] if current else [("", scene.data.source or "Your own points")]), *EXAMPLE_TITLES.items()]

    def choose(scene: Scene, name: str) -> Scene:
        if name:
            choose_example(name)
        return scene

    controls: list[Control] = [Choice("example", "Points", current, options, choose, immediate=True)]
    if scene.recipe:
        controls += _recipe_controls(scene.recipe)
    else:
        words = counted(int(usable(scene).sum()), "point")
        if origin and origin.reading.label and scene.kind == "classification":
            words += f", labelled by “{shortened(origin.reading.label)}”"
        if skipped := skipped_count(scene):
            words += f"; {counted(skipped, 'row')} skipped"
        controls.append(Note("count", f"{words}. {DATA_SETS[current].credit if current else ''}"))
    buttons = [Button("open", "Open a file…", command=choose_file)]
    if scene.recipe or scene.test_fraction:
        buttons.append(Button("reseed", "New sample" if scene.recipe else "Split again", _reseed))
    controls.append(Row("data-buttons", "", buttons))
    if not scene.data.source:
        controls.append(Note("how-to-draw", "Click the picture to add a point, or drag one to move it."))
    yield Section("data", "Data", controls)
    if scene.data.source:
        yield Section("features", "Columns", [*_likelier_target(session, reread), *_column_controls(scene)])
    drawn = not scene.data.source and not scene.scaling.replaces
    yield Section("preparation", "Scale and split", list(_preparation_controls(scene)), folded=drawn)


def _recipe_controls(recipe: Recipe) -> Iterator[Control]:
    def vary(name: str, scene: Scene, value: float) -> Scene:
        changes: dict = {name: value}
        return regenerate(scene, replace(scene.recipe or recipe, **changes), scene.seed)

    yield Slider("size", "Size", recipe.size, _SIZES, partial(vary, "size"))
    yield Slider("noise", "Noise", recipe.noise, _NOISE, partial(vary, "noise"))


def _reseed(scene: Scene) -> Scene:
    if scene.recipe:
        return regenerate(scene, scene.recipe, scene.seed + 1)
    return edits.set_split(scene, scene.test_fraction, scene.seed + 1)


def _preparation_controls(scene: Scene) -> Iterator[Control]:
    method = scene.scaling.method
    methods = list(edits.SCALING_TITLES.items())
    yield Choice("scaling", "Scaling", method, methods, edits.set_scaling, True, help=_SCALING_HELP[method])
    yield Slider(
        "split",
        "Test %",
        round(100 * scene.test_fraction),
        _TEST_SHARE,
        lambda scene, share: edits.set_split(scene, share / 100, scene.seed),
    )


def _likelier_target(session: Session, reread: Callable[[Path | str, ReadOptions], None]) -> Iterator[Button]:
    """A score that opened as classes is on neither axis, yet a regression would usually predict it."""
    origin, classes = session.origin, session.scene.data.classes
    if (
        origin
        and session.scene.kind == "regression"
        and len(classes) > 2
        and all(name.removeprefix("-").isdigit() for name in classes)
    ):
        label = origin.reading.label
        options = replace(origin.options, label=label, regression=True, y=None)
        yield Button(
            "predict-label",
            f"Predict “{shortened(label, 16)}”",
            command=partial(reread, origin.source, options),
        )


def _column_controls(scene: Scene) -> Iterator[Control]:
    columns, plane = list(enumerate(scene.data.names)), scene.slice
    regression = scene.kind == "regression"
    if not (plane and plane.components):
        yield Choice("x", "x", scene.x, columns, lambda scene, x: edits.plot_columns(scene, x, scene.y))
        yield Choice(
            "y",
            "y",
            scene.y,
            columns,
            lambda scene, y: edits.plot_columns(scene, scene.x, y),
            help="The model predicts this column." * regression,
        )
        if len(columns) > 2 and scene.kind == "classification":
            yield Button(
                "best-pair",
                "Find the best pair",
                plot_best_pair,
                help="The two that separate the classes best.",
            )
    if len(columns) <= 2:
        return
    choices = [(False, "Only x" if regression else "These two"), (True, "All features")]
    yield Choice("all-features", "Train on", plane is not None, choices, edits.use_all_features, buttons=True)
    if plane is None:
        return
    if not regression:
        yield Toggle("principal", "Plot principal components", plane.principal, _plot_principal)
    features = scene.features
    others = [column for column, _ in columns if column not in (scene.x, scene.y)][:_MOST_LISTED_FEATURES]
    if not plane.components:
        sliders = [
            _held_slider(scene, plane, features.index(column)) for column in others if column in features
        ]
        yield Section("held", "Hold the others at", sliders, folded=True)
    toggles = [
        Toggle(f"use-{c}", shortened(scene.data.names[c]), c in features, partial(_use_column, c))
        for c in others
    ]
    listed: list[Control] = [Row("feature-switches", "", toggles, columns=1)]
    if unlisted := len(columns) - 2 - len(others):
        listed.append(Note("unlisted", f"Not listed here: {counted(unlisted, 'more column')}."))
    yield Section("chosen", "Choose features", listed, folded=True)


def _held_slider(scene: Scene, plane: Slice, feature: int) -> Slider:
    column = scene.data.columns[scene.features[feature]]
    return Slider(
        f"hold-{column.name}",
        shortened(column.name),
        plane.through[feature],
        _extent(column),
        lambda scene, value: edits.hold_feature(scene, feature, value),
        stacked=True,
    )


@lru_cache(maxsize=_MOST_LISTED_FEATURES + 4)
def _extent(column: Column) -> Range:
    known = column.values[np.isfinite(column.values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    return Range(low, high, least=-1e100, most=1e100)


def _plot_principal(scene: Scene, wanted: bool) -> Scene:
    return edits.set_slice(scene, replace(scene.slice or Slice(), principal=wanted))


def _use_column(column: int, scene: Scene, wanted: bool) -> Scene:
    plane = scene.slice or Slice()
    excluded = set(plane.excluded) - {column} if wanted else {*plane.excluded, column}
    return edits.set_slice(scene, replace(plane, excluded=tuple(sorted(excluded))))
