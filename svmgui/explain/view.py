"""What an Explain view is. Each view is one module in this package that defines VIEW."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Literal, TypeVar

import msgspec

from svmgui.analysis.fit import Fit
from svmgui.figure.figure import Figure
from svmgui.figure.page import Page
from svmgui.figure.picture import Overlay
from svmgui.scene.controls import Control, Notice, Setter
from svmgui.scene.scene import Scene

Options = TypeVar("Options")
Study = TypeVar("Study")
Group = Literal["The model", "The solver", "Scores and tuning"]


@dataclass(frozen=True, eq=False)
class Subject(Generic[Options, Study]):
    """What a view presents. The fit is finished, and it and the study are both of this scene."""

    scene: Scene
    fit: Fit
    options: Options
    study: Study


@dataclass(frozen=True)
class NoOptions:
    pass


class ExplainView(ABC, Generic[Options, Study]):
    """Stateless. `study`, `figure` and `overlay` run on background threads; the rest must be quick."""

    name: ClassVar[str]
    title: ClassVar[str]
    group: ClassVar[Group] = "The model"
    order: ClassVar[int]
    defaults: Options
    """A frozen dataclass of JSON-like values. The scene saves those that were changed."""
    slow: ClassVar[bool] = False
    """Whether the study catches up after a drag, rather than holding back each picture until it is ready."""
    needs_model: ClassVar[bool] = True

    def options(self, scene: Scene) -> Options:
        return msgspec.convert(scene.explain_options.get(self.name, {}), type(self.defaults))

    def set(self, scene: Scene, **changes: Any) -> Scene:
        plain = msgspec.to_builtins(changes, enc_hook=lambda array: array.tolist())
        mine = scene.explain_options.get(self.name, {}) | plain
        return replace(scene, explain_options=scene.explain_options | {self.name: mine})

    def setter(self, option: str) -> Setter:
        return lambda scene, value: self.set(scene, **{option: value})

    def obstacle(self, scene: Scene) -> Notice | None:
        """Why the view does not apply to this scene, with the switch that makes it apply."""
        return None

    def inputs(self, scene: Scene) -> object:
        """The study is made afresh when this changes. Leave out options that change only the drawing."""
        return scene.problem, self.options(scene)

    @abstractmethod
    def study(self, scene: Scene, fit: Fit, memory: dict[str, Any]) -> Iterator[Study | None]:
        """Yields None wherever it may be cancelled, and results as they improve, the complete one last.

        `memory` lasts while the view is open, for warm starts.
        """

    @abstractmethod
    def caption(self, subject: Subject[Options, Study]) -> str:
        """One sentence."""

    @abstractmethod
    def formula(self, subject: Subject[Options, Study]) -> str:
        """LaTeX, from a small fixed set: typesetting is slow, so numbers belong in readouts."""

    @abstractmethod
    def figure(self, subject: Subject[Options, Study], page: Page) -> Figure: ...

    def overlay(self, subject: Subject[Options, Study], page: Page) -> Overlay | None:
        """The view's layer on the canvas."""
        return None

    def controls(self, subject: Subject[Options, Study]) -> Sequence[Control]:
        return ()

    def hides_model(self, scene: Scene) -> bool:
        return False

    def playing(self, scene: Scene) -> bool:
        return False

    def advance(self, subject: Subject[Options, Study], seconds: float) -> Scene:
        """The scene a moment later, while `playing`."""
        return subject.scene

    @property
    def animated(self) -> bool:
        return type(self).frames is not ExplainView.frames

    def frame_name(self, subject: Subject[Options, Study], frame: Scene) -> str:
        """What changes from one of `frames` to the next, such as "Step 3"."""
        return ""

    def frames(self, subject: Subject[Options, Study]) -> Sequence[Scene]:
        """The view's animation, for export; empty if it has none."""
        return ()
