"""Build the PyInstaller bundle, for people who have no Python."""

import shutil
import sys
import tempfile
from pathlib import Path

from steps import CHECKOUT, require, say
from wheel_install import install_wheel

_PACKAGING = CHECKOUT / "packaging"
# macOS needs none: it reads the association from the application's Info.plist.
_ASSOCIATION_FILES = {
    "linux": [
        _PACKAGING / "register.sh",
        _PACKAGING / "svmgui.desktop",
        _PACKAGING / "svmgui-mime.xml",
        CHECKOUT / "resources" / "icon.svg",
    ],
    "win32": [_PACKAGING / "register.cmd"],
}


def build_bundle() -> Path:
    dist = CHECKOUT / "dist"
    with tempfile.TemporaryDirectory(prefix="svmgui-bundle-") as scratch:
        # PyInstaller cannot see into an editable install.
        _, installed = install_wheel(Path(scratch), "bundle")
        say("Running PyInstaller.")
        options = ["--noconfirm", "--log-level", "WARN", "--distpath", str(dist)]
        command = [installed.python, "-m", "PyInstaller", *options, str(_PACKAGING / "svmgui.spec")]
        require(command, "build the bundle", cwd=Path(scratch))
    for file in _ASSOCIATION_FILES.get(sys.platform, []):
        shutil.copy(file, dist / "svmgui")
    return dist / ("svmgui.app" if sys.platform == "darwin" else "svmgui")
