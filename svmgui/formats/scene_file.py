"""The .svmgui file: a whole Scene. Its fields follow from the dataclasses; docs/scenes.md describes them."""

from pathlib import Path

from svmgui.formats.json_document import Damaged, DocumentKind, Header
from svmgui.formats.scene_checks import checked
from svmgui.scene.scene import Scene

SCENE_FILE = DocumentKind("scene", ".svmgui", version=1)


class _Layout(Header):
    scene: Scene


def scene_bytes(scene: Scene) -> bytes:
    return SCENE_FILE.encode(scene=scene)


def read_scene(path: Path) -> Scene:
    try:
        return checked(SCENE_FILE.read(path, _Layout).scene)
    except Damaged as fault:
        raise SCENE_FILE.damaged(path, fault) from None
