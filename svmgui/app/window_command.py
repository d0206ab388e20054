"""`svmgui`: open the window."""

import argparse
import gc
import os
import sys
from functools import partial
from typing import TYPE_CHECKING

from svmgui.app import preflight
from svmgui.app.options import chosen_lesson, chosen_step, open_scene, read_options
from svmgui.formats.errors import Ambiguous, FormatError
from svmgui.formats.opening import Opened
from svmgui.scene.examples import FIRST_EXAMPLE, blank, example

if TYPE_CHECKING:
    from svmgui.app.application import Application

_READ_AT_ONCE_BYTES = 2_000_000
"""A larger file is read after the window has appeared."""
_SWITCH_SECONDS = 0.0005
"""How long the GUI thread may wait each time that it needs the GIL; a tenth of Python's default."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--present", action="store_true", help="start in projector mode")


def start_application() -> "Application":
    from svmgui.app.application import Application

    sys.setswitchinterval(_SWITCH_SECONDS)
    return Application()


def run(arguments: argparse.Namespace) -> int:
    file, lesson, opened, failure = arguments.file, None, None, None
    try:
        if lesson := chosen_lesson(arguments):
            file, opened = None, Opened(example(FIRST_EXAMPLE))
        elif not (file and os.path.isfile(file) and file.stat().st_size > _READ_AT_ONCE_BYTES):
            opened = open_scene(arguments)
    except FormatError as error:
        # With no console, as after a double click on Windows, only the window can say what is wrong.
        if sys.stderr and not isinstance(error, Ambiguous):
            raise
        failure = error
    if problem := preflight.problem(needs_window=True):
        raise FormatError(problem)

    from svmgui.app.mishaps import Mishaps, Termination
    from svmgui.app.window import MainWindow

    application = start_application()
    window = MainWindow(opened or Opened(blank()))
    application.file_opened.connect(window.opener.open)
    Mishaps(window.session)
    Termination(window, window.secure_work)
    if lesson:
        window.lessons.player.start(lesson, chosen_step(arguments))
    window.show()
    window.activateWindow()
    explain_failure = partial(window.opener.explain_failure, file, read_options(arguments))
    if failure:
        window.session.announce(explain_failure(failure))
    elif opened is None:
        deliver = partial(window.opener.receive, file)
        window.session.in_background(
            f"Opening {file.name}…", partial(open_scene, arguments), deliver, explain_failure
        )
    elif file:
        window.opener.note_opened(file)
    if arguments.present:
        window.projector.enter()
    gc.freeze()  # What start-up made lives for good, so collections during a drag need not walk it.
    return application.exec()
