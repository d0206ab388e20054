"""The File menu's ways out: pictures, points and code. All the work is done in the background."""

import time
from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject, QSettings
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence
from PySide6.QtWidgets import QWidget

from svmgui.analysis.fit import Fit
from svmgui.analysis.results import result_columns
from svmgui.app.commands import Commands
from svmgui.explain.snapshot import Photographer
from svmgui.export.choices import FORMATS, Choices, Part
from svmgui.export.files import encoded_png
from svmgui.export.job import exporting
from svmgui.export.pictures import figure_of
from svmgui.formats.atomic import write_atomically
from svmgui.formats.code import TARGETS, generate, too_large_to_paste
from svmgui.formats.code_model import Code
from svmgui.formats.errors import FormatError
from svmgui.formats.saved_points import points_as_csv, points_as_libsvm
from svmgui.paint.figure import render
from svmgui.panels.export_dialog import ExportDialog
from svmgui.scene.controls import Button, Notice
from svmgui.scene.scene import Scene
from svmgui.session.pipeline import Activity
from svmgui.session.session import Session
from svmgui.session.worker import Worker
from svmgui.widgets.file_chooser import choose_file_to_write

Task = Callable[[Photographer, Scene], Iterator[Any]]
"""Yields None where it may be abandoned, floats as progress, and one result."""

_POLL_SECONDS = 0.05
_STILLS = [suffix for suffix in FORMATS if suffix != ".gif"]


