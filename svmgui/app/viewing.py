"""The View and Explain menus."""

from functools import partial
from typing import get_args

from PySide6.QtGui import QKeySequence

from svmgui.app.commands import Commands
from svmgui.canvas.tools import zoom_view
from svmgui.explain.catalogue import views
from svmgui.panels.explain import open_view
from svmgui.scene.derived import fit_view
from svmgui.scene.edits import show_layer
from svmgui.scene.layers import LAYERS
from svmgui.scene.scene import Scene
from svmgui.session.session import Session
from svmgui.widgets.theme import Appearance, ThemeName

_ZOOM = 1.4


def add_view_menu(commands: Commands, session: Session, appearance: Appearance) -> None:
    add, look, key = partial(commands.add, "View"), partial(commands.edit, ""), QKeySequence.StandardKey
    add("fit", "Fit to the data", look(fit_view), "F", icon="fit-to-screen-outline")
    add("zoom-in", "Zoom in", look(partial(zoom_view, factor=_ZOOM)), ("+", "=", key.ZoomIn))
    add("zoom-out", "Zoom out", look(partial(zoom_view, factor=1 / _ZOOM)), ("-", key.ZoomOut))
    commands.separate("View")
    for name, layer in LAYERS.items():
        commands.add(
            "View/Layers",
            f"layer-{name}",
            layer.title,
            commands.edit(f"Change {layer.title}", partial(_flip_layer, name)),
            checked=partial(lambda name: name in session.scene.layers, name),
            enabled=partial(lambda kinds: session.scene.kind in kinds, layer.kinds),
        )
    for theme in get_args(ThemeName):
        chosen = partial(lambda theme: appearance.theme == theme, theme)
        commands.add(
            "View/Theme",
            f"theme-{theme}",
            theme.title(),
            partial(appearance.set_theme, theme),
            checked=chosen,
        )


def add_explain_menu(commands: Commands, session: Session) -> None:
    """Filled when it is first opened, since finding the views means importing them all."""

    def show(name: str) -> None:
        session.commit(open_view(session.scene, "" if session.scene.explain == name else name))

    def cycle(step: int) -> None:
        names = ["", *views()]
        show(names[(names.index(session.scene.explain) + step) % len(names)])

    def fill() -> None:
        menu.aboutToShow.disconnect(fill)
        group = None
        for name, view in views().items():
            if view.group != group:
                group = view.group
                menu.addSection(group)
            is_open = partial(lambda name: session.scene.explain == name, name)
            commands.add("Explain", f"explain-{name}", view.title, partial(show, name), checked=is_open)
        commands.refresh()

    menu = commands.menu("Explain")
    commands.add("Explain", "explain+1", "Next view", partial(cycle, 1), "]")
    commands.add("Explain", "explain-1", "Previous view", partial(cycle, -1), "[")
    commands.add("Explain", "explain-close", "Close the view", partial(show, ""), "\\")
    menu.aboutToShow.connect(fill)


def _flip_layer(name: str, scene: Scene) -> Scene:
    return show_layer(scene, name, name not in scene.layers)
