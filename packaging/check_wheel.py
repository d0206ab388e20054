"""Check that the wheel is complete, and runs away from the checkout on its declared dependencies alone."""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

# Before the install, the checkout is the only place where svmgui.app.preflight can be found.
sys.path.insert(1, str(Path(__file__).resolve().parents[1]))

import system_packages
from steps import CHECKOUT, SetupError, say
from wheel_install import install_wheel


def left_out(wheel: Path) -> list[str]:
    """The modules, resources and manual of the checkout, and the icon, that are not in `wheel`."""
    expected = {"svmgui/resources/icon.png", "svmgui/resources/icon.svg"}
    pages = [*CHECKOUT.glob("docs/*.md"), *CHECKOUT.glob("docs/images/*.png")]
    expected.update(f"svmgui/manual/{page.relative_to(CHECKOUT / 'docs').as_posix()}" for page in pages)
    expected.update(module.relative_to(CHECKOUT).as_posix() for module in CHECKOUT.glob("svmgui/**/*.py"))
    expected.update(
        f"svmgui/{file.relative_to(CHECKOUT).as_posix()}"
        for file in CHECKOUT.glob("resources/**/[!.]*")
        if file.is_file() and file.suffix != ".pyc"
    )
    with zipfile.ZipFile(wheel) as archive:
        return sorted(expected.difference(archive.namelist()))


def try_program(program: Path, folder: Path) -> None:
    """List, fit and export with `program`, from `folder` and with no display."""
    hidden = {"PYTHONPATH", "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    variables = {name: value for name, value in os.environ.items() if name not in hidden}

    def output(*arguments: str) -> str:
        say(f"Trying svmgui {' '.join(arguments)}")
        done = subprocess.run(
            [program, *arguments], cwd=folder, env=variables, stdout=subprocess.PIPE, timeout=300
        )
        if done.returncode or not (done.stdout or "export" in arguments):
            raise SetupError(f"That ended with status {done.returncode} and output {done.stdout!r}.")
        return done.stdout.decode()

    if "iris" not in output("--list-examples").splitlines():
        raise SetupError("The iris example is not listed.")
    lesson = output("--list-lessons").splitlines()[0]
    report = json.loads(output("fit", "--example", "iris", "--json"))
    if (report["status"], report["rows"]) != ("converged", 150):
        raise SetupError(f"The fit of iris went wrong: {report}")
    output("export", "--lesson", lesson, "-o", "x.png")
    if not (folder / "x.png").read_bytes().startswith(b"\x89PNG"):
        raise SetupError("The exported file is not a PNG.")


def main() -> int:
    system_packages.install(system_packages.missing(needs_window=False))
    try:
        with tempfile.TemporaryDirectory(prefix="svmgui-wheel-") as scratch:
            wheel, installed = install_wheel(Path(scratch))
            if absent := left_out(wheel):
                raise SetupError(f"The wheel lacks {', '.join(absent)}; see [tool.setuptools].")
            try_program(Path(installed.python).with_name("svmgui"), Path(scratch))
    except SetupError as error:
        say(str(error))
        return 1
    say("The wheel works.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
