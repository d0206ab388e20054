"""The export dialog: choices beside a preview that follows the scene. It leaves the window usable."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QHideEvent, QImage, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from svmgui.explain.snapshot import Photographer, Snapshot
from svmgui.export.animation import draw_shot, shots
from svmgui.export.choices import ANIMATION, FORMATS, LARGEST_SIDE, PRESETS, SMALLEST_SIDE, Choices, Size
from svmgui.export.pictures import figure_of
from svmgui.figure.style import Style
from svmgui.formats.errors import FormatError
from svmgui.paint.figure import render
from svmgui.scene.sweep import sweepable
from svmgui.session.session import Session
from svmgui.session.worker import Worker
from svmgui.widgets.basics import Throttle, column, plain_label, row
from svmgui.widgets.guard import guarded
from svmgui.widgets.preview import Preview

_FIRST_SIZE = QSize(1040, 520)
_PREVIEW_MS = 120
_CUSTOM = "Custom"
_PARTS = (("both", "Canvas and Explain view"), ("canvas", "Canvas"), ("explain", "Explain view"))


@guarded
class ExportDialog(QDialog):
    save_requested = Signal()
    copy_requested = Signal()
    cancel_requested = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session, self._worker = session, Worker(self)
        self._throttle = Throttle(self, self._refresh, _PREVIEW_MS)
        self._saving = False
        self.setWindowTitle("Export")
        self._build_inputs()
        self._lay_out()
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.95))
        self._apply_preset()
        for box in (self.part, self.format, self.animation, self.preset):
            box.currentIndexChanged.connect(self._throttle.request)
        for tick in self.ticks.values():
            tick.toggled.connect(self._throttle.request)
        for side in self.sides:
            side.valueChanged.connect(self._size_typed)
        self.preset.currentIndexChanged.connect(self._apply_preset)
        self.format.currentIndexChanged.connect(self._apply_preset)
        for signal in (self.title.textChanged, self.preview.resized, session.pipeline.shown):
            signal.connect(self._throttle.request)
        self.save.clicked.connect(self.save_requested)
        self.copy.clicked.connect(self.copy_requested)
        self.cancel.clicked.connect(lambda: self.cancel_requested.emit() if self._saving else self.reject())

    def choices(self) -> Choices:
        on = {name: tick.isChecked() and tick.isEnabled() for name, tick in self.ticks.items()}
        size = PRESETS.get(self.preset.currentText(), ANIMATION)
        return Choices(
            self.format.currentData(),
            replace(size, width=self.sides[0].value(), height=self.sides[1].value()),
            self.part.currentData() if self._session.scene.explain else "canvas",
            self.title.text().strip(),
            on["caption"],
            on["legend"],
            Style(on["dark"], on["greyscale"], transparent=on["transparent"]),
            self.animation.currentData() or "",
        )

    def report(self, text: str, share: float | None = None) -> None:
        """With a share, a file is being made; 0 is for work of unknown length."""
        self._saving = share is not None
        self.status.setText(text)
        self.progress.setVisible(self._saving)
        self.progress.setMaximum(100 if share else 0)
        self.progress.setValue(round(100 * (share or 0)))
        self.save.setEnabled(not self._saving)
        self.cancel.setText("Cancel" if self._saving else "Close")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._saving:
            self.report("")
        self._throttle.request()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel()
        self.preview.present("")

    def _build_inputs(self) -> None:
        self.preview = Preview()
        self.part, self.format, self.animation = _listing(_PARTS), _listing(FORMATS.items()), QComboBox()
        self.animation.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.preset = _listing((name, name) for name in (*PRESETS, _CUSTOM))
        self.sides = [QSpinBox(minimum=SMALLEST_SIDE, maximum=LARGEST_SIDE) for _ in range(2)]
        for side, name in zip(self.sides, ("Width", "Height"), strict=True):
            side.setAccessibleName(name)
        self.title = QLineEdit(placeholderText="None", maxLength=300)
        self.ticks = {
            "legend": QCheckBox("&Legend"),
            "caption": QCheckBox("Parameters as a c&aption"),
            "transparent": QCheckBox("Transparent &background"),
            "greyscale": QCheckBox("&Greyscale, for print"),
            "dark": QCheckBox("&Dark"),
        }
        self.ticks["legend"].setChecked(True)
        self.status, self.progress = plain_label(wrap=True), QProgressBar(textVisible=False)
        self.copy, self.save = QPushButton("&Copy"), QPushButton("&Save…", default=True)
        self.cancel = QPushButton()
        self.copy.setToolTip("Copy the picture to the clipboard.")
        for button in (self.copy, self.save, self.cancel):
            button.setMinimumWidth(84)

    def _lay_out(self) -> None:
        side = QWidget()
        side.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._form = form = QFormLayout(side, verticalSpacing=9)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("&Picture", self.part)
        form.addRow("&Format", self.format)
        form.addRow("A&nimate", self.animation)
        form.addRow("Si&ze", self.preset)
        form.addRow("Pixels", row(self.sides[0], plain_label("×"), self.sides[1], None))
        form.addRow("&Title", self.title)
        for tick in self.ticks.values():
            form.addRow("", tick)
        above, below = row(spacing=16), row(spacing=8)
        above.addWidget(self.preview, 1)
        above.addWidget(side)
        below.addWidget(self.status, 1)
        for widget in (self.progress, self.copy, self.save, self.cancel):
            below.addWidget(widget)
        self.progress.setFixedWidth(200)
        layout = column(parent=self, spacing=12, margin=14)
        layout.addLayout(above, 1)
        layout.addLayout(below)

    def _apply_preset(self) -> None:
        """A GIF has half the pixels each way, which keeps its file small."""
        size: Size | None = PRESETS.get(self.preset.currentText())
        if size:
            divisor = 2 if self.format.currentData() == ".gif" else 1
            for side, pixels in zip(self.sides, (size.width, size.height), strict=True):
                with QSignalBlocker(side):
                    side.setValue(pixels // divisor)

    def _size_typed(self) -> None:
        self.preset.setCurrentText(_CUSTOM)
        self._throttle.request()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        snapshot, animated = self._session.snapshot, self.format.currentData() == ".gif"
        self._form.setRowVisible(self.part, snapshot.view is not None)
        self._form.setRowVisible(self.animation, animated)
        self.ticks["transparent"].setEnabled(not animated)
        room = self.preview.size() * self.preview.devicePixelRatio()
        if animated:
            snapshot = self._session.pipeline.finished_work
            self._list_animations(snapshot)
        job = partial(_previewing, snapshot, self.choices(), room)
        self._worker.submit(job, self.preview.present, self._cannot_preview)

    def _list_animations(self, snapshot: Snapshot) -> None:
        entries = [("", "The Explain view")] if snapshot.view and snapshot.view.animated else []
        entries += [(p.name, f"A sweep of {p.symbol}") for p in sweepable(snapshot.scene)]
        box = self.animation
        if entries != [(box.itemData(k), box.itemText(k)) for k in range(box.count())]:
            with QSignalBlocker(box):
                chosen = box.currentData()
                box.clear()
                for value, text in entries:
                    box.addItem(text, value)
                box.setCurrentIndex(max(0, box.findData(chosen)))

    def _cannot_preview(self, error: Exception) -> None:
        if not isinstance(error, FormatError):
            raise error
        self.preview.present(str(error))


def _listing(entries: Iterable[tuple[str, str]]) -> QComboBox:
    box = QComboBox()
    for value, text in entries:
        box.addItem(text, value)
    return box


def _previewing(snapshot: Snapshot, choices: Choices, room: QSize) -> Iterator[QImage | str | None]:
    """A still shows what the window has so far; an animation shows its middle frame."""
    size = choices.size
    zoom = size.zoom * min(room.width() / size.width, room.height() / size.height)
    choices.size.check(choices.suffix)
    if not (snapshot.current_fit and snapshot.current_fit.finished):
        yield "The model is not finished. An export will finish it first."
    elif choices.suffix == ".gif":
        photographer = Photographer(snapshot)
        frames = shots((yield from photographer.taking(snapshot.scene)), choices)
        middle = frames[len(frames) // 2]
        taken = yield from photographer.taking(middle.scene)
        yield render(draw_shot(taken, replace(middle.page, zoom=zoom), choices))
    elif choices.part != "canvas" and snapshot.can_study and snapshot.subject is None:
        yield "Working…"
    else:
        yield render(figure_of(snapshot, choices, zoom))
