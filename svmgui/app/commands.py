"""The window's commands. Each has a menu entry, and perhaps keys and an icon."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from svmgui.scene.controls import Edit
from svmgui.session.session import Session
from svmgui.widgets.basics import Throttle, plain_tooltip
from svmgui.widgets.theme import Appearance, icon

Keys = str | QKeySequence.StandardKey
MENUS = ("&File", "&Edit", "&Draw", "&Model", "&View", "E&xplain", "&Teach", "&Lessons", "&Help")


class Commands(QObject):
    def __init__(self, window: QMainWindow, session: Session, appearance: Appearance) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.actions: dict[str, QAction] = {}
        self._menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in MENUS}
        self._icons: dict[QAction, str] = {}
        self._states: list[tuple[Callable[[bool], None], Callable[[], bool]]] = []
        self._throttle = Throttle(self, self.refresh)
        session.changed.connect(self._follow)
        appearance.changed.connect(self.paint_icons)

    def menu(self, path: str) -> QMenu:
        """A menu such as "File" or "File/Examples", made when it is first asked for."""
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            self._menus[path] = self.menu(parent).addMenu(title)
        return self._menus[path]

    def add(
        self,
        menu: str,
        name: str,
        text: str,
        run: Callable[[], object],
        keys: Keys | Sequence[Keys] = (),
        *,
        icon: str = "",
        help: str = "",
        checked: Callable[[], bool] | None = None,
        enabled: Callable[[], bool] | None = None,
    ) -> QAction:
        """`checked` and `enabled` are asked after every change, so they must be cheap."""
        action = self.actions[name] = QAction(
            text, self, checkable=checked is not None, iconVisibleInMenu=False
        )
        shortcuts = [keys] if isinstance(keys, str | QKeySequence.StandardKey) else keys
        sequences = [
            s
            for key in shortcuts
            for s in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
        ]
        action.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
        hint = f"  ({_native(action)})" if sequences else ""
        action.setToolTip(plain_tooltip((help or action.iconText()) + hint))

        def trigger() -> None:
            run()
            self.refresh()

        action.triggered.connect(trigger)
        self.menu(menu).addAction(action)
        self._window.addAction(action)  # Its keys then work with the menu bar hidden.
        if icon:
            self._icons[action] = icon
        self._states += [
            (setter, ask)
            for setter, ask in ((action.setChecked, checked), (action.setEnabled, enabled))
            if ask
        ]
        return action

    def edit(self, label: str, edit: Edit) -> Callable[[], None]:
        """What to run for a command that is a pure edit. Without a label, it is no undo step."""
        return lambda: self._session.apply(edit, label)

    def separate(self, menu: str) -> None:
        self.menu(menu).addSeparator()

    def menu_button(self, path: str, icon: str) -> QAction:
        """A tool bar's way into a menu."""
        action = QAction(path, self)
        action.setMenu(self.menu(path))
        self._icons[action] = icon
        return action

    def menus_button(self, last: QAction) -> QAction:
        """A way into every menu, for when the menu bar is hidden."""
        action, menu = QAction("Menus", self), QMenu(self._window)
        menu.addActions(self._window.menuBar().actions())
        menu.addSeparator()
        menu.addAction(last)
        action.setMenu(menu)
        self._icons[action] = "menu"
        return action

    def _follow(self) -> None:
        """At once, or a key could find its command still disabled; but not for every move of a drag."""
        dragging = bool(QGuiApplication.mouseButtons())
        if not (dragging and self._throttle.resting):
            self.refresh()
        if dragging:
            self._throttle.request()

    def refresh(self) -> None:
        for setter, ask in self._states:
            setter(ask())

    def paint_icons(self) -> None:
        for action, name in self._icons.items():
            action.setIcon(icon(name))

    def shortcuts(self) -> Iterator[tuple[str, str, str]]:
        """(menu, keys, text) for every command that has keys."""
        for path, menu in sorted(
            self._menus.items(), key=lambda item: list(self._menus).index(item[0].split("/")[0])
        ):
            for action in menu.actions():
                if not action.shortcut().isEmpty():
                    yield path.partition("/")[0], _native(action), action.iconText().rstrip("…")


def _native(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
