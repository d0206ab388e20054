"""Chooses the class that the pen draws."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from svmgui.figure.layout import shortened
from svmgui.scene.points import class_names
from svmgui.session.session import Session
from svmgui.svm.settings import MAX_CLASSES
from svmgui.widgets.basics import plain_button_text, plain_tooltip, row
from svmgui.widgets.inputs import DropDown
from svmgui.widgets.theme import Appearance, marker_icon

_MOST_BUTTONS = 5
_LETTERS_IN_ALL = 30


class ClassPicker(QWidget):
    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__()
        self._session, self._appearance = session, appearance
        self._built_for: object = None
        self._group = QButtonGroup(self)
        self._list = DropDown()
        self._list.setAccessibleName("Class to draw")
        self._list.setMinimumContentsLength(9)
        self._new = QToolButton()
        self._new.setText("+")
        self._new.setToolTip("Draw a new class")
        self._new.setAccessibleName("New class")
        for code in range(_MOST_BUTTONS):
            button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setCheckable(True)
            self._group.addButton(button, code)
        row(*self._group.buttons(), self._list, self._new, parent=self, spacing=2)
        self._group.idClicked.connect(self._choose)
        self._list.activated.connect(self._choose)
        self._new.clicked.connect(lambda: self._choose(self._list.count()))
        session.changed.connect(self._refresh)
        appearance.changed.connect(self._refresh)
        self._refresh()

    def _choose(self, code: int) -> None:
        self._session.choose(label=code)

    def _refresh(self) -> None:
        scene, label, style = self._session.scene, self._session.pen.label, self._appearance.style
        names = class_names(scene.data.classes, max(2, label + 1)) if scene.kind == "classification" else ()
        if (names, label, style, self._appearance.zoom) == self._built_for:
            return
        self._built_for = names, label, style, self._appearance.zoom
        icons = [marker_icon(style.class_marker(code)) for code in range(len(names))]
        few, side = len(names) <= _MOST_BUTTONS, self._appearance.size(16)
        letters = _LETTERS_IN_ALL // (len(names) if sum(map(len, names)) > _LETTERS_IN_ALL else 1)
        self._list.clear()
        for code, name in enumerate(names):
            self._list.addItem(icons[code], shortened(name))
        self._list.setCurrentIndex(label)
        self._list.setVisible(not few)
        self._new.setVisible(0 < len(names) < MAX_CLASSES)
        for code, button in enumerate(self._group.buttons()):
            button.setVisible(few and code < len(names))
            if code < len(names):
                button.setIcon(icons[code])
                button.setIconSize(QSize(side, side))
                button.setText(plain_button_text(shortened(names[code], letters)))
                button.setToolTip(plain_tooltip(f"Draw class {names[code]} ({code + 1})"))
                button.setAccessibleName(f"Class {names[code]}")
                button.setChecked(code == label)
