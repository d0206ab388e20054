"""Stepping, playing and scrubbing, for the views that replay a solver's run."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

import numpy as np

from svmgui.explain.view import ExplainView, Subject
from svmgui.scene.controls import Button, Control, Range, Row, Slider
from svmgui.scene.scene import Scene

END = -1
_MOST_FRAMES = 120
_SPEEDS = Range(0.2, 2000, log=True, notches=40)


@dataclass(frozen=True)
class Playback:
    step: float = 0
    """The steps taken, with a fraction while playing. END stays at the end, however the run changes."""
    playing: bool = False
    speed: float = 2.0
    """Steps a second."""


class Recording(Protocol):
    @property
    def length(self) -> int: ...

    @property
    def complete(self) -> bool:
        """False while more steps are on their way."""


Options = TypeVar("Options", bound=Playback)
Study = TypeVar("Study", bound=Recording)


def position(playback: Playback, recording: Recording) -> int:
    return recording.length if playback.step < 0 else int(min(playback.step, recording.length))


class Replay(ExplainView[Options, Study]):
    group = "The solver"

    @abstractmethod
    def extras(self, subject: Subject[Options, Study]) -> Sequence[Control]:
        """The view's own controls, below the transport."""

    def set_off(self, scene: Scene) -> Scene:
        """The scene as it should be before the run moves forwards."""
        return scene

    def controls(self, subject: Subject[Options, Study]) -> Sequence[Control]:
        playback, recording = subject.options, subject.study
        now = position(playback, recording)
        started, ended = now > 0, recording.complete and now == recording.length

        def shift(scene: Scene, by: int) -> Scene:
            return self.seek(recording, scene, position(self.options(scene), recording) + by)

        def play(scene: Scene) -> Scene:
            if self.playing(scene):
                return shift(scene, 0)
            return self.set(self.set_off(scene), step=0 if ended else now, playing=True)

        def rewind(scene: Scene) -> Scene:
            return self.seek(recording, scene, 0)

        def finish(scene: Scene) -> Scene:
            return self.set(self.set_off(scene), step=END, playing=False)

        play_label, play_icon = ("Pause", "pause") if playback.playing else ("Play", "play")
        actions = (
            ("to-start", "Back to the start", rewind, "skip-backward", started),
            ("step-back", "Step back", partial(shift, by=-1), "step-backward", started),
            ("play", play_label, play, play_icon, True),
            ("step-on", "Step", lambda scene: shift(self.set_off(scene), 1), "step-forward", not ended),
            ("to-end", "Run to the end", finish, "skip-forward", not ended),
        )
        buttons = [
            Button(key, label, edit, icon=icon, enabled=enabled, undoable=False)
            for key, label, edit, icon, enabled in actions
        ]
        speed = Slider(
            "speed",
            "Speed",
            playback.speed,
            _SPEEDS,
            self.setter("speed"),
            help="Steps a second.",
            undoable=False,
        )
        steps = Range(0, recording.length, integer=True)
        return [
            Row("transport", "", [Row("transport-buttons", "", buttons), speed]),
            Slider("step", "Step", now, steps, partial(self.seek, recording), undoable=False),
            *self.extras(subject),
        ]

    def playing(self, scene: Scene) -> bool:
        return self.options(scene).playing

    def advance(self, subject: Subject[Options, Study], seconds: float) -> Scene:
        playback, recording = subject.options, subject.study
        step = playback.step + seconds * playback.speed
        if playback.step < 0 or (recording.complete and step >= recording.length):
            return self.set(subject.scene, step=END, playing=False)
        return self.set(subject.scene, step=min(step, recording.length))

    def frame_name(self, subject: Subject[Options, Study], frame: Scene) -> str:
        return f"Step {position(self.options(frame), subject.study):,}"

    def frames(self, subject: Subject[Options, Study]) -> Sequence[Scene]:
        """Every step of a short run. A long one gathers pace, since the first steps change the most."""
        length = subject.study.length
        count = min(length + 1, _MOST_FRAMES)
        steps = np.arange(count) + np.geomspace(1, length + 2 - count, count).round().astype(int) - 1
        scene = self.set_off(subject.scene)
        return [self.seek(subject.study, scene, step) for step in steps.tolist()]

    def seek(self, recording: Recording, scene: Scene, step: int) -> Scene:
        ended = recording.complete and step >= recording.length
        return self.set(scene, step=END if ended else max(step, 0), playing=False)
