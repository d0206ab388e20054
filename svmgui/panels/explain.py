"""The Explain dock: whichever view the scene has open."""

from dataclasses import replace
from time import perf_counter

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from svmgui.canvas.figure_view import FigureView
from svmgui.explain.catalogue import views
from svmgui.explain.snapshot import Snapshot
from svmgui.scene.controls import Button, Choice, Control, Formula, Note, Row
from svmgui.scene.lesson import VIEW_PREFIX
from svmgui.scene.scene import Scene
from svmgui.session.session import Session
from svmgui.widgets.basics import Throttle, column, row
from svmgui.widgets.form import Form, only
from svmgui.widgets.notice import NoticeCard
from svmgui.widgets.theme import Appearance

_FRAME_MS = 25
_DRAG_FRAME_MS = 80
"""While points move, the eye is on the canvas, which should have most of the time for drawing."""
_LONGEST_FRAME_SECONDS = 0.25
_CONTROLS_SHARE = 0.42


def open_view(scene: Scene, name: str) -> Scene:
    return replace(scene, explain=name)


class _Controls(QScrollArea):
    """As tall as its content, up to a share of the dock."""

    def __init__(self, form: Form) -> None:
        super().__init__(widgetResizable=True)
        self._form = form
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setWidget(form)
        form.resized.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        wanted = max(
            self._form.heightForWidth(self.viewport().width()), self._form.minimumSizeHint().height()
        )
        return QSize(0, min(wanted, round(_CONTROLS_SHARE * self.window().height())))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


class ExplainDock(QWidget):
    export_requested = Signal()

    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__()
        self._session, self._appearance = session, appearance
        self._shown: Snapshot | None = None
        self._ticked_at = 0.0
        self._chooser = Form(session, appearance, terse=True)
        self._buttons = Form(session, appearance, terse=True, spacing=3)
        self._words = Form(session, appearance, spacing=2)
        self._controls = Form(session, appearance, terse=True, spacing=4)
        self.obstacle = NoticeCard(session, appearance, stacked=True)
        self.figure_view = FigureView(session, appearance)
        self.figure_view.setAccessibleName("Explanation")
        self._header = QWidget()
        header = row(parent=self._header)
        header.addWidget(self._chooser, 1)
        header.addWidget(self._buttons)
        layout = column(self._header, self.obstacle, self._words, parent=self, margin=8)
        layout.addWidget(self.figure_view, 1)
        layout.addWidget(_Controls(self._controls))
        self._throttle = Throttle(self, self._refresh)
        self._paced = Throttle(self, self._draw, _DRAG_FRAME_MS)
        self._clock = QTimer(self, interval=_FRAME_MS)
        self._clock.timeout.connect(self._tick)
        session.pipeline.shown.connect(self._follow)
        session.changed.connect(self._throttle.request)
        appearance.changed.connect(self._throttle.request)

    def _follow(self) -> None:
        snapshot = self._session.snapshot
        if snapshot.subject:
            moved = self._shown is not None and self._shown.scene.data is not snapshot.scene.data
            self._shown = snapshot
            (self._paced.request if moved else self._draw)()
        elif self._shown and self._shown.view is snapshot.view and not snapshot.obstacle:
            self.figure_view.veil()
        elif self._shown:
            self._shown = None
            self.figure_view.set_drawing(None)
        playing = (
            snapshot.view is not None and not snapshot.obstacle and snapshot.view.playing(snapshot.scene)
        )
        if not playing:
            self._clock.stop()
        elif not self._clock.isActive():
            self._ticked_at = perf_counter()
            self._clock.start()
        if snapshot.view:
            self._throttle.request()

    def _draw(self) -> None:
        if (snapshot := self._session.snapshot).subject:
            self.figure_view.set_drawing(snapshot.explanation)

    def _tick(self) -> None:
        snapshot = self._session.snapshot
        if snapshot.view and snapshot.subject and snapshot.scene is self._session.scene:
            before, self._ticked_at = self._ticked_at, perf_counter()
            seconds = min(self._ticked_at - before, _LONGEST_FRAME_SECONDS)
            self._session.commit(snapshot.view.advance(snapshot.subject, seconds))

    def _refresh(self) -> None:
        session = self._session
        if not session.scene.explain:
            return
        keys = session.only_controls if session.scene.explain == session.only_view else None
        led = self._appearance.presenting and keys is not None  # The lesson then has the word.
        self._header.setVisible(not led)
        titles = [(name, view.title) for name, view in views().items()]
        self._chooser.present(
            [Choice("view", "View", session.scene.explain, titles, open_view, undoable=False)]
        )
        buttons = [
            Button(
                "export-view", "Export this view", command=self.export_requested.emit, icon="export-variant"
            ),
            Button("close-view", "Close", lambda scene: open_view(scene, ""), icon="close", undoable=False),
        ]
        self._buttons.present(buttons, columns=2)
        self.obstacle.present(session.snapshot.obstacle)
        view, subject = (self._shown.view, self._shown.subject) if self._shown else (None, None)
        words: list[Control] = []
        controls: list[Control] = []
        if view and subject:
            words = [
                Note("caption", view.caption(subject), quiet=False),
                Formula("formula", view.formula(subject)),
            ][led:]
            own = frozenset(
                key.removeprefix(VIEW_PREFIX) for key in keys or () if key.startswith(VIEW_PREFIX)
            )
            controls = [*only(view.controls(subject), None if keys is None else own)]
        elif not session.snapshot.obstacle:
            words = [Note("waiting", "Working…")]
        if view and view.slow and (pipeline := session.pipeline).study_interruptible:
            label, command = (
                ("Stop (Esc)", pipeline.stop) if pipeline.studying else ("Start again", pipeline.restudy)
            )
            controls.append(Row("study", "", [Button("study", label, command=command)]))
        self._words.present(words)
        self._controls.present(controls)
