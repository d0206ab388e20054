"""The dialog in which a lesson is put together from scenes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from svmgui.formats.lesson_file import MOST_STEPS
from svmgui.formats.lesson_steps import MOST_CHARACTERS
from svmgui.formats.opening import Opened
from svmgui.scene.lesson import Step
from svmgui.scene.parameters import describe
from svmgui.session.draft import Draft
from svmgui.session.session import Session
from svmgui.session.step_controls import Describer, StepControls
from svmgui.widgets.basics import Throttle, column, plain_label, row

_KEY = Qt.ItemDataRole.UserRole


class LessonEditor(QDialog):
    """It can stay open while the window is used, which is where the scenes are made."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        draft: Draft,
        describe_controls: Describer,
        commands: Sequence[tuple[str, Callable[[], object]]],
    ) -> None:
        super().__init__(window)
        self._session, self._draft, self._available = session, draft, StepControls(self, describe_controls)
        self.buttons: dict[str, QPushButton] = {}
        self.title = QLineEdit(placeholderText="The lesson’s title", maxLength=MOST_CHARACTERS)
        self.steps = QListWidget()
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.question = QLineEdit(placeholderText="Asked first, with the model hidden")
        self.question.setMaxLength(MOST_CHARACTERS)
        self.caption = QPlainTextEdit(placeholderText="A sentence or two", tabChangesFocus=True)
        self.restricted = QCheckBox("Show only these controls")
        self.controls = QListWidget()
        self._details = QWidget()
        self._lay_out(commands)
        self.buttons["Save"].setShortcut(QKeySequence.StandardKey.Save)
        self.title.textEdited.connect(lambda text: draft.change(replace(draft.lesson, title=text), "title"))
        self.question.textEdited.connect(lambda text: self._change_step("question", text))
        self.caption.textChanged.connect(
            lambda: self._change_step("caption", self.caption.toPlainText()[:MOST_CHARACTERS])
        )
        self.restricted.clicked.connect(self._note_controls)
        self.controls.itemChanged.connect(self._note_controls)
        self.steps.currentRowChanged.connect(self._select)
        draft.changed.connect(self._refresh)
        self._throttle = Throttle(self, self._list_controls, 100)
        self._available.solved.connect(self._throttle.request)
        self.resize(680, 460)
        self._refresh()

    def _lay_out(self, commands: Sequence[tuple[str, Callable[[], object]]]) -> None:
        arranging: Sequence[tuple[str, Callable[[], object]]] = (
            ("Add the current scene", self.add_scene),
            ("Replace its scene", lambda: self._change_step("scene", self._session.scene, typed=False)),
            ("Move up", partial(self._move, -1)),
            ("Move down", partial(self._move, 1)),
            ("Show its scene", self._show_scene),
            ("Delete", lambda: self._splice(self._draft.index, 1)),
        )
        grid = QGridLayout()
        for index, (text, run) in enumerate(arranging):
            grid.addWidget(self._button(text, run), *divmod(index, 2))
        left = column(self.steps)
        left.addLayout(grid)
        details = column(parent=self._details)
        for name, field in (("Question (optional)", self.question), ("Caption", self.caption)):
            details.addWidget(plain_label(name, "name"))
            details.addWidget(field)
            field.setAccessibleName(name)
        details.addWidget(self.restricted)
        details.addWidget(self.controls, 1)
        self.caption.setMaximumHeight(90)
        for name, widget in (("Title", self.title), ("Steps", self.steps), ("Controls", self.controls)):
            widget.setAccessibleName(name)
        middle = row(spacing=12)
        middle.addLayout(left, 1)
        middle.addWidget(self._details, 1)
        layout = column(self.title, parent=self, spacing=10, margin=12)
        layout.addLayout(middle, 1)
        layout.addLayout(row(*(self._button(*each) for each in (("Undo", self._draft.undo), *commands))))

    def _button(self, text: str, run: Callable[[], object]) -> QPushButton:
        button = self.buttons[text] = QPushButton(text, autoDefault=False)
        button.clicked.connect(lambda: run())
        return button

    def add_scene(self) -> None:
        if len(self._draft.lesson.steps) < MOST_STEPS:
            keys = self._session.only_controls
            step = Step(self._session.scene, controls=None if keys is None else tuple(sorted(keys)))
            self._splice(self._draft.index + bool(self._draft.step), 0, step)
            self.caption.setFocus()

    def _splice(self, start: int, count: int, *steps: Step) -> None:
        self._draft.change(self._draft.lesson.with_steps(start, start + count, *steps), index=start)

    def _move(self, by: int) -> None:
        draft = self._draft
        first = min(draft.index, draft.index + by)
        swapped = reversed(draft.lesson.steps[first : first + 2])
        draft.change(draft.lesson.with_steps(first, first + 2, *swapped), index=draft.index + by)

    def _show_scene(self) -> None:
        if step := self._draft.step:
            self._session.load(Opened(step.scene), "Show a step")

    def _change_step(self, field: str, value: Any, typed: bool = True) -> None:
        draft = self._draft
        if draft.step:
            lesson = draft.lesson.with_steps(
                draft.index, draft.index + 1, replace(draft.step, **{field: value})
            )
            draft.change(lesson, (field, draft.index) if typed else None)

    def _note_controls(self) -> None:
        items = (self.controls.item(index) for index in range(self.controls.count()))
        keys = tuple(item.data(_KEY) for item in items if item.checkState() == Qt.CheckState.Checked)
        self._change_step("controls", keys if self.restricted.isChecked() else None)

    def _select(self, index: int) -> None:
        self._draft.index = max(index, 0)
        self._refresh()

    def _refresh(self) -> None:
        draft, steps, step = self._draft, self._draft.lesson.steps, self._draft.step
        self.setWindowTitle(
            f"{draft.document.path.name if draft.document.path else 'New lesson'}[*] – svmgui"
        )
        self.setWindowModified(draft.unsaved)
        with QSignalBlocker(self.steps), QSignalBlocker(self.caption):
            while self.steps.count() != len(steps):
                self.steps.addItem("") if self.steps.count() < len(steps) else self.steps.takeItem(0)
            for index, each in enumerate(steps):
                words = each.question or each.caption or describe(each.scene.settings)
                self.steps.item(index).setText(f"{index + 1}.  {' '.join(words.split())}")
            self.steps.setCurrentRow(draft.index)
            if self.caption.toPlainText() != (caption := step.caption if step else ""):
                self.caption.setPlainText(caption)
        for entry, text in ((self.title, draft.lesson.title), (self.question, step.question if step else "")):
            if entry.text() != text:
                entry.setText(text)
        self._details.setEnabled(step is not None)
        for text in ("Replace its scene", "Show its scene", "Delete", "Play", "Handout…"):
            self.buttons[text].setEnabled(step is not None)
        self.buttons["Move up"].setEnabled(draft.index > 0)
        self.buttons["Move down"].setEnabled(draft.index < len(steps) - 1)
        self.buttons["Undo"].setEnabled(draft.can_undo)
        self._list_controls()

    def _list_controls(self) -> None:
        """Those of the selected step's scene, and any others that the step already names."""
        if self.isHidden() and self.controls.count():
            return
        step = self._draft.step
        keys, titles = (step.controls, self._available.titles(step.scene)) if step else (None, {})
        titles |= {key: key for key in keys or () if key not in titles}
        self.restricted.setChecked(keys is not None)
        self.controls.setEnabled(keys is not None)
        with QSignalBlocker(self.controls):
            if [self.controls.item(index).data(_KEY) for index in range(self.controls.count())] != list(
                titles
            ):
                self.controls.clear()
                for key, title in titles.items():
                    QListWidgetItem(title, self.controls).setData(_KEY, key)
            for index, key in enumerate(titles):
                named = key in (keys or ())
                self.controls.item(index).setCheckState(
                    Qt.CheckState.Checked if named else Qt.CheckState.Unchecked
                )

    def present(self) -> None:
        self.show()
        self.activateWindow()
        self._refresh()
