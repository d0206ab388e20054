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
# For embedded screens and unused picture formats; and GTK's theme, whose job the desktop portal does.
_UNUSED_QT_PLUGINS = (
    "eglfs",
    "minimalegl",
    "linuxfb",
    "vkkhr",
    "vnc",
    "evdev",
    "tuio",
    "tiff",
    "webp",
    "gtk3",
)


def build_bundle() -> Path:
    dist = CHECKOUT / "dist"
    with tempfile.TemporaryDirectory(prefix="svmgui-bundle-") as scratch:
        # PyInstaller cannot see into an editable install.
        _, installed = install_wheel(Path(scratch), "bundle")
        # Before PyInstaller looks, so that it also leaves out the libraries that they need.
        for name in _UNUSED_QT_PLUGINS:
            for plugin in list(installed.folder.glob(f"**/PySide6/**/plugins/*/*q{name}*")):
                plugin.unlink()
        say("Running PyInstaller.")
        options = ["--noconfirm", "--log-level", "WARN", "--distpath", str(dist)]
        command = [installed.python, "-m", "PyInstaller", *options, str(_PACKAGING / "svmgui.spec")]
        require(command, "build the bundle", cwd=Path(scratch))
    for file in _ASSOCIATION_FILES.get(sys.platform, []):
        shutil.copy(file, dist / "svmgui")
    return dist / ("svmgui.app" if sys.platform == "darwin" else "svmgui")