class Exporter(QObject):
    def __init__(self, window: QWidget, commands: Commands, session: Session, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._session, self._settings = window, session, settings
        self._writer, self._copier = Worker(self), Worker(self)
        self.dialog: ExportDialog | None = None
        add = partial(commands.add, enabled=lambda: len(session.scene.data) > 0)
        commands.separate("File")
        commands.add(
            "File",
            "export",
            "Export…",
            self.show_dialog,
            "Ctrl+E",
            icon="export-variant",
            help="Save the picture as PNG, SVG, PDF or GIF.",
        )
        commands.add("File", "copy-picture", "Copy the picture", self._copy, QKeySequence.StandardKey.Copy)
        for name, target in TARGETS.items():
            add("File/Copy as code", f"code-{name}", target.title, partial(self._copy_code, name))
        for name, title, suffix, task in (
            ("csv", "As CSV…", ".csv", _csv),
            ("results", "As CSV, with prediction, f, α and ξ…", ".csv", _csv_with_results),
            ("libsvm", "In LIBSVM's format…", ".libsvm", _libsvm),
        ):
            add("File/Save points", f"save-{name}", title, partial(self._save_points, suffix, task))

    def show_dialog(self, part: Part | None = None) -> None:
        if self.dialog is None:
            self.dialog = dialog = ExportDialog(self._window, self._session)
            dialog.save_requested.connect(partial(self._save_picture, dialog))
            dialog.copy_requested.connect(self._copy)
            dialog.cancel_requested.connect(partial(self._cancel, self._writer))
        if part:
            self.dialog.part.setCurrentIndex(self.dialog.part.findData(part))
        self.dialog.show()
        self.dialog.raise_()
        self.dialog.activateWindow()

    def write_picture(self, path: Path, choices: Choices, after: Callable[[], None] = lambda: None) -> None:
        self._write(path, partial(exporting, choices=choices), after)

    def _save_picture(self, dialog: ExportDialog) -> None:
        choices = dialog.choices()
        others = _STILLS if choices.suffix in _STILLS else ()
        if path := self._choose(dialog, "Export", "", choices.suffix, others):
            self.write_picture(path, replace(choices, suffix=path.suffix.lower()), dialog.accept)

    def _save_points(self, suffix: str, task: Task) -> None:
        if path := self._choose(self._window, "Save points", "-points", suffix, (".txt",)):
            self._write(path, task, lambda: None)

    def _choose(
        self, parent: QWidget, title: str, ending: str, suffix: str, others: Collection[str] = ()
    ) -> Path | None:
        if self._writer.busy:
            self._say(self._cancellable("Another file is still being saved.", self._writer))
            return None
        stem = Path(self._session.scene.data.source).stem or "svm"
        suggestion = Path(str(self._settings.value("export-folder", ""))) / f"{stem}{ending}{suffix}"
        path = choose_file_to_write(parent, title, suggestion, others)
        if path:
            self._settings.setValue("export-folder", str(path.parent))
        return path

    def _write(self, path: Path, task: Task, after: Callable[[], None]) -> None:
        def writing(photographer: Photographer, scene: Scene) -> Iterator[Any]:
            for step in task(photographer, scene):
                if isinstance(step, bytes):
                    yield None
                    write_atomically(path, step)
                yield step

        def done(content: bytes) -> None:
            self._say(Notice(f"Saved “{path.name}”."))
            after()

        self._start(self._writer, f"Saving “{path.name}”…", writing, done)

    def _copy(self) -> None:
        choices = replace(self.dialog.choices(), suffix=".png") if self.dialog else Choices()
        self._start(self._copier, "Copying the picture…", partial(_image, choices), self._picture_ready)

    def _picture_ready(self, picture: tuple[QImage, bytes]) -> None:
        content = QMimeData()
        content.setImageData(picture[0])
        content.setData("image/png", picture[1])  # Or Qt would encode it on this thread at each paste.
        QGuiApplication.clipboard().setMimeData(content)
        self._say(Notice("Copied the picture."))

    def _copy_code(self, name: str) -> None:
        target, data_file = TARGETS[name], None
        if too_large_to_paste(self._session.scene):
            title = "Too many points to paste: save them for the code to read"
            if not (data_file := self._choose(self._window, title, "-for-code", target.data_suffix)):
                return

        def done(code: Code) -> None:
            QGuiApplication.clipboard().setText(code.text)
            self._say(Notice(" ".join([f"Copied the {target.title}.", *code.notes])))

        self._start(self._copier, f"Writing the {target.title}…", partial(_code, name, data_file), done)

    def _start(self, worker: Worker, doing: str, task: Task, done: Callable[[Any], None]) -> None:
        """Works from the scene as it is now, and finishes whatever the window has not."""
        pipeline, scene = self._session.pipeline, self._session.scene
        photographer = Photographer(pipeline.finished_work)

        def job() -> Iterator[Any]:
            while pipeline.activity is Activity.COMPILING:
                time.sleep(_POLL_SECONDS)
                yield None
            yield from task(photographer, scene)

        def deliver(result: Any) -> None:
            if not isinstance(result, float):
                self._show_progress(worker, "", None)
                done(result)
            else:
                self._show_progress(worker, doing, result)

        def fail(error: Exception) -> None:
            self._show_progress(worker, "", None)
            if not isinstance(error, FormatError):
                self._session.announce(None)
                raise error
            self._say(Notice(str(error), serious=True))

        worker.cancel()
        worker.submit(job, deliver, fail)
        self._say(self._cancellable(doing, worker))
        self._show_progress(worker, doing, 0.0)

    def _cancellable(self, text: str, worker: Worker) -> Notice:
        return Notice(text, (Button("cancel-export", "Cancel", command=partial(self._cancel, worker)),))

    def _cancel(self, worker: Worker) -> None:
        worker.cancel()
        self._show_progress(worker, "", None)
        self._session.announce(None)

    def _show_progress(self, worker: Worker, text: str, share: float | None) -> None:
        if self.dialog and worker is self._writer:
            self.dialog.report(text, share)

    def _say(self, notice: Notice) -> None:
        """In the dialog too, which may be covering the canvas."""
        self._session.announce(notice)
        if self.dialog:
            self.dialog.status.setText(notice.text)


def _image(choices: Choices, photographer: Photographer, scene: Scene) -> Iterator[Any]:
    choices.size.check(choices.suffix)
    image = render(figure_of((yield from photographer.taking(scene)), choices))
    yield image, encoded_png(image, choices.size.dpi)


def _fitting(photographer: Photographer, scene: Scene) -> Generator[None, None, Fit]:
    snapshot = yield from photographer.taking(replace(scene, explain="", layers=frozenset()))
    assert snapshot.fit is not None
    return snapshot.fit


def _code(target: str, data_file: Path | None, photographer: Photographer, scene: Scene) -> Iterator[Any]:
    fit = yield from _fitting(photographer, scene)
    yield generate(scene, fit.model, target, data_file)


def _csv(photographer: Photographer, scene: Scene) -> Iterator[bytes]:
    yield points_as_csv(scene, {})


def _csv_with_results(photographer: Photographer, scene: Scene) -> Iterator[bytes | None]:
    fit = yield from _fitting(photographer, scene)
    if not fit.solved:
        raise FormatError("There is no model, so there are no predictions to save.")
    yield points_as_csv(scene, result_columns(fit))


def _libsvm(photographer: Photographer, scene: Scene) -> Iterator[bytes]:
    yield points_as_libsvm(scene)
