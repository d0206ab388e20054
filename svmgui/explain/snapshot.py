"""A scene with all that has been worked out about it: what the window or an export shows."""

from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from svmgui.analysis.fit import Fit, calibrating, fitting, needs_calibration
from svmgui.explain.catalogue import views
from svmgui.explain.view import ExplainView, Subject
from svmgui.figure.figure import Figure
from svmgui.figure.page import Page
from svmgui.figure.picture import picture
from svmgui.scene.controls import Notice
from svmgui.scene.scene import Scene
from svmgui.svm.trainer import Trainer

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Snapshot:
    scene: Scene
    fit: Fit | None = None
    """The latest fit, which is of an earlier scene while the solver is behind."""
    study: Any = None

    @property
    def current_fit(self) -> Fit | None:
        return self.fit if self.fit and self.fit.serves(self.scene) else None

    @property
    def view(self) -> ExplainView[Any, Any] | None:
        return views().get(self.scene.explain) if self.scene.explain else None

    @cached_property
    def obstacle(self) -> Notice | None:
        """Why the open view has nothing to show."""
        view, fit = self.view, self.current_fit
        if view is None:
            return None
        if obstacle := view.obstacle(self.scene):
            return obstacle
        if view.needs_model and fit and fit.finished and not fit.solved:
            return Notice("There is no model to explain yet: see the note on the canvas.")
        return None

    @property
    def can_study(self) -> bool:
        fit = self.current_fit
        return self.view is not None and fit is not None and fit.finished and self.obstacle is None

    @cached_property
    def subject(self) -> Subject[Any, Any] | None:
        if self.view is None or self.fit is None or self.study is None or not self.can_study:
            return None
        return Subject(self.scene, self.fit, self.view.options(self.scene), self.study)

    @cached_property
    def visible_scene(self) -> Scene:
        """The scene, with its model hidden if the open view is keeping it back."""
        hidden = self.view is not None and self.obstacle is None and self.view.hides_model(self.scene)
        return replace(self.scene, model_hidden=True) if hidden else self.scene

    def canvas(self, page: Page) -> Figure:
        overlay = self.view.overlay(self.subject, page) if self.view and self.subject else None
        return picture(self.visible_scene, self.fit, page, overlay)

    def explanation(self, page: Page) -> Figure:
        """The open view's own figure. There must be a subject."""
        assert self.view is not None and self.subject is not None
        return self.view.figure(self.subject, page)


class Photographer:
    """Makes complete snapshots here and now, reusing what it can from one scene to the next."""

    def __init__(self, earlier: Snapshot | None = None) -> None:
        self._trainer = Trainer()
        self._memories: dict[str, dict[str, Any]] = {}
        self._last = earlier

    def take(self, scene: Scene) -> Snapshot:
        deque(self.taking(scene), maxlen=0)
        assert self._last is not None
        return self._last

    def taking(self, scene: Scene) -> Generator[None, None, Snapshot]:
        """Yields wherever it may be abandoned."""
        last = self._last
        fit = last.fit if last else None
        if fit is None or not fit.finished or not fit.serves(scene):
            fit = yield from _finishing(fitting(scene, self._trainer))
        if needs_calibration(scene, fit):
            fit = yield from _finishing(calibrating(fit))
        snapshot = Snapshot(scene, fit)
        view = snapshot.view
        if view and snapshot.can_study:
            if last and last.subject and last.view is view and view.inputs(last.scene) == view.inputs(scene):
                study = last.study
            else:
                memory = self._memories.setdefault(view.name, {})
                study = yield from _finishing(view.study(scene, fit, memory))
            snapshot = Snapshot(scene, fit, study)
        self._last = snapshot
        return snapshot


def _finishing(job: Iterator[T | None]) -> Generator[None, None, T]:
    latest = None
    for result in job:
        latest = latest if result is None else result
        yield
    assert latest is not None
    return latest
