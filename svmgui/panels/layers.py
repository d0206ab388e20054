"""The switches for the picture's layers."""

from collections.abc import Iterator
from functools import partial

from svmgui.scene.controls import Control, Row, Section, Toggle
from svmgui.scene.edits import applicable_layers, show_layer
from svmgui.scene.scene import Scene
from svmgui.session.session import Session


def layer_controls(session: Session) -> Iterator[Control]:
    scene = session.scene
    toggles = [
        Toggle(
            f"layer-{layer.name}",
            layer.title,
            layer.name in scene.layers,
            partial(_show, layer.name),
            help=layer.help,
        )
        for layer in applicable_layers(scene)
    ]
    yield Section(
        "layers", "Show", [Row("layer-switches", "", toggles, columns=1)], folded=bool(scene.data.source)
    )


def _show(name: str, scene: Scene, shown: bool) -> Scene:
    return show_layer(scene, name, shown)
