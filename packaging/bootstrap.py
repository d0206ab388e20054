"""Set svmgui up from this checkout, with nothing but Python, and then do one of these:

  run [ARGS]          start svmgui
  test [PYTEST ARGS]  run the tests
  check               run the linter, the format check, the type check and the import rules
  benchmark [ARGS]    run the benchmarks
  bundle              build dist/svmgui, a folder that runs without Python

Packages go into .venv in the checkout, or into the folder that SVMGUI_VENV names.
"""

import os
import subprocess
import sys

# This file keeps to syntax that an old Python can parse, so that it gets as far as saying so.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("svmgui needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".")

from pathlib import Path
from typing import NoReturn

# Before the install, the checkout is the only place where svmgui.app.preflight can be found.
sys.path.insert(1, str(Path(__file__).resolve().parents[1]))

import system_packages
from bundle import build_bundle
from environment import Environment
from steps import CHECKOUT, SetupError, say

from svmgui.app import preflight

TEST_TOOLS = {"rsvg-convert": "librsvg2-bin", "pdftoppm": "poppler-utils", "svm-train": "libsvm-tools"}
BENCHMARK_TOOLS = {"Xvfb": "xvfb", "xauth": "xauth", "xdotool": "xdotool"}
BUNDLE_TOOLS = {"objdump": "binutils"}
CHECKS = {
    "ruff check": ["-m", "ruff", "check", "."],
    "ruff format": ["-m", "ruff", "format", "--check", "."],
    "mypy": ["-m", "mypy"],
    "lint-imports": ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
}


def run(environment: Environment, arguments: list[str]) -> NoReturn:
    needs_window = not {"fit", "export"}.intersection(arguments[:1])
    environment.prepare(system=system_packages.missing(needs_window))
    # -P: a stray random.py among the user's data must not be imported.
    become([environment.python, "-P", "-m", "svmgui", *arguments])


def test(environment: Environment, arguments: list[str]) -> NoReturn:
    environment.prepare("test", system_packages.missing(True, TEST_TOOLS))
    problem = preflight.problem(needs_window=False)
    if problem:
        raise SetupError(problem)
    os.chdir(CHECKOUT)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    # Compile once, not once in each worker. If it fails, the tests say why.
    subprocess.call([environment.python, "-c", "from svmgui.svm.warmup import compile_all; compile_all()"])
    become([environment.python, "-m", "pytest", "-n", "2", *arguments])


def check(environment: Environment, arguments: list[str]) -> NoReturn:
    environment.prepare("test")
    failed = [name for name in CHECKS if subprocess.call([environment.python, *CHECKS[name]], cwd=CHECKOUT)]
    if failed:
        raise SetupError("These checks failed: " + ", ".join(failed) + ".")
    sys.exit(0)


def benchmark(environment: Environment, arguments: list[str]) -> NoReturn:
    environment.prepare("benchmark", system_packages.missing(True, BENCHMARK_TOOLS))
    os.chdir(CHECKOUT)
    become([environment.python, "-m", "tests.benchmarks", *arguments])


def bundle(environment: Environment, arguments: list[str]) -> NoReturn:
    # PyInstaller copies Qt's system libraries from this machine, so they all have to be here.
    if not system_packages.install(system_packages.missing(True, BUNDLE_TOOLS)):
        raise SetupError("The bundle cannot be built without those packages.")
    say("The bundle is in " + str(build_bundle()))
    sys.exit(0)


def become(command: list[str]) -> NoReturn:
    """Hand this process, with its signals and exit status, over to `command`."""
    if sys.platform == "win32":  # There exec returns to the shell at once and loses the status.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(arguments: list[str]) -> int:
    commands = {command.__name__: command for command in (run, test, check, benchmark, bundle)}
    name = arguments[0] if arguments else ""
    if name in ("-h", "--help"):
        print(__doc__)
        return 0
    if name not in commands or (name in ("check", "bundle") and arguments[1:]):
        print(__doc__, file=sys.stderr)
        return 2
    folder = Path(os.environ.get("SVMGUI_VENV") or CHECKOUT / ".venv").expanduser().resolve()
    try:
        commands[name](Environment(folder), arguments[1:])
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say("Set-up failed: " + str(error) + ". SVMGUI_VENV can name another folder to install into.")
    except KeyboardInterrupt:
        say("Interrupted. Run the same command to carry on.")
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
