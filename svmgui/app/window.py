"""The main window: it builds the parts and wires them together."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from PySide6.QtCore import QByteArray, QMargins, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QWidget

from svmgui.app.authoring import Authoring
from svmgui.app.autosave import Autosave
from svmgui.app.commands import Commands
from svmgui.app.editing import add_draw_menu, add_edit_menu, add_model_menu
from svmgui.app.exporting import Exporter
from svmgui.app.helping import add_help_menu
from svmgui.app.lesson_drawings import LessonDrawings
from svmgui.app.lessons import Lessons
from svmgui.app.opening import Opener, source_in
from svmgui.app.preferences import preferences
from svmgui.app.projector import Projector
from svmgui.app.recovery import Recovery
from svmgui.app.saving import Saver
from svmgui.app.teaching import Teaching
from svmgui.app.viewing import add_explain_menu, add_view_menu
from svmgui.app.workspace import Workspace
from svmgui.canvas.canvas import Canvas
from svmgui.canvas.tools import TOOLS
from svmgui.formats.opening import Opened
from svmgui.panels.class_picker import ClassPicker
from svmgui.panels.data import data_controls
from svmgui.panels.explain import ExplainDock
from svmgui.panels.layers import layer_controls
from svmgui.panels.lesson_bar import LessonBar
from svmgui.panels.model import model_controls
from svmgui.panels.overlay import Overlay
from svmgui.panels.reading import reading_controls
from svmgui.panels.results import result_controls
from svmgui.panels.tool_bar import ToolBar
from svmgui.scene.controls import Control
from svmgui.scene.points import pick
from svmgui.session.session import Session
from svmgui.session.worker import Worker
from svmgui.widgets.basics import column, order_tabs
from svmgui.widgets.form import Panel
from svmgui.widgets.guard import guarded
from svmgui.widgets.theme import Appearance

_FIRST_SIZE = 1440, 860
_FRAME_ROOM = QMargins(1, 32, 1, 6)
"""For the title bar and borders, whose size is unknown until the window is shown."""


@guarded
class MainWindow(QMainWindow):
    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.settings = preferences()
        theme = self.settings.value("theme")
        self.appearance = Appearance(theme if theme in ("light", "dark") else "system", self)
        self.session = Session(opened, self)
        self.canvas = Canvas(self.session, self.appearance)
        self.explain = ExplainDock(self.session, self.appearance)
        self.commands = Commands(self, self.session, self.appearance)
        self._add_commands()
        self._lay_out()
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().shrunkBy(_FRAME_ROOM).boundedTo(QSize(*_FIRST_SIZE)))
        if isinstance(geometry := self.settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.session.changed.connect(self._arrange)
        self.projector.toggled.connect(self._arrange)
        self.projector.toggled.connect(self.commands.refresh)
        self._arrange()
        self.commands.refresh()
        self.commands.paint_icons()
        self.canvas.setFocus()

    def _add_commands(self) -> None:
        commands, session = self.commands, self.session
        self.opener = Opener(self, commands, session, self.settings)
        self.recovery = Recovery(commands, session)
        self.autosave = Autosave(session, self.recovery)
        commands.separate("File")
        self.saver = Saver(self, commands, session, self.opener)
        self.exporter = Exporter(self, commands, session, self.settings)
        self.explain.export_requested.connect(partial(self.exporter.show_dialog, "explain"))
        commands.separate("File")
        commands.add("File", "quit", "Quit", self.close, ("Ctrl+Q", QKeySequence.StandardKey.Quit))
        add_edit_menu(commands, session)
        commands.add("Edit", "escape", "Stop, deselect or leave", self._escape, "Esc")
        add_draw_menu(commands, session)
        add_model_menu(commands, session)
        add_view_menu(commands, session, self.appearance)
        add_explain_menu(commands, session)
        self.projector = Projector(self, commands, session, self.appearance, self.canvas)
        self.teaching = Teaching(commands, session)
        self.lessons = Lessons(self, commands, session, self.opener, self.saver)
        self.drawings = LessonDrawings(session, self.lessons.player, self.saver, self.recovery)
        add_help_menu(self, commands)

    def _data_controls(self, session: Session) -> Iterator[Control]:
        yield from data_controls(session, self.opener.open_example, self.opener.choose_file, self.opener.open)
        yield from reading_controls(session, self.opener.open)
        yield from layer_controls(session)

    def _every_control(self, session: Session) -> Iterator[Control]:
        return chain(model_controls(session), self._data_controls(session), result_controls(session))

    def _lay_out(self) -> None:
        session, appearance, actions = self.session, self.appearance, self.commands.actions

        def beside_the_model() -> Iterator[Control]:
            if session.only_controls is None:
                return chain(model_controls(session), result_controls(session))
            return self._every_control(session)

        self.data_panel = Panel(session, appearance, [partial(self._data_controls, session)])
        self.model_panel = Panel(session, appearance, [beside_the_model])
        self.authoring = Authoring(
            self, self.commands, session, self.lessons, self.saver, self.recovery, self._every_control
        )
        self.workspace = Workspace(
            self.data_panel, self.canvas, self.explain, self.model_panel, self.settings
        )
        for name, keys in (("data", "F9"), ("model", "F10")):
            flip, shown = partial(self.workspace.flip, name), partial(self.workspace.shows, name)
            self.commands.add("View", f"panel-{name}", f"{name.title()} panel", flip, keys, checked=shown)
        tools = [actions[f"tool-{name}"] for name in TOOLS]
        history = [actions[name] for name in ("undo", "redo", "clear", "fit")]
        right = [
            self.commands.menu_button("Lessons", "school-outline"),
            self.commands.menu_button("Explain", "lightbulb-on-outline"),
            actions["export"],
            actions["present"],
        ]
        self.tool_bar = ToolBar(tools, ClassPicker(session, appearance), history, right)
        at_hand = [
            actions[n] for n in ("tool-point", "tool-erase", "undo", "hide", "pin", "sweep", "spotlight")
        ]
        at_hand.append(self.commands.menus_button(actions["present"]))
        self.overlay = Overlay(
            session,
            appearance,
            ClassPicker(session, appearance),
            at_hand,
            partial(self._every_control, session),
        )
        self.lesson_bar = LessonBar(session, appearance, self.lessons.player, self.lessons.bar_actions)
        self.setCentralWidget(QWidget())
        parts = self.tool_bar, self.lesson_bar, self.workspace, self.overlay
        column(*parts, parent=self.centralWidget(), spacing=0).setStretchFactor(self.workspace, 1)
        self.overlay.hide()

    def _arrange(self) -> None:
        presenting = self.projector.presenting
        self.workspace.arrange(presenting, bool(self.session.scene.explain), self.session.only_controls)
        if self.overlay.isHidden() == presenting:
            self.menuBar().setVisible(not presenting)
            self.tool_bar.setVisible(not presenting)
            self.overlay.setVisible(presenting)

    def _escape(self) -> None:
        """Undoes the innermost state of affairs."""
        session = self.session
        if self.teaching.sweeper.stop() or session.pipeline.stop():
            return
        if session.announcement:
            session.announce(None)
        elif session.scene.picked:
            session.commit(pick(session.scene, ()))
        else:
            self.projector.leave()
        self.canvas.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self)
        return super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if source_in(event.mimeData()) is not None:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if (source := source_in(event.mimeData())) is not None:
            self.opener.open(source)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (
            self.saver.may_close()
            and self.drawings.may_part(self.close)
            and self.authoring.may_part(self.close)
        ):
            event.ignore()
            return
        self.autosave.discard()
        self.drawings.discard()
        self.authoring.discard()
        self.settings.setValue("geometry", self.projector.desk_geometry or self.saveGeometry())
        self.settings.setValue("theme", self.appearance.theme)
        self.settings.sync()
        self.shut_down()

    def secure_work(self) -> None:
        """Finishes every save, and leaves a recovery copy of whatever is unsaved."""
        self.saver.errands.flush()
        self.autosave.flush()
        self.drawings.flush()
        self.authoring.flush()
        self.recovery.release()

    def shut_down(self) -> None:
        """Ends every background thread, so that none outlives the window. It asks no questions."""
        self.secure_work()
        workers = self.findChildren(Worker)
        for worker in workers:
            worker.cancel()
        for worker in workers:
            worker.close()
