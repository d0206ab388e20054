"""`svmgui export`: train and write the picture, with no display."""

import argparse
import os
import re
import sys
from pathlib import Path

from svmgui.analysis.fit import last_result
from svmgui.analysis.notices import notices
from svmgui.app import preflight
from svmgui.app.options import chosen_lesson, chosen_step, open_scene
from svmgui.explain.snapshot import Photographer, Snapshot
from svmgui.export.choices import ANIMATION, FORMATS, PRESETS, SLIDE, Choices, Size
from svmgui.figure.style import Style
from svmgui.formats.atomic import write_atomically
from svmgui.formats.errors import FormatError
from svmgui.scene.parameters import PARAMETERS

_PRESET_NAMES = {title.split()[0].lower(): size for title, size in PRESETS.items()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("picture").add_argument
    add("-o", "--output", type=Path, metavar="OUT", help=f"the file to write: {' '.join(FORMATS)}")
    add(
        "--size",
        type=_size,
        metavar="WxH",
        help=f"in pixels, or one of {', '.join(_PRESET_NAMES)} (default 1920x1080, and 960x540 for a GIF)",
    )
    add("--title", default="", help="a line above the picture")
    add("--caption", action="store_true", help="write the model's parameters underneath")
    add("--no-legend", action="store_true", help="leave the legend out")
    add("--transparent", action="store_true", help="no background (not for a GIF)")
    add("--greyscale", "--grayscale", action="store_true", help="for printing in black and white")
    add("--dark", action="store_true", help="light lines on a dark background")
    add(
        "--picture",
        choices=("canvas", "explain", "both"),
        default="both",
        help="what to draw when an Explain view is open (default both)",
    )
    sweepable = [name for name in PARAMETERS if name != "coef0"]
    add("--sweep", choices=sweepable, default="", help="the parameter that a GIF sweeps")


def run(arguments: argparse.Namespace) -> int:
    choices = choices_of(arguments)
    lesson, index = chosen_lesson(arguments), chosen_step(arguments)
    scene = lesson.steps[index].scene if lesson else open_scene(arguments).scene
    start_qt()

    from svmgui.export.handout import handout, step_choices
    from svmgui.export.job import exporting

    if lesson and choices.suffix == ".pdf" and arguments.step is None:
        write_atomically(arguments.output, last_result(handout(lesson, choices)))
        return 0
    if lesson:
        choices = step_choices(lesson, index, choices)
    photographer = Photographer()
    snapshot = photographer.take(scene)
    content = last_result(exporting(photographer, scene, choices))
    assert isinstance(content, bytes)
    write_atomically(arguments.output, content)
    warn(snapshot)
    return 0


def choices_of(arguments: argparse.Namespace) -> Choices:
    """Refuses what it can before any work is done."""
    output = arguments.output
    if output is None:
        raise FormatError("give the file to write, with -o OUT")
    suffix = output.suffix.lower()
    if suffix not in FORMATS:
        raise FormatError(f"“{output.name}” must end in one of {' '.join(FORMATS)}.")
    if arguments.sweep and suffix != ".gif":
        raise FormatError("--sweep makes an animation, so the file must end in .gif.")
    if arguments.transparent and suffix == ".gif":
        raise FormatError("A GIF cannot hold partly transparent shading; leave out --transparent.")
    size = arguments.size or (ANIMATION if suffix == ".gif" else SLIDE)
    size.check(suffix)
    return Choices(
        suffix,
        size,
        arguments.picture,
        arguments.title,
        arguments.caption,
        not arguments.no_legend,
        Style(arguments.dark, arguments.greyscale, transparent=arguments.transparent),
        arguments.sweep,
    )


def start_qt() -> None:
    """Enough of Qt to draw text, whatever the environment says of displays and themes."""
    if problem := preflight.problem(needs_window=False):
        raise FormatError(problem)

    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        qInstallMessageHandler(lambda *message: None)
        # Elsewhere the native platform needs no display, and the offscreen one finds no fonts.
        native = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform)
        QGuiApplication(["svmgui", "-platform", native or "offscreen"])


def warn(snapshot: Snapshot) -> None:
    """Says why the picture may not be the one that was hoped for."""
    assert snapshot.fit is not None
    found = [n for n in notices(snapshot.scene, snapshot.fit) if n.serious or not snapshot.fit.solved]
    for notice in found or filter(None, [snapshot.obstacle]):
        print(f"svmgui: warning: {notice.text}", file=sys.stderr)


def _size(text: str) -> Size:
    if text.lower() in _PRESET_NAMES:
        return _PRESET_NAMES[text.lower()]
    if match := re.fullmatch(r"(\d{1,9})\s*[xX×]\s*(\d{1,9})", text):
        return Size(int(match[1]), int(match[2]))
    raise argparse.ArgumentTypeError(f"“{text}” is not a size such as 1920x1080")
