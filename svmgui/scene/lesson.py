"""A lesson: a short sequence of scenes, each with something to say about it."""

from dataclasses import dataclass, replace

from svmgui.scene.scene import Scene

VIEW_PREFIX = "explain:"
"""Marks the key of a control that belongs to the open Explain view."""


@dataclass(frozen=True, eq=False)
class Step:
    scene: Scene
    caption: str = ""
    question: str = ""
    """Put to the class first, with the model hidden."""
    controls: tuple[str, ...] | None = None
    """The keys of the controls to show; None for all."""

    def posed(self, scene: Scene) -> Scene:
        """A scene of this step, with nothing on show that would give the answer away."""
        return replace(scene, model_hidden=True, explain="")

    def revealed(self, scene: Scene) -> Scene:
        return replace(scene, model_hidden=self.scene.model_hidden, explain=self.scene.explain)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str = ""
    steps: tuple[Step, ...] = ()

    def with_steps(self, start: int, end: int, *steps: Step) -> "Lesson":
        """`steps` in place of those from `start` up to `end`."""
        return replace(self, steps=(*self.steps[:start], *steps, *self.steps[end:]))
