"""The one sentence on the canvas: an announcement, the solver's progress, or what is wrong with the fit."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from svmgui.analysis.notices import notices
from svmgui.scene.controls import Button, Notice
from svmgui.session.pipeline import Activity
from svmgui.session.session import Session
from svmgui.svm.status import Status
from svmgui.widgets.basics import Throttle
from svmgui.widgets.notice import NoticeCard
from svmgui.widgets.theme import Appearance

_TOO_FEW_POINTS = Status.NO_DATA, Status.ONE_CLASS


class Banner(NoticeCard):
    def __init__(self, session: Session, appearance: Appearance, canvas: QWidget) -> None:
        super().__init__(session, appearance)
        self.setParent(canvas)
        self._session, self._appearance, self._canvas = session, appearance, canvas
        self._dismissed = ""
        self.throttle = Throttle(self, self._refresh)
        for signal in (session.announced, session.pipeline.shown, appearance.changed):
            signal.connect(self.throttle.request)

    def _refresh(self) -> None:
        fit = self._session.snapshot.current_fit
        running = self._session.pipeline.activity is Activity.SOLVING and not self._session.announcement
        self.present(self._notice(), fit.progress if running and fit and not fit.finished else None)
        if self.notice:
            size = self._appearance.size
            self.resize(self.size_within(self._canvas.width() - size(100)))
            left = (self._canvas.width() + size(50) - self.width()) // 2
            self.move(left, self._canvas.height() - self.height() - size(56))

    def _notice(self) -> Notice | None:
        session, pipeline = self._session, self._session.pipeline
        fit = session.snapshot.current_fit
        if session.announcement:
            return self._dismissible(session.announcement)
        if pipeline.activity is Activity.COMPILING:
            return Notice("Compiling the solver. This happens only once, and you can draw meanwhile.")
        if pipeline.activity is Activity.STOPPED:
            return Notice(
                "Stopped before converging.", (Button("resume", "Resume", command=pipeline.resume),), True
            )
        if pipeline.activity is Activity.SOLVING and not (fit and fit.finished):
            stop = Button("stop", "Stop (Esc)", command=pipeline.stop)
            return Notice("Solving…", (stop,)) if session.snapshot.fit else None
        found = notices(session.snapshot.scene, fit) if fit else []
        if fit and session.snapshot.visible_scene.model_hidden and fit.model.status not in _TOO_FEW_POINTS:
            found = []  # They would give the hidden model away.
        if not found:
            self._dismissed = ""
        return next((self._dismissible(notice) for notice in found if notice.text != self._dismissed), None)

    def _dismissible(self, notice: Notice) -> Notice:
        return replace(
            notice, mends=(*notice.mends, Button("dismiss", "Dismiss", command=self._dismiss, icon="close"))
        )

    def _dismiss(self) -> None:
        if self.notice and not self._session.announcement:
            self._dismissed = self.notice.text
        self._session.announce(None)
