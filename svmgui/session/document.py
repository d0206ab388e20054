"""Which file a piece of work belongs to, and whether that file is up to date."""

from dataclasses import dataclass
from pathlib import Path

from svmgui.scene.scene import Scene

NEVER_SAVED = object()


@dataclass(eq=False)
class Document:
    """Everything that is opened starts a new one, and undoing the opening brings the old one back."""

    first_data: object = None
    """The points that it was opened with."""
    path: Path | None = None
    saved: object = None
    """The revision that was opened or last saved."""
    _stamp: object = None

    def note_saved(self, path: Path | None, revision: object) -> None:
        self.path, self.saved = path and path.absolute(), revision
        self._stamp = self._stamp_now()

    def is_drawn_in(self, scene: Scene) -> bool:
        """Whether points were placed or moved by hand, which makes them hard to make again."""
        return scene.recipe is None and len(scene.data) > 0 and scene.data is not self.first_data

    @property
    def own_file(self) -> Path | None:
        """Its path, unless something else has written there since, so that saving would destroy that."""
        return self.path if self._stamp_now() in (None, self._stamp) else None

    def _stamp_now(self) -> object:
        try:
            status = self.path.stat() if self.path else None
        except OSError:
            return None
        return status and (status.st_mtime_ns, status.st_size)
