"""What the set-up scripts share. They talk on standard error: standard output belongs to svmgui."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
_STANDARD_ERROR = 2


class SetupError(Exception):
    """Set-up cannot go on; the message is one sentence for the user."""


def say(message: str) -> None:
    print(f"svmgui: {message}", file=sys.stderr, flush=True)


def succeeds(command: Sequence[str | Path], cwd: Path | None = None) -> bool:
    """Run a set-up command, which must neither eat svmgui's input nor add to its output."""
    return subprocess.call(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=_STANDARD_ERROR) == 0


def require(command: Sequence[str | Path], purpose: str, cwd: Path | None = None) -> None:
    if not succeeds(command, cwd):
        raise SetupError(f"Could not {purpose}; the messages above say why.")
