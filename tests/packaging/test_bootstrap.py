"""bootstrap.py as a user runs it, with real pip, on a miniature checkout that needs no downloads."""

import json
import os
import shutil
import subprocess
import sys

from steps import CHECKOUT

BOOTSTRAP = CHECKOUT / "packaging/bootstrap.py"
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    name, info = "svmgui-1-py3-none-any.whl", "svmgui-1.dist-info/"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("svmgui.pth", os.getcwd())
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: svmgui\\nVersion: 1\\n")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr(info + "RECORD", "")
    return name

build_wheel = build_editable
"""
PROGRAM = "import json, os, sys\nprint(json.dumps([os.getcwd(), sys.argv[1:]]))\nsys.exit(7)\n"


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_run_installs_once_and_is_then_just_the_program(tmp_path):
    checkout, elsewhere = tmp_path / "a checkout", tmp_path / "elsewhere"
    shutil.copytree(CHECKOUT / "packaging", checkout / "packaging")
    (checkout / "svmgui/app").mkdir(parents=True)
    for file in ("__init__.py", "app/__init__.py", "app/preflight.py"):
        shutil.copy(CHECKOUT / "svmgui" / file, checkout / "svmgui" / file)
    (checkout / "pyproject.toml").write_text(PYPROJECT)
    (checkout / "backend.py").write_text(BACKEND)
    (checkout / "svmgui/__main__.py").write_text(PROGRAM)
    elsewhere.mkdir()
    (elsewhere / "json.py").write_text("raise SystemExit('imported from the working directory')")
    # An empty PATH keeps apt out of it, and -S this environment's packages.
    variables = os.environ | {"PATH": "", "SVMGUI_VENV": "", "PYTHONPATH": "", "PIP_NO_INDEX": "1"}
    arguments = ["fit", "my points.csv", "-C", "3"]
    command = ["-S", checkout / "packaging/bootstrap.py", "run", *arguments]

    first, second = (python(*command, cwd=elsewhere, env=variables) for _ in range(2))

    for done in (first, second):
        assert done.returncode == 7, done.stderr
        assert json.loads(done.stdout) == [str(elsewhere), arguments]
    assert str(checkout / ".venv") in first.stderr
    assert second.stderr == ""


def test_an_old_python_is_told_so():
    pretend = "import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path(sys.argv[1])"
    done = python("-c", pretend, BOOTSTRAP)
    assert done.returncode == 1
    assert done.stderr.startswith("svmgui needs Python 3.11 or newer")


def test_an_unknown_command_shows_the_usage():
    done = python(BOOTSTRAP, "start")
    assert (done.returncode, done.stdout) == (2, "")
    assert "run [ARGS]" in done.stderr
