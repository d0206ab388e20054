"""Projector mode: full screen on a chosen display, with everything large."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMainWindow

from svmgui.app.commands import Commands
from svmgui.canvas.canvas import Canvas
from svmgui.session.session import Session
from svmgui.widgets.basics import plain_button_text
from svmgui.widgets.guard import guarded
from svmgui.widgets.theme import Appearance

# The page that fills the screen, in page units: the smaller it is, the larger everything looks.
_PAGE = 800, 480
_PAGE_WITH_EXPLANATION = 900, 590


@guarded
class Projector(QObject):
    toggled = Signal()

    def __init__(
        self,
        window: QMainWindow,
        commands: Commands,
        session: Session,
        appearance: Appearance,
        canvas: Canvas,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._appearance, self._canvas = window, session, appearance, canvas
        self._screen_name = ""
        self.desk_geometry: QByteArray | None = None
        """The window's place before presenting; None when not presenting."""
        commands.add(
            "Teach",
            "present",
            "Present",
            self.toggle,
            "F5",
            icon="presentation",
            help="Projector mode: full screen, large and clear.",
            checked=lambda: self.presenting,
        )
        self._screens = commands.menu("Teach/Present on")
        self._screens.aboutToShow.connect(self._list_screens)
        commands.add(
            "Teach",
            "spotlight",
            "Spotlight",
            self._flip_spotlight,
            "O",
            icon="spotlight-beam",
            checked=lambda: canvas.spotlight,
        )
        commands.separate("Teach")
        window.installEventFilter(self)
        session.changed.connect(self._rescale)

    @property
    def presenting(self) -> bool:
        return self.desk_geometry is not None

    def toggle(self) -> None:
        if not self.leave():
            self.enter()

    def enter(self, screen: QScreen | None = None) -> None:
        window = self._window
        chosen = (each for each in QGuiApplication.screens() if each.name() == self._screen_name)
        screen = screen or next(chosen, window.screen())
        self._screen_name = screen.name()
        if self.desk_geometry is None:
            self.desk_geometry = window.saveGeometry()
        self.toggled.emit()
        window.setScreen(screen)
        window.setGeometry(screen.geometry())
        window.showFullScreen()
        self._rescale()
        self._canvas.setFocus()

    def leave(self) -> bool:
        if self.desk_geometry is None:
            return False
        geometry, self.desk_geometry = self.desk_geometry, None
        self._canvas.spotlight = False
        self._rescale()
        self._window.showNormal()
        self._window.restoreGeometry(geometry)
        self.toggled.emit()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._rescale()
        return False

    def _rescale(self) -> None:
        width, height = _PAGE_WITH_EXPLANATION if self._session.scene.explain else _PAGE
        zoom = max(1.0, round(min(self._window.width() / width, self._window.height() / height), 2))
        self._appearance.set_presenting(self.presenting, zoom if self.presenting else 1.0)

    def _flip_spotlight(self) -> None:
        self._canvas.spotlight = not self._canvas.spotlight
        self._canvas.update()

    def _list_screens(self) -> None:
        self._screens.clear()
        for screen in QGuiApplication.screens():
            size = screen.size() * screen.devicePixelRatio()
            title = f"{screen.name() or 'Display'} ({size.width()}×{size.height()})"
            self._screens.addAction(plain_button_text(title), partial(self.enter, screen))
