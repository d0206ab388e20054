"""Opens files with every check made, including those that only the Explain views can make."""

from pathlib import Path

from svmgui.explain.checks import check_views
from svmgui.formats.json_document import Damaged
from svmgui.formats.opening import Opened, open_source
from svmgui.formats.reading import ReadOptions
from svmgui.formats.scene_file import SCENE_FILE


def open_checked(source: Path | str, options: ReadOptions) -> Opened:
    opened = open_source(source, options)
    if opened.path:
        try:
            check_views(opened.scene)
        except Damaged as fault:
            raise SCENE_FILE.damaged(opened.path, fault) from None
    return opened
