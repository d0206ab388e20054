"""Small helpers that every widget uses."""

import html
from collections.abc import Callable, Iterator
from itertools import pairwise

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLabel, QSplitter, QWidget


def plain_label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Never rich text: labels show what users typed."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    label.setWordWrap(wrap)
    return label


def plain_tooltip(text: str) -> str:
    return f"<span>{html.escape(text)}</span>" if text else ""


def plain_button_text(text: str) -> str:
    return text.replace("&", "&&")


def row(
    *items: QWidget | None, parent: QWidget | None = None, spacing: int = 6, margin: int = 0
) -> QBoxLayout:
    """Widgets side by side; None is a stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, parent, spacing, margin)


def column(
    *items: QWidget | None, parent: QWidget | None = None, spacing: int = 6, margin: int = 0
) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, parent, spacing, margin)


def _box(
    direction: QBoxLayout.Direction,
    items: tuple[QWidget | None, ...],
    parent: QWidget | None,
    spacing: int,
    margin: int,
) -> QBoxLayout:
    layout = QBoxLayout(direction, parent)
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        layout.addStretch(1) if item is None else layout.addWidget(item)
    return layout


def order_tabs(window: QWidget) -> None:
    """Makes Tab follow the layout, and not the order in which widgets happened to be made."""
    stops = [widget for widget in _in_reading_order(window) if widget.focusPolicy() & Qt.FocusPolicy.TabFocus]
    for earlier, later in pairwise(stops):
        QWidget.setTabOrder(earlier, later)


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    children = [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]
    layout = widget.layout()
    if isinstance(layout, QGridLayout):
        children.sort(key=layout.indexOf)
    elif isinstance(widget, QSplitter):
        children.sort(key=widget.indexOf)
    for child in children:
        yield child
        yield from _in_reading_order(child)


class Throttle(QObject):
    """Calls soon after a request, but at most once in each interval, and always after the last request."""

    def __init__(self, parent: QObject, call: Callable[[], None], milliseconds: int = 100) -> None:
        super().__init__(parent)
        self._call = call
        self._milliseconds = milliseconds
        self.pending = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._fire)

    @property
    def resting(self) -> bool:
        return self._timer.isActive()

    def request(self) -> None:
        self.pending = True
        if not self._timer.isActive():
            self._timer.start(0)

    def _fire(self) -> None:
        if self.pending:
            self.pending = False
            self._timer.start(self._milliseconds)
            self._call()
