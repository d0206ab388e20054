"""The command line's data and model options, and the Scene that they describe."""

import argparse
import math
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmgui.app.sources import open_checked, open_lesson
from svmgui.explain.catalogue import views
from svmgui.formats.errors import FormatError
from svmgui.formats.lesson_file import LESSON_FILE, bundled_lessons
from svmgui.formats.opening import Opened, open_example
from svmgui.formats.reading import ReadOptions
from svmgui.scene import edits
from svmgui.scene.derived import fit_view
from svmgui.scene.examples import FIRST_EXAMPLE
from svmgui.scene.layers import LAYERS
from svmgui.scene.lesson import Lesson
from svmgui.scene.parameters import PARAMETERS
from svmgui.scene.scene import Scene, Slice
from svmgui.svm.kernels import KERNELS
from svmgui.svm.tasks import TASKS

_AUTOMATIC = "scale"


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    data = parser.add_argument_group("data")
    source = data.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a data file, a scene or a lesson")
    source.add_argument("--example", metavar="NAME", help="a bundled example, in place of FILE")
    source.add_argument(
        "--lesson", metavar="NAME", help="a bundled lesson or a lesson file, in place of FILE"
    )
    data.add_argument("--step", type=int, metavar="N", help="the lesson's step (default 1)")
    add = parser.add_argument_group("reading (columns are given by name or by 1-based number)").add_argument
    add("--x", metavar="COLUMN", help="the column across")
    add("--y", metavar="COLUMN", help="the column up")
    add("--label", metavar="COLUMN", help="the classes, or the target of a regression")
    add("--header", choices=("yes", "no"), help="whether the first row names the columns")
    add("--decimal", choices=("point", "comma"), help="the decimal mark")
    add("--sheet", help="a workbook's sheet")
    add("--encoding", help="a text file's encoding")
    add = parser.add_argument_group("model").add_argument
    add("--task", type=str.lower, choices=TASKS)
    add("--kernel", type=str.lower, choices=KERNELS)
    for name, parameter in PARAMETERS.items():
        span = parameter.range
        low, high = (
            span.low if span.least is None else span.least,
            span.high if span.most is None else span.most,
        )
        flag = f"-{name}" if len(name) == 1 else f"--{name}"
        add(
            flag,
            type=_number(low, high, span.integer, _AUTOMATIC * (name == "gamma")),
            metavar="N",
            help=parameter.help,
        )
    add("--hard-margin", action="store_true", default=None, help="C-SVC with no violations allowed")
    add("--class-weight", metavar="WEIGHTS", help="balanced, or pairs such as a=1,b=5")
    add("--multiclass", choices=("ovo", "ovr"), help="one-vs-one or one-vs-rest")
    add("--all-features", action="store_true", help="train on every column, not only the two plotted")
    add("--principal", action="store_true", help="train on every column and plot two principal components")
    add("--scale", choices=edits.SCALING_TITLES, help="standard for loaded data unless given")
    add("--test-fraction", type=_number(0, 0.95), metavar="N", help="the share of rows held out (default 0)")
    add(
        "--seed",
        type=_number(0, 2**32, integer=True),
        metavar="N",
        help="for the split and generated examples",
    )
    add(
        "--show",
        action="append",
        default=[],
        choices=LAYERS,
        metavar="LAYER",
        help=f"one of {', '.join(LAYERS)}",
    )
    add("--hide", action="append", default=[], choices=LAYERS, metavar="LAYER", help="a layer to leave out")
    add("--explain", metavar="VIEW", help="an Explain view to open")


def read_options(arguments: argparse.Namespace) -> ReadOptions:
    kind = TASKS[arguments.task].kind if arguments.task else None
    return ReadOptions(
        header=None if arguments.header is None else arguments.header == "yes",
        label=arguments.label,
        x=arguments.x,
        y=arguments.y,
        regression={"regression": True, "classification": False}.get(kind or ""),
        sheet=arguments.sheet,
        encoding=arguments.encoding,
        decimal=arguments.decimal,
    )


