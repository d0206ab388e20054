"""The entry point. It prepares the process, which must happen before NumPy and Qt are imported."""

import gc
import io
import os
import sys
from collections.abc import Sequence


def keep_libraries_on_one_thread() -> None:
    """Their thread pools spin and wait for each other, which halves the frame rate on a busy machine."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        keep_libraries_on_one_thread()
        # Importing makes objects by the hundred thousand, and no garbage worth looking for.
        gc.set_threshold(50_000, 20, 20)
    # Windows would write redirected output, such as generated code, in a legacy code page.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        from svmgui.app.command_line import run

        return run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return 130
