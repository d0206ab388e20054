"""Asking where to write a file."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

_Answer = QMessageBox.StandardButton


def choose_file_to_write(
    parent: QWidget, title: str, suggestion: Path, other_suffixes: Collection[str] = ()
) -> Path | None:
    """The name gets the suggestion's suffix unless it has one that will do. None if the user cancels."""
    suffix = suggestion.suffix
    dialog = QFileDialog(parent, title, str(suggestion.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"{suffix[1:].upper()} files (*{suffix})")
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggestion.name)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path is None or path.suffix.lower() in (suffix, *other_suffixes):
        return path
    # Qt takes the end of a name such as "C=0.5" for a suffix, so it has not asked about this file.
    path = path.with_name(path.name + suffix)
    return path if not path.exists() or _may_replace(parent, title, path) else None


def _may_replace(parent: QWidget, title: str, path: Path) -> bool:
    question = f"“{path.name}” already exists. Replace it?"
    box = QMessageBox(QMessageBox.Icon.Warning, title, question, _Answer.Yes | _Answer.No, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(_Answer.No)
    agreed = box.exec() == _Answer.Yes
    box.deleteLater()
    return agreed