def chosen_lesson(arguments: argparse.Namespace) -> Lesson | None:
    """The lesson that was asked for, with the other options applied to each of its steps."""
    name, path = arguments.lesson, arguments.file
    if name is not None:
        path = bundled_lessons().get(name, Path(name))
        if not os.path.isfile(path):
            raise FormatError(f"There is no lesson “{name}”; --list-lessons names them all.")
    elif path is None or not LESSON_FILE.recognises(path):
        if arguments.step is not None:
            raise FormatError("--step needs a lesson.")
        return None
    lesson = open_lesson(path)
    if not 0 <= chosen_step(arguments) < len(lesson.steps):
        raise FormatError(f"There is no step {arguments.step}: the lesson has {len(lesson.steps)}.")
    steps = (replace(step, scene=apply_options(step.scene, arguments, False)) for step in lesson.steps)
    return replace(lesson, steps=tuple(steps))


def chosen_step(arguments: argparse.Namespace) -> int:
    return 0 if arguments.step is None else arguments.step - 1


def open_scene(arguments: argparse.Namespace) -> Opened:
    if lesson := chosen_lesson(arguments):
        return Opened(lesson.steps[chosen_step(arguments)].scene)
    options = read_options(arguments)
    if arguments.file is not None:
        opened = open_checked(arguments.file, options)
    else:
        opened = open_example(arguments.example or FIRST_EXAMPLE, options, arguments.seed or 0)
    return replace(opened, scene=apply_options(opened.scene, arguments, from_table=opened.origin is not None))


def apply_options(scene: Scene, arguments: argparse.Namespace, from_table: bool) -> Scene:
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    if not from_table and ("x" in given or "y" in given):
        scene = edits.plot_columns(
            scene, _column(scene, arguments.x, scene.x), _column(scene, arguments.y, scene.y)
        )
    scene = edits.configure(scene, **{name: given[name] for name in ("task", "kernel") if name in given})
    if arguments.all_features or arguments.principal:
        scene = edits.set_slice(scene, Slice(principal=arguments.principal))
    if "scale" in given:
        scene = edits.set_scaling(scene, arguments.scale)
    if "test_fraction" in given or "seed" in given:
        scene = edits.set_split(
            scene, given.get("test_fraction", scene.test_fraction), given.get("seed", scene.seed)
        )
    if given.get("gamma") == _AUTOMATIC:
        scene = edits.use_automatic_gamma(scene)
        del given["gamma"]
    settings = {name: given[name] for name in (*PARAMETERS, "hard_margin", "multiclass") if name in given}
    scene = edits.configure(scene, **settings)
    if from_table:
        scene = fit_view(scene)
    if "class_weight" in given:
        scene = _weigh(scene, arguments.class_weight)
    scene = replace(scene, layers=scene.layers.union(arguments.show).difference(arguments.hide))
    return _explained(scene, arguments.explain) if "explain" in given else scene


def _number(low: float, high: float, integer: bool = False, word: str = "") -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        if word and text == word:
            return word
        try:
            value = int(text) if integer else float(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            kind = "a whole number" if integer else "a number"
            raise argparse.ArgumentTypeError(
                f"“{text}” is not {kind} from {low:g} to {high:g}" + f" or “{word}”" * bool(word)
            )
        return value

    return parse


def _column(scene: Scene, wanted: str | None, default: int) -> int:
    names = scene.data.names
    if wanted is None:
        return default
    if wanted in names:
        return names.index(wanted)
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise FormatError(f"There is no column “{wanted}”.")


def _weigh(scene: Scene, text: str) -> Scene:
    if text == "balanced":
        return edits.configure(scene, balanced=True)
    for pair in text.split(","):
        name, _, weight = pair.rpartition("=")
        if name not in scene.data.classes:
            raise FormatError(
                f"--class-weight takes “balanced” or class=weight; there is no class “{name or pair}”."
            )
        try:
            scene = edits.set_class_weight(scene, scene.data.classes.index(name), _number(1e-6, 1e6)(weight))
        except argparse.ArgumentTypeError as error:
            raise FormatError(f"--class-weight: {error}.") from None
    return scene


def _explained(scene: Scene, name: str) -> Scene:
    if name not in views():
        raise FormatError(f"There is no Explain view “{name}”; the views are {', '.join(views())}.")
    return replace(scene, explain=name)
