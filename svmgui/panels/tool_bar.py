"""The bar above the canvas."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

Item = QAction | QWidget


class ToolBar(QToolBar):
    def __init__(
        self, left: Sequence[Sequence[Item]], right: Sequence[QAction], wordless: Sequence[QAction]
    ) -> None:
        """`left` is groups of items. Those in `wordless` show only their icons."""
        super().__init__("Tools", movable=False, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(19, 19))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for index, group in enumerate(left):
            if index:
                self.addSeparator()
            for item in group:
                self.addAction(item) if isinstance(item, QAction) else self.addWidget(item)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.addActions(right)
        for action in self.actions():
            button = self.widgetForAction(action)
            if isinstance(button, QToolButton):
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                if action in wordless:
                    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
