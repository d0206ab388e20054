"""From a file, pasted cells or an example's name to a Scene."""

from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path

from svmgui.formats.errors import FormatError
from svmgui.formats.reading import Reading, ReadOptions, read_file, read_text
from svmgui.formats.scene_file import SCENE_FILE, read_scene
from svmgui.scene.edits import loaded
from svmgui.scene.examples import EXAMPLES, example
from svmgui.scene.scene import Scene

_GUESS = ReadOptions()


@dataclass(frozen=True)
class DataSet:
    title: str
    x: str
    y: str
    credit: str


DATA_SETS = {
    "iris": DataSet("Iris", "3", "4", "R. A. Fisher, 1936; UCI Machine Learning Repository, CC BY 4.0."),
    "penguins": DataSet(
        "Palmer penguins",
        "bill length (mm)",
        "flipper length (mm)",
        "Gorman, Horst and Hill; Palmer Station LTER, CC0.",
    ),
    "breast-cancer": DataSet(
        "Breast cancer",
        "1",
        "2",
        "Wolberg, Mangasarian, Street and Street; UCI Machine Learning Repository, CC BY 4.0.",
    ),
}
EXAMPLE_TITLES = {name: entry.title for name, entry in EXAMPLES.items()} | {
    name: entry.title for name, entry in DATA_SETS.items()
}


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a scene's table came from, and how it was read, so that it can be read another way."""

    source: Path | str
    """A file, or pasted text."""
    options: ReadOptions
    reading: Reading
    example: str = ""


@dataclass(frozen=True, eq=False)
class Opened:
    scene: Scene
    origin: Origin | None = None
    path: Path | None = None
    """The scene file that it came from."""


def open_source(source: Path | str, options: ReadOptions = _GUESS) -> Opened:
    """Opens a scene file, a data file, or a table given as text."""
    if isinstance(source, Path) and SCENE_FILE.recognises(source):
        if replace(options, x=None, y=None, regression=None) != _GUESS:
            raise FormatError(
                f"“{source.name}” is a scene, so of the reading options only --x and --y apply."
            )
        return Opened(read_scene(source), path=source)
    reading = read_file(source, options) if isinstance(source, Path) else read_text(source, options)
    return Opened(
        loaded(reading.data, reading.x, reading.y, reading.regression), Origin(source, options, reading)
    )


def open_example(name: str, options: ReadOptions = _GUESS, seed: int = 0) -> Opened:
    if name in EXAMPLES:
        return Opened(example(name, seed=seed))
    if name not in DATA_SETS:
        raise FormatError(f"There is no example “{name}”; --list-examples names them all.")
    if options.x is None and options.y is None and options.label is None:
        options = replace(options, x=DATA_SETS[name].x, y=DATA_SETS[name].y)
    opened = open_source(Path(str(resources.files("svmgui.resources") / "data" / f"{name}.csv")), options)
    return Opened(opened.scene, opened.origin and replace(opened.origin, example=name))
