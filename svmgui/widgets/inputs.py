"""The widgets for controls that change something."""

import math
import re
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from svmgui.scene.controls import Button, Choice, Control, Setter, Slider, Toggle
from svmgui.session.session import Session
from svmgui.widgets.basics import column, plain_button_text, plain_label, plain_tooltip, row
from svmgui.widgets.guard import guarded
from svmgui.widgets.theme import Appearance, icon

Kind = TypeVar("Kind", bound=Control)

_LONGEST_INLINE_LABEL = 8
_ENTRY_LETTERS = 7
_WIDEST_LIST = 640


class ControlView(QWidget, Generic[Kind]):
    """Built once for a control's key, and then shown each new state of that control."""

    def __init__(self, control: Kind, session: Session, appearance: Appearance, terse: bool) -> None:
        super().__init__()
        self.control = control
        self.session = session
        self.appearance = appearance
        self.terse = terse
        """Help appears as tooltips only."""
        self.setObjectName(control.key)
        self.build()

    def present(self, control: Kind) -> None:
        self.control, self._columns = control, self.session.scene.data.names
        self.setToolTip(plain_tooltip(control.help))
        self.refresh()

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def submit(self, setter: Setter, value: Any, gesture: object = None) -> None:
        if self._columns != self.session.scene.data.names:
            return  # It still offers the columns of the table that was open a moment ago.
        if self.control.immediate:
            setter(self.session.scene, value)
            return
        label = f"Change {self.control.label or self.control.key}" if self.control.undoable else ""
        self.session.apply(lambda scene: setter(scene, value), label, gesture)


