"""The bar above the canvas."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton, QWidget

from svmgui.widgets.basics import row
from svmgui.widgets.guard import guarded

_WORDS, _NO_WORDS = Qt.ToolButtonStyle.ToolButtonTextBesideIcon, Qt.ToolButtonStyle.ToolButtonIconOnly
_ICON = 19
_WORD_PADDING = 14


@guarded
class ToolBar(QFrame):
    """When room runs short the tools give up their words, and then the buttons on the right."""

    def __init__(
        self, tools: Sequence[QAction], classes: QWidget, history: Sequence[QAction], right: Sequence[QAction]
    ) -> None:
        super().__init__()
        self.setProperty("role", "tools")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tools, self._right = [_button(each) for each in tools], [_button(each) for each in right]
        self._history = [_button(each) for each in history]
        middle = _divider(), classes, _divider(), *self._history
        self._row = row(*self._tools, *middle, None, *self._right, parent=self, spacing=2, margin=4)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        def words(buttons: list[QToolButton]) -> int:
            return sum(self.fontMetrics().horizontalAdvance(each.text()) + _WORD_PADDING for each in buttons)

        bare = self._history[0].sizeHint().width()
        spare = self.width() - self._row.sizeHint().width()
        spare += sum(each.sizeHint().width() - bare for each in self._right + self._tools)
        for buttons in (self._right, self._tools):
            spare -= words(buttons)
            for button in buttons:
                button.setToolButtonStyle(_WORDS if spare >= 0 else _NO_WORDS)


def _button(action: QAction) -> QToolButton:
    button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setDefaultAction(action)
    button.setIconSize(QSize(_ICON, _ICON))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def _divider() -> QFrame:
    divider = QFrame()
    divider.setProperty("role", "divider")
    divider.setFixedSize(9, 22)
    return divider
