"""The sheet that lists every key."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLabel, QScrollArea, QWidget

from svmgui.widgets.basics import column

_COLUMNS = 3
_CELL = "<td style='padding-right: 16px'>"

Entry = tuple[str, str, str]
"""A group, the keys, and what they do."""


class KeySheet(QDialog):
    def __init__(self, entries: Sequence[Entry], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.table = QLabel(_table(entries), margin=10)
        # The window's own zoom would push the sheet off a projector.
        self.table.setStyleSheet(f"font-size: {max(12, round(parent.height() / 56))}px")
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setWidget(self.table)
        column(scroll, parent=self)
        self.table.ensurePolished()
        self.resize((self.table.sizeHint() + QSize(20, 4)).boundedTo(parent.size() * 0.98))
        QShortcut(QKeySequence("?"), self, self.close)


def _table(entries: Sequence[Entry]) -> str:
    groups: dict[str, list[str]] = {}
    for group, keys, text in entries:
        heading = f"<tr><td colspan=2 style='padding-top: 6px'><u>{html.escape(group)}</u></td></tr>"
        line = f"<tr>{_CELL}<b>{html.escape(keys)}</b></td>{_CELL}{html.escape(text)}</td></tr>"
        groups.setdefault(group, [heading]).append(line)
    columns: list[list[str]] = [[] for _ in range(_COLUMNS)]
    for lines in sorted(groups.values(), key=len, reverse=True):
        min(columns, key=len).extend(lines)
    cells = "".join(f"<td valign=top><table cellspacing=0>{''.join(lines)}</table></td>" for lines in columns)
    return f"<table><tr>{cells}</tr></table>"
