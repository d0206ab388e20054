"""The widgets for controls that only show something."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from svmgui.scene.controls import Formula, Note, Readout, Table
from svmgui.widgets.basics import plain_label, row
from svmgui.widgets.formula import FormulaLabel
from svmgui.widgets.inputs import ControlView

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_VISIBLE_ROWS = 6
_MEASURED_COLUMNS = 40
_WIDEST_COLUMN = 130


class ReadoutView(ControlView[Readout]):
    def build(self) -> None:
        named = bool(self.control.label)
        self._name = plain_label(role="name")
        self.value = plain_label(role="value", wrap=not named)
        across = Qt.AlignmentFlag.AlignRight if named else Qt.AlignmentFlag.AlignHCenter
        self.value.setAlignment(across | Qt.AlignmentFlag.AlignVCenter)
        self.value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.value.setMinimumWidth(30)
        if named and self.terse:
            row(None, self._name, self.value, None, parent=self)
        else:
            row(self._name, parent=self).addWidget(self.value, 1)
        self._name.setVisible(named)

    def refresh(self) -> None:
        self._name.setText(self.control.label)
        self.value.setText(self.control.text)


class NoteView(ControlView[Note]):
    def build(self) -> None:
        self._text = plain_label(role="quiet" if self.control.quiet else "", wrap=True)
        self._text.setMinimumWidth(30)
        row(self._text, parent=self)

    def refresh(self) -> None:
        self._text.setText(self.control.label)


class FormulaView(ControlView[Formula]):
    def build(self) -> None:
        self._formula = FormulaLabel(self.appearance)
        row(self._formula, parent=self)

    def refresh(self) -> None:
        self._formula.set_latex(self.control.label)


class _Cells(QAbstractTableModel):
    table = Table("", "", (), ())

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.header)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.table.rows[index.row()][index.column()] if role == Qt.ItemDataRole.DisplayRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.table.header[section] if wanted else None


class TableView(ControlView[Table]):
    def build(self) -> None:
        self._cells = _Cells(self)
        self._grid = QTableView(wordWrap=False)
        self._grid.setTabKeyNavigation(False)
        self._grid.setModel(self._cells)
        self._grid.verticalHeader().hide()
        self._grid.horizontalHeader().setResizeContentsPrecision(_VISIBLE_ROWS)
        self._grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self._grid.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._grid.horizontalHeader().setStretchLastSection(True)
        self._grid.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        row(self._grid, parent=self)

    def refresh(self) -> None:
        if self.control == self._cells.table:
            return
        self._cells.beginResetModel()
        self._cells.table = self.control
        self._cells.endResetModel()
        self._grid.scrollTo(self._cells.index(0, 0))
        height = self.appearance.size(21)
        self._grid.setAccessibleName(self.control.label)
        self._grid.verticalHeader().setDefaultSectionSize(height)
        self._grid.setFixedHeight(height * (min(len(self.control.rows), _VISIBLE_ROWS) + 2))
        if len(self.control.header) <= _MEASURED_COLUMNS:
            self._grid.resizeColumnsToContents()
            for index in range(len(self.control.header) - 1):
                self._grid.setColumnWidth(
                    index, min(self._grid.columnWidth(index), self.appearance.size(_WIDEST_COLUMN))
                )
