import shutil
import sys
from pathlib import Path

import pytest

# The set-up scripts are no package: they import each other as neighbours.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Leave on the PATH only stand-ins, made by `programs(name, status)`; it returns their log of calls."""
    if sys.platform != "linux":
        pytest.skip("apt is for Linux")
    folder, log = tmp_path / "programs", tmp_path / "calls"
    folder.mkdir()
    log.touch()
    (folder / "env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(folder))

    def add(name, status=0):
        (folder / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "{log}"\necho noise\nexit {status}\n')
        (folder / name).chmod(0o755)
        return log

    return add
