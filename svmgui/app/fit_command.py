"""`svmgui fit`: train and report."""

import argparse
import json
from pathlib import Path
from typing import Any

from svmgui.analysis.fit import solve
from svmgui.analysis.report import report
from svmgui.app.options import open_scene
from svmgui.formats.code import TARGETS, generate
from svmgui.formats.errors import FormatError
from svmgui.scene.scene import Scene

_ONLY_IN_JSON = ("columns", "test_rows", "skipped_rows", "notes")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument(
        "--code", type=str.lower, choices=TARGETS, help="print code that trains the same model"
    )
    parser.add_argument(
        "--code-data", type=Path, metavar="OUT", help="write the points here, and not into the code"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.code_data and not arguments.code:
        raise FormatError("--code-data needs --code.")
    opened = open_scene(arguments)
    if arguments.code:
        return _print_code(opened.scene, arguments)
    result = report(solve(opened.scene), opened.origin.reading.notes if opened.origin else ())
    if arguments.json:
        print(json.dumps(result, allow_nan=False))
        return 0
    for name, value in result.items():
        if name not in _ONLY_IN_JSON and value not in (None, {}):
            print(f"{name.replace('_', ' '):<15} {_written(value)}")
    for note in result["notes"]:
        print(f"{'note':<15} {note}")
    return 0


def _print_code(scene: Scene, arguments: argparse.Namespace) -> int:
    data_file, source = arguments.code_data, arguments.file
    if data_file and source and data_file.exists() and data_file.samefile(source):
        raise FormatError("--code-data would overwrite the data file; give it another name.")
    print(generate(scene, solve(scene).model, arguments.code, data_file).text, end="")
    return 0


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_written(item)}" for name, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_written, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)
