"""The Help menu."""

from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from svmgui.app.commands import Commands
from svmgui.canvas.keyboard import CANVAS_KEYS
from svmgui.formats.opening import DATA_SETS
from svmgui.panels.keys import KeySheet
from svmgui.panels.manual import Manual

_MOUSE = (
    ("Click", "Add a point"),
    ("Right click", "Add the other class"),
    ("Drag a point", "Move it"),
    ("Shift+click or drag", "Select more"),
    ("Wheel", "Zoom"),
    ("Middle drag", "Pan"),
)


def add_help_menu(window: QWidget, commands: Commands) -> None:
    def keys() -> KeySheet:
        entries = [entry for entry in commands.shortcuts() if not entry[1].isdigit()]
        entries.append(("Draw", "1 … 9, 0", "Choose the class"))
        entries += [("Mouse", *entry) for entry in _MOUSE] + [("Canvas", *entry) for entry in CANVAS_KEYS]
        return KeySheet(entries, window)

    commands.add("Help", "keys", "Keys", lambda: _show(keys()), "?", icon="help")
    commands.add("Help", "manual", "Manual", lambda: _show(Manual(window)), "F1")
    commands.add("Help", "about", "About svmgui", lambda: _show(_about(window)))


def _about(window: QWidget) -> QMessageBox:
    credits = "\n".join(f"{entry.title}: {entry.credit}" for entry in DATA_SETS.values())
    text = f"svmgui {metadata.version('svmgui')}\nSee how support vector machines work.\n\n{credits}"
    box = QMessageBox(QMessageBox.Icon.NoIcon, "About", text, parent=window)
    box.setModal(False)
    return box


def _show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()
    dialog.activateWindow()
