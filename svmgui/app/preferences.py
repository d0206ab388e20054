"""Where the application keeps what it remembers."""

import os
from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QSettings


def home() -> Path:
    """SVMGUI_HOME moves it, for a portable or a shared installation."""
    return Path(os.environ.get("SVMGUI_HOME") or user_config_path("svmgui", appauthor=False))


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
