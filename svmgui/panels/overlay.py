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

_CONTROL_WIDTH = 136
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
        describers: Sequence[Callable[[], Iterable[Control]]],
    ) -> None:
        """`describers` give every control that a lesson might name."""
        super().__init__()
        self._describers = describers
        self._session, self._appearance = session, appearance
        self.setProperty("role", "bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._picker = class_picker
        self._form = Form(session, appearance, terse=True, spacing=14)
        self._buttons = QWidget()
        buttons = row(parent=self._buttons, spacing=0)
        for action in actions:
            button = QToolButton()
            button.setDefaultAction(action)
            buttons.addWidget(button)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(8, 4, 8, 4)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(2)
        self._grid.addWidget(self._picker, 1, 0)
        self._grid.addWidget(self._buttons, 1, 2)
        self._grid.setColumnStretch(1, 1)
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
            controls = list(
                leaves(only((each for describe in self._describers for each in describe()), keys))
            )
        for button in self._buttons.findChildren(QToolButton):
            button.setIconSize(QSize(size(17), size(17)))
        self._form.present(controls, columns=min(max(1, len(controls)), _MOST_COLUMNS))
        room = self.width() - self._picker.sizeHint().width() - self._buttons.sizeHint().width()
        inline = room >= sum(map(self._make_room, controls)) + size(_GAP) * len(controls)
        if inline != self._inline:
            self._inline = inline
            self._grid.removeWidget(self._form)
            self._grid.addWidget(self._form, *((1, 1, 1, 1) if inline else (0, 0, 1, 3)))

    def _make_room(self, control: Control) -> int:
        """The width that a control needs. Sliders and lists can shrink, but words are never cut."""
        view = self._form.findChild(QWidget, control.key)
        if (
            view is None
            or isinstance(control, Slider)
            or (isinstance(control, Choice) and not control.buttons)
        ):
            return self._appearance.size(_CONTROL_WIDTH)
        view.setMinimumWidth(view.sizeHint().width())
        return view.minimumWidth()
