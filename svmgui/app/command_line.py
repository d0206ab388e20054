"""Reads the command line, and runs the command that it names."""

import argparse
import importlib
import sys
from importlib import metadata
from typing import NoReturn

from svmgui.app.options import add_scene_options
from svmgui.formats.errors import FormatError
from svmgui.formats.lesson_file import bundled_lessons
from svmgui.formats.opening import EXAMPLE_TITLES

# Each is a module NAME_command with `add_arguments` and `run`, imported only when it is the one asked for.
_COMMANDS = {
    "window": "See how support vector machines work. “svmgui fit” and “svmgui export” need no display.",
    "fit": "Train a model and report on it.",
    "export": "Train a model and write its picture.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise FormatError(message)


def run(words: list[str]) -> int:
    try:
        return _run(words)
    except FormatError as error:
        print(f"svmgui: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2


def _run(words: list[str]) -> int:
    name = words.pop(0) if words[:1] in (["fit"], ["export"]) else "window"
    command = importlib.import_module(f"svmgui.app.{name}_command")
    parser = _Parser(prog=f"svmgui {name}".removesuffix(" window"), description=_COMMANDS[name])
    command.add_arguments(parser)
    parser.add_argument("--list-examples", action="store_true", help="name the examples, one a line")
    parser.add_argument("--list-lessons", action="store_true", help="name the lessons, one a line")
    parser.add_argument("--version", action="store_true", help="print the version")
    add_scene_options(parser)
    arguments = parser.parse_args(words)
    if arguments.version:
        print(f"svmgui {metadata.version('svmgui')}")
    elif arguments.list_examples:
        print(*EXAMPLE_TITLES, sep="\n")
    elif arguments.list_lessons:
        print(*bundled_lessons(), sep="\n")
    elif name != "window" and (arguments.file, arguments.example, arguments.lesson) == (None, None, None):
        parser.error("give a FILE, --example NAME or --lesson NAME")
    else:
        return command.run(arguments)
    return 0
