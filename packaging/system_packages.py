"""Find and install the Debian or Ubuntu packages that pip cannot supply."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from steps import say, succeeds

from svmgui.app import preflight


def has_apt() -> bool:
    return sys.platform == "linux" and shutil.which("apt-get") is not None


def missing(needs_window: bool, tools: dict[str, str] | None = None) -> list[str]:
    """The packages still needed for Qt and for `tools` (program → package); none where there is no apt."""
    if not has_apt():
        return []
    libraries = preflight.DRAWING_LIBRARIES | (preflight.X11_LIBRARIES if needs_window else {})
    packages = preflight.missing_packages(libraries)
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        packages.append("fonts-dejavu-core")
    return packages + [package for program, package in (tools or {}).items() if not shutil.which(program)]


def install(packages: list[str]) -> bool:
    """Install `packages` if that takes no password, or else print the command that does it."""
    if not packages:
        return True
    as_root = _root_prefix()
    if as_root is not None:
        say(f"Installing system packages: {' '.join(packages)}")
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds([*apt, "update"])  # One unreachable source need not stop the install.
        if succeeds([*apt, "install", "-y", "--no-install-recommends", *packages]):
            return True
    say(f"Some system packages are missing. Install them with: {preflight.apt_command(packages)}")
    return False


def _root_prefix() -> list[str] | None:
    """What to put before a command to run it as root, or None if that would take a password."""
    if os.geteuid() == 0:
        return []
    sudo = ["sudo", "-n"]
    if shutil.which("sudo") and subprocess.run([*sudo, "true"], capture_output=True).returncode == 0:
        return sudo
    return None
