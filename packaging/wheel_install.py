"""Install svmgui as a release is installed: from a wheel that was built from the sdist."""

from pathlib import Path

from environment import Environment
from steps import CHECKOUT, require, say


def install_wheel(scratch: Path, extra: str | None = None) -> tuple[Path, Environment]:
    """Return the wheel and a new environment with only it and what it declares, both inside `scratch`."""
    say("Building the sdist, and the wheel from it.")
    builder = Environment(scratch / "builder")
    builder.create()
    builder.install("build")
    command = [builder.python, "-m", "build", "--quiet", "--outdir", str(scratch), str(CHECKOUT)]
    require(command, "build the wheel", cwd=scratch)
    (wheel,) = scratch.glob("*.whl")

    say(f"Installing {wheel.name} into a new environment.")
    installed = Environment(scratch / "installed")
    installed.create()
    installed.install("--no-compile", f"{wheel}[{extra}]" if extra else wheel)
    return wheel, installed
