"""Whether the Explain settings of a Scene from a file are ones that the views understand."""

import msgspec

from svmgui.explain.catalogue import views
from svmgui.formats.json_document import Damaged, require
from svmgui.scene.scene import Scene


def check_views(scene: Scene) -> None:
    """Raises Damaged. The views are imported only if the scene mentions one."""
    for name in filter(None, (scene.explain, *scene.explain_options)):
        require(name in views(), f"there is no Explain view “{name}”")
        try:
            views()[name].options(scene)
        except msgspec.ValidationError as error:
            raise Damaged(f"the options of the view “{name}” are wrong ({error})") from None
