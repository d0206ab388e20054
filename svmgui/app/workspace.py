"""Arranges the canvas and the panels around it."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from svmgui.scene.lesson import VIEW_PREFIX
from svmgui.widgets.guard import guarded

_WIDTHS = {"data": 252, "explain": 420, "model": 284}
_ROOM_FOR_EVERYTHING = 1700
_EXPLAIN_SHARE_PRESENTING = 0.42


@guarded
class Workspace(QSplitter):
    """In a narrow window the Explain dock takes the Data panel's room, so that the canvas still dominates."""

    def __init__(
        self, data: QWidget, canvas: QWidget, explain: QWidget, model: QWidget, settings: QSettings
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        self._settings = settings
        self._sides = {"data": data, "explain": explain, "model": model}
        self.wanted = {name: bool(settings.value(f"show-{name}", True, bool)) for name in ("data", "model")}
        self._widths = {
            name: int(str(settings.value(f"width-{name}", width, int))) for name, width in _WIDTHS.items()
        }
        self._presenting = self._explaining = self._data_asked_for = False
        self._only_controls: frozenset[str] | None = None
        for widget in (data, canvas, explain, model):
            self.addWidget(widget)
            self.setStretchFactor(self.count() - 1, widget is canvas)
        for name, side in self._sides.items():
            side.setMinimumWidth(_WIDTHS[name] - (80 if name == "explain" else 0))
        self.splitterMoved.connect(self._note_widths)

    def arrange(self, presenting: bool, explaining: bool, only_controls: frozenset[str] | None) -> None:
        if (presenting, explaining, only_controls) != (
            self._presenting,
            self._explaining,
            self._only_controls,
        ):
            self._only_controls = only_controls
            self._presenting, self._explaining, self._data_asked_for = presenting, explaining, False
            self._place()

    def shows(self, name: str) -> bool:
        return not self._sides[name].isHidden()

    def flip(self, name: str) -> None:
        self.wanted[name] = not self.shows(name)
        self._data_asked_for |= name == "data"
        self._settings.setValue(f"show-{name}", self.wanted[name])
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place()

    def _place(self) -> None:
        crowded = self._explaining and self.width() < _ROOM_FOR_EVERYTHING and not self._data_asked_for
        shown = {
            "data": self.wanted["data"] and not self._presenting and not crowded,
            "explain": self._explaining,
            "model": self.wanted["model"] and not self._presenting,
        }
        if self._only_controls is not None:  # The Model panel then holds all that the lesson names.
            needed = any(not key.startswith(VIEW_PREFIX) for key in self._only_controls)
            shown |= {"data": False, "model": needed and not self._presenting}
        widths = dict(self._widths)
        if self._presenting:
            widths["explain"] = round(_EXPLAIN_SHARE_PRESENTING * self.width())
        for name, side in self._sides.items():
            side.setVisible(shown[name])
        data, explain, model = (widths[name] * shown[name] for name in self._sides)
        self.setSizes(
            [data, max(1, self.width() - data - explain - model - sum(shown.values())), explain, model]
        )

    def _note_widths(self) -> None:
        for name, side in self._sides.items():
            if self.shows(name) and not self._presenting:
                self._widths[name] = side.width()
                self._settings.setValue(f"width-{name}", side.width())
