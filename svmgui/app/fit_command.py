"""`svmgui fit`: train and report."""

import argparse
import json
from typing import Any

from svmgui.analysis.fit import solve
from svmgui.analysis.report import report
from svmgui.app.options import open_scene

_ONLY_IN_JSON = ("columns", "test_rows", "skipped_rows", "notes")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> int:
    opened = open_scene(arguments)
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


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_written(item)}" for name, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_written, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)
