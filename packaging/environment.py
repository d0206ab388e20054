"""The private virtual environment, and knowing when it is up to date without asking pip."""

import compileall
import hashlib
import importlib.util
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import system_packages
from steps import CHECKOUT, SetupError, require, say


@dataclass
class Record:
    """What has been done to an environment. It is kept inside it."""

    ours: bool = False  # Made by this script, and so safe to empty.
    interpreter: str = ""  # Empty while an install is under way.
    source: str = ""
    extras: list[str] = field(default_factory=list)
    unavailable: list[str] = field(default_factory=list)  # System packages not to try again.


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = str(folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
        self._record_file = folder / "svmgui-setup.json"

    def prepare(self, extra: str | None = None, system: Sequence[str] = ()) -> None:
        """Install the checkout (editable, with `extra`) and try the `system` packages, if not yet done."""
        record = self._read_record()
        intact = os.path.exists(self.python) and record.interpreter == os.path.realpath(self.python)
        if not record.ours and not os.path.exists(self.python) and any(self.folder.glob("*")):
            raise SetupError(
                f"{self.folder} is not a working virtual environment: move it away, or set SVMGUI_VENV."
            )

        untried = [package for package in system if not intact or package not in record.unavailable]
        unavailable = [] if system_packages.install(untried) else untried

        extras = sorted({*record.extras, *([extra] if extra else [])})
        source = _source_fingerprint()
        if not (intact and record.source == source and record.extras == extras):
            # A pip that was cut short leaves packages that look whole, so start again from nothing.
            if not os.path.exists(self.python) or (record.ours and not intact):
                self.create()
                record = Record(ours=True)
            self._write_record(Record(ours=record.ours, extras=extras))
            say(f"Installing into {self.folder}. The first time takes a minute or two.")
            self.install("--editable", f".[{','.join(extras)}]" if extras else ".")
            # pip does this for every package but an editable one, and it shortens every start.
            compileall.compile_dir(CHECKOUT / "svmgui", quiet=2)
            record = Record(record.ours, os.path.realpath(self.python), source, extras, record.unavailable)
        elif not unavailable:
            return
        record.unavailable += unavailable
        self._write_record(record)

    def create(self) -> None:
        """Make the environment afresh, emptying its folder."""
        import venv

        venv.create(self.folder, clear=True, symlinks=sys.platform != "win32")
        self._write_record(Record(ours=True))

    def install(self, *arguments: str | Path) -> None:
        command = [*self._pip(), "install", "--quiet", "--disable-pip-version-check", *arguments]
        require(command, "install the Python packages", cwd=CHECKOUT)

    def _pip(self) -> list[str]:
        """The command for a pip that installs here, getting one if need be."""
        own_pip = [self.python, "-m", "pip"]
        if any(self.folder.glob("[Ll]ib/site-packages/pip")) or any(self.folder.glob("lib/*/*/pip")):
            return own_pip
        # Debian and Ubuntu keep ensurepip in a package of its own.
        if not importlib.util.find_spec("ensurepip"):
            if importlib.util.find_spec("pip"):
                return [sys.executable, "-m", "pip", "--python", self.python]
            package = f"python3.{sys.version_info.minor}-venv"
            if not (system_packages.has_apt() and system_packages.install([package])):
                raise SetupError("This Python has neither pip nor ensurepip; install one and try again.")
        require([self.python, "-m", "ensurepip"], "put pip into the virtual environment", cwd=self.folder)
        return own_pip

    def _read_record(self) -> Record:
        try:
            return Record(**json.loads(self._record_file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return Record()

    def _write_record(self, record: Record) -> None:
        self._record_file.write_text(json.dumps(asdict(record)), encoding="utf-8")


def _source_fingerprint() -> str:
    """Changes when an editable install goes stale: new dependencies, or the checkout has moved."""
    return hashlib.sha256(os.fsencode(CHECKOUT) + (CHECKOUT / "pyproject.toml").read_bytes()).hexdigest()
