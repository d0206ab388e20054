"""Say in one line why Qt could not start on Linux, where it would otherwise abort and blame the wrong thing.

packaging/bootstrap.py imports this before anything is installed, so it uses the standard library only.
"""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable

# Shared library → Debian package. Libraries are found by loading them, and the "t64" packages of newer
# Debian and Ubuntu provide their old names to apt, so one table serves every release.
DRAWING_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
_WITHOUT_A_DISPLAY = "'svmgui fit' and 'svmgui export' work without one."


def problem(needs_window: bool) -> str | None:
    """What stops Qt from drawing (or, with `needs_window`, from opening a window), or None."""
    if sys.platform != "linux":
        return None
    platforms = _requested_platforms() if needs_window else []
    if not platforms or not set(platforms) <= {"xcb", "wayland"}:
        return _library_problem(DRAWING_LIBRARIES)
    if "wayland" in platforms and _wayland_answers():
        return _library_problem(DRAWING_LIBRARIES | WAYLAND_LIBRARIES)
    if "xcb" in platforms and (display := os.environ.get("DISPLAY")):
        if missing := _library_problem(DRAWING_LIBRARIES | X11_LIBRARIES):
            return missing
        return None if _x11_answers() else _dead_display("DISPLAY", display)
    if "wayland" in platforms and (display := os.environ.get("WAYLAND_DISPLAY")):
        return _dead_display("WAYLAND_DISPLAY", display)
    variable = "DISPLAY" if "xcb" in platforms else "WAYLAND_DISPLAY"
    return f"There is no display to open a window on ({variable} is not set); {_WITHOUT_A_DISPLAY}"


def missing_packages(libraries: dict[str, str]) -> list[str]:
    """The Debian packages of those `libraries` that cannot be loaded."""
    return [libraries[name] for name in libraries if not _loads(name)]


def apt_command(packages: Iterable[str]) -> str:
    """The command with which a user installs `packages`."""
    return f"sudo apt-get update && sudo apt-get install {' '.join(packages)}"


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _library_problem(libraries: dict[str, str]) -> str | None:
    missing = [name for name in libraries if not _loads(name)]
    if not missing:
        return None
    if shutil.which("apt-get"):
        command = apt_command(libraries[name] for name in missing)
        return f"Qt needs system libraries that are missing. Install them with: {command}"
    return f"Qt needs system libraries that are missing. Install the packages with {', '.join(missing)}."


def _dead_display(variable: str, display: str) -> str:
    return f"The display cannot be reached ({variable} is {display!r}); {_WITHOUT_A_DISPLAY}"


def _requested_platforms() -> list[str]:
    """Qt's platform plug-ins to try; QT_QPA_PLATFORM is a list such as "wayland-egl;xcb:option"."""
    entries = (os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb").lower().split(";")
    return [entry.partition(":")[0].partition("-")[0] for entry in entries if entry]


def _wayland_answers() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY")
    if not name and os.environ.get("XDG_SESSION_TYPE") != "wayland":
        return False
    import socket

    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        try:
            connection.connect(os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), name or "wayland-0"))
        except OSError:
            return False
    return True


def _x11_answers() -> bool:
    """Connect as Qt will, so that forwarded displays and authorisation count too."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, and would turn Qt away meanwhile.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
