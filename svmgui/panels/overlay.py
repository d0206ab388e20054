"""The few controls that stay at hand on a projector."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QToolButton, QWidget

from svmgui.scene.controls import Choice, Control, Slider, leaves
from svmgui.scene.parameters import kernel_choice, parameter_slider, parameters_in_use
from svmgui.session.session import Session
from svmgui.widgets.basics import Throttle, row
from svmgui.widgets.form import Form, only
from svmgui.widgets.guard import guarded
from svmgui.widgets.theme import Appearance

_TRACK_WIDTH = 34
_ARROW_WIDTH = 34
_WIDEST_LIST = 220
_GAP = 14
_MOST_COLUMNS = 6


@guarded
class Overlay(QFrame):
    def __init__(
        self,
        session: Session,
        appearance: Appearance,
        class_picker: QWidget,
        actions: Sequence[QAction],
        describe: Callable[[], Iterable[Control]],
    ) -> None:
        """`describe` gives every control that a lesson might name."""
        super().__init__()
        self._describe = describe
        self._session, self._appearance = session, appearance
        self.setProperty("role", "bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._picker = class_picker
        self._kernel = Form(session, appearance, terse=True)
        self._form = Form(session, appearance, terse=True, spacing=_GAP)
        self._buttons = QWidget()
        buttons = row(parent=self._buttons, spacing=0)
        for action in actions:
            button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setDefaultAction(action)
            buttons.addWidget(button)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(8, 4, 8, 4)
        self._grid.setHorizontalSpacing(_GAP)
        self._grid.setVerticalSpacing(2)
        self._grid.addWidget(self._picker, 1, 0)
        self._grid.addWidget(self._kernel, 1, 1)
        self._grid.addWidget(self._buttons, 1, 3)
        self._grid.setColumnStretch(2, 1)
        self._inline: bool | None = None
        self._throttle = Throttle(self, self._refresh, 30)
        session.changed.connect(self._throttle.request)
        session.pipeline.shown.connect(self._throttle.request)
        appearance.changed.connect(self._throttle.request)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._throttle.request()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scene, size, keys = self._session.scene, self._appearance.size, self._session.only_controls
        controls: list[Control] = [kernel_choice(scene)]
        controls += [
            parameter_slider(scene, parameter.name) for parameter in parameters_in_use(scene.settings)
        ]
        if keys is not None:
            controls = list(leaves(only(self._describe(), keys)))
        for button in self._buttons.findChildren(QToolButton):
            button.setIconSize(QSize(size(17), size(17)))
        kernel = [control for control in controls if control.key == "kernel"]
        controls = [control for control in controls if control.key != "kernel"]
        self._kernel.present(kernel)
        self._kernel.setVisible(bool(kernel))
        room = self.width() - self._picker.sizeHint().width() - self._buttons.sizeHint().width() - 3 * _GAP
        room -= sum(self._make_room(self._kernel, control) for control in kernel)
        self._form.present(controls, columns=min(max(1, len(controls)), _MOST_COLUMNS))
        inline = room >= sum(self._make_room(self._form, control) + _GAP for control in controls)
        if inline != self._inline:
            self._inline = inline
            self._grid.removeWidget(self._form)
            self._grid.addWidget(self._form, *((1, 2, 1, 1) if inline else (0, 0, 1, 4)))

    def _make_room(self, form: Form, control: Control) -> int:
        """The width that a control needs. A slider's track can shrink, but words are never cut."""
        view, size = form.findChild(QWidget, control.key), self._appearance.size
        assert view is not None
        width = view.sizeHint().width()
        if isinstance(control, Slider):
            width = view.minimumSizeHint().width() + size(_TRACK_WIDTH)
        elif isinstance(control, Choice) and not control.buttons:
            title = next((title for value, title in control.options if value == control.value), "")
            width = min(view.fontMetrics().horizontalAdvance(title) + size(_ARROW_WIDTH), size(_WIDEST_LIST))
        view.setMinimumWidth(width)
        return width