@guarded
class _Track(QSlider):
    """Jumps to a click, and leaves the wheel to the panel around it."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.gesture: object = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.gesture is not None:
            handle = round(0.65 * self.minimumSizeHint().height())
            along = round(event.position().x()) - handle // 2
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - handle))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.gesture = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event) if self.hasFocus() else event.ignore()


class SliderView(ControlView[Slider]):
    def build(self) -> None:
        self._label = plain_label(role="symbol")
        self.track = _Track()
        self.entry = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        self._help = plain_label(role="quiet", wrap=True)
        layout = column(parent=self, spacing=1)
        if (self.control.stacked or len(self.control.label) > _LONGEST_INLINE_LABEL) and not self.terse:
            self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            layout.addWidget(self._label)
            layout.addLayout(row(self.track, self.entry))
        else:
            layout.addLayout(row(self._label, self.track, self.entry))
        layout.addWidget(self._help)
        self.track.valueChanged.connect(self._slid)
        self.entry.editingFinished.connect(self._typed)

    def refresh(self) -> None:
        control = self.control
        self._label.setText(control.label)
        if not self.terse:  # A set minimum lines the tracks up, but lets a crowded row cut the label.
            self._label.setMinimumWidth(self.appearance.size(12 if len(control.label) < 3 else 48))
        self.track.setAccessibleName(control.label)
        self.entry.setAccessibleName(f"{control.label}, typed")
        self.entry.setFixedWidth(self.appearance.size(66))
        with QSignalBlocker(self.track):
            self.track.setMaximum(control.range.steps)
            self.track.setPageStep(max(1, control.range.steps // 10))
            if self.track.gesture is None:
                self.track.setValue(round(control.range.share_of(control.value) * control.range.steps))
        if not self.entry.isModified():
            self.entry.setText(
                str(round(control.value)) if control.range.integer else entry_text(control.value)
            )
            self.entry.setCursorPosition(0)
        words = "" if self.terse else "  ·  ".join(filter(None, (control.aside, control.help)))
        self._help.setText(words)
        self._help.setVisible(bool(words))

    def _slid(self, notch: int) -> None:
        span = self.control.range
        self.submit(self.control.set, span.value_at(notch / span.steps), self.track.gesture)

    def _typed(self) -> None:
        if not self.entry.isModified():
            return
        self.entry.setModified(False)
        value = typed_number(self.entry.text())
        if value is not None:
            self.submit(self.control.set, self.control.range.admit(value))
        if self.entry.hasFocus():  # Letters are shortcuts again, and Tab goes on from here.
            self.track.setFocus()
        self.refresh()


def entry_text(value: float) -> str:
    """As many figures as the box has room for, up to four, in a form that can be typed."""
    texts = [re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.{digits}g}") for digits in (4, 3, 2)]
    return next((text for text in texts if len(text) <= _ENTRY_LETTERS), texts[-1])


def typed_number(text: str) -> float | None:
    """Takes a decimal comma too, except where it could as well separate thousands."""
    text = text.strip().replace("−", "-").replace(" ", "")
    whole, _, rest = text.partition(",")
    grouped = "." in text or "," in rest or (len(rest) == 3 and whole.strip("-0") != "")
    try:
        value = float(text.replace(",", "" if grouped else "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


@guarded
class DropDown(QComboBox):
    """As narrow as its place, and deaf to a wheel that is scrolling the panel."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setMaxVisibleItems(24)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def showPopup(self) -> None:
        """The open list is as wide as its names."""
        widest = max(
            (self.fontMetrics().horizontalAdvance(self.itemText(i)) for i in range(self.count())), default=0
        )
        self.view().setMinimumWidth(min(widest + 3 * self.iconSize().width(), _WIDEST_LIST))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long name off in the middle of a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width() - 2
        room -= 0 if option.currentIcon.isNull() else self.iconSize().width() + 4
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideMiddle, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class ChoiceView(ControlView[Choice]):
    def build(self) -> None:
        self._titles: list[str] = []
        self._label = plain_label(role="name")
        self._help = plain_label(role="quiet", wrap=True)
        self._row = row(self._label, spacing=3)
        layout = column(parent=self, spacing=3)
        layout.addLayout(self._row)
        layout.addWidget(self._help)
        if self.control.buttons:
            self.buttons = QButtonGroup(self)
            self.buttons.idClicked.connect(self._chosen)
        else:
            self.list = DropDown()
            self._row.addWidget(self.list, 1)
            self.list.activated.connect(self._chosen)

    def refresh(self) -> None:
        control = self.control
        self._label.setText(control.label)
        self._label.setVisible(not control.buttons and not self.terse)
        self._label.setMinimumWidth(self.appearance.size(14 if len(control.label) < 2 else 44))
        self._help.setText(control.help)
        self._help.setVisible(bool(control.help) and not self.terse)
        titles = [title for _, title in control.options]
        index = next((i for i, (value, _) in enumerate(control.options) if value == control.value), -1)
        if titles != self._titles:
            self._titles = titles
            self._fill()
        if not control.buttons:
            self.list.setAccessibleName(control.label or control.key)
            if not self.list.view().isVisible():
                self.list.setCurrentIndex(index)
        elif index >= 0:
            self.buttons.button(index).setChecked(True)

    def _fill(self) -> None:
        if not self.control.buttons:
            self.list.clear()
            self.list.addItems(self._titles)
            return
        for old in self.buttons.buttons():
            self.buttons.removeButton(old)
            old.deleteLater()
        for index, title in enumerate(self._titles):
            button = QPushButton(plain_button_text(title))
            button.setCheckable(True)
            button.setAccessibleName(f"{self.control.label or self.control.key}: {title}")
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.buttons.addButton(button, index)
            self._row.addWidget(button)

    def _chosen(self, index: int) -> None:
        self.submit(self.control.set, self.control.options[index][0])


class ToggleView(ControlView[Toggle]):
    def build(self) -> None:
        self.box = QCheckBox()
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.setMinimumWidth(30)
        self.box.clicked.connect(lambda checked: self.submit(self.control.set, checked))
        row(self.box, parent=self)

    def refresh(self) -> None:
        self.box.setText(plain_button_text(self.control.label))
        self.box.setChecked(self.control.value)


@guarded
class ButtonView(ControlView[Button]):
    def build(self) -> None:
        self.button: QAbstractButton = QPushButton()
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(self._pressed)
        self._icon = ""
        row(self.button, parent=self)

    def refresh(self) -> None:
        control = self.control
        self.button.setEnabled(control.enabled)
        self.button.setAccessibleName(control.label)
        self.button.setText("" if control.icon else plain_button_text(control.label))
        if control.icon:
            self.setToolTip(plain_tooltip(control.label))
            self.button.setIconSize(QSize(self.appearance.size(17), self.appearance.size(17)))
            if control.icon != self._icon:
                self._icon = control.icon
                self.button.setIcon(icon(control.icon))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.control.icon and hasattr(self, "button"):
            self.button.setIcon(icon(self.control.icon))

    def _pressed(self) -> None:
        control = self.control
        if control.edit:
            self.session.apply(control.edit, control.label if control.undoable else "")
        if control.command:
            control.command()
