"""Draws a list of controls, keeping each widget for as long as its key is in the list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QWidget

from svmgui.scene import controls as kinds
from svmgui.scene.controls import Control, Row, Section
from svmgui.session.session import Session
from svmgui.widgets.basics import Throttle, column, plain_label
from svmgui.widgets.displays import FormulaView, NoteView, ReadoutView, TableView
from svmgui.widgets.guard import guarded
from svmgui.widgets.inputs import ButtonView, ChoiceView, ControlView, SliderView, ToggleView
from svmgui.widgets.theme import Appearance


@guarded
class Form(QWidget):
    resized = Signal()
    """It now wants another size."""

    def __init__(
        self, session: Session, appearance: Appearance, terse: bool = False, spacing: int = 7
    ) -> None:
        super().__init__()
        self._context = session, appearance, terse
        self._views: dict[tuple[type, str], ControlView[Any]] = {}
        self._columns = 1
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(spacing)

    def present(self, controls: Iterable[Control], columns: int = 1) -> None:
        wanted: dict[tuple[type, str], Control] = {
            (type(control), control.key): control for control in controls
        }
        if list(wanted) != list(self._views) or columns != self._columns:
            self._arrange(wanted, columns)
        for key, control in wanted.items():
            self._views[key].present(control)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.resized.emit()
        return super().event(event)

    def _arrange(self, wanted: dict[tuple[type, str], Control], columns: int) -> None:
        for key, view in self._views.items():
            self._grid.removeWidget(view)
            if key not in wanted:
                view.hide()
                view.setObjectName("")
                view.deleteLater()
        self._columns = columns
        self._views = {
            key: self._views.get(key) or _VIEWS[key[0]](control, *self._context)
            for key, control in wanted.items()
        }
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, 0)
        for index, view in enumerate(self._views.values()):
            self._grid.addWidget(view, *divmod(index, columns))
            view.show()  # Now, and not on a later turn of the event loop, so that size hints include it.
            self._grid.setColumnStretch(index % columns, 2 if isinstance(view, SliderView) else 1)


class RowView(ControlView[Row]):
    def build(self) -> None:
        self._form = Form(self.session, self.appearance, self.terse, spacing=4)
        column(self._form, parent=self)

    def refresh(self) -> None:
        self._form.present(self.control.controls, self.control.columns)


class SectionView(ControlView[Section]):
    def build(self) -> None:
        self._form = Form(self.session, self.appearance, self.terse)
        self._default = self.control.folded
        self._open = not self._default
        if self.control.folded is None:
            self.heading: Any = plain_label(role="heading")
            self.heading.setIndent(0)
        else:
            self.heading = QPushButton()
            self.heading.setProperty("role", "heading")
            self.heading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.heading.clicked.connect(self._fold)
        column(self.heading, self._form, parent=self)

    def refresh(self) -> None:
        if self.control.folded != self._default:
            self._default, self._open = self.control.folded, not self.control.folded
        arrow = "" if self.control.folded is None else "  ▾" if self._open else "  ▸"
        self.heading.setText(self.control.label + arrow)
        if self._open:
            self._form.present(self.control.controls)
        self._form.setVisible(self._open)

    def _fold(self) -> None:
        self._open = not self._open
        self.refresh()


_VIEWS: dict[type, type[ControlView[Any]]] = {
    kinds.Slider: SliderView,
    kinds.Choice: ChoiceView,
    kinds.Toggle: ToggleView,
    kinds.Button: ButtonView,
    kinds.Readout: ReadoutView,
    kinds.Note: NoteView,
    kinds.Formula: FormulaView,
    kinds.Table: TableView,
    Row: RowView,
    Section: SectionView,
}


def only(controls: Iterable[Control], keys: frozenset[str] | None) -> Iterator[Control]:
    """The controls with these keys, each with all that it holds, and the groups around them."""
    for control in controls:
        if keys is None or control.key in keys:
            yield control
        elif isinstance(control, Row | Section) and (inner := list(only(control.controls, keys))):
            opened = {"key": f"only-{control.key}", "folded": None} if isinstance(control, Section) else {}
            yield replace(control, controls=inner, **opened)  # type: ignore[arg-type]


@guarded
class Panel(QScrollArea):
    """A column of controls that follows the session while it is visible."""

    def __init__(
        self, session: Session, appearance: Appearance, describers: Sequence[Callable[[], Iterable[Control]]]
    ) -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self._describers = describers
        self._form = Form(session, appearance)
        self._throttle = Throttle(self, self._refresh)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        column(self._form, None, parent=content).setContentsMargins(12, 2, 12, 8)
        self.setWidget(content)
        for signal in (session.changed, session.pipeline.shown, appearance.changed):
            signal.connect(self._throttle.request)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            controls = (control for describe in self._describers for control in describe())
            self._form.present(only(controls, self._session.only_controls))
