"""Teaching moves: hide and reveal the model, pin a boundary, and play a sweep."""

from dataclasses import replace
from functools import partial
from time import perf_counter

from PySide6.QtCore import QObject, QTimer

from svmgui.app.commands import Commands
from svmgui.figure.ghosts import ghost_of, pin
from svmgui.scene.controls import Notice
from svmgui.scene.edits import configure
from svmgui.scene.parameters import PARAMETERS
from svmgui.scene.scene import Ghost
from svmgui.scene.sweep import SWEEP_SECONDS, sweep_values, sweepable
from svmgui.session.pipeline import Activity
from svmgui.session.session import Session
from svmgui.session.worker import Worker, once

_FRAMES = 180


class Teaching(QObject):
    def __init__(self, commands: Commands, session: Session) -> None:
        super().__init__(commands)
        self._session = session
        self._tracer = Worker(self)
        self.sweeper = Sweeper(commands, session)
        add = partial(commands.add, "Teach")
        add(
            "hide",
            "Hide the model",
            commands.edit("", lambda scene: replace(scene, model_hidden=not scene.model_hidden)),
            "V",
            icon="eye-off-outline",
            help="Hide the model so that the class can guess, then reveal it.",
            checked=lambda: session.scene.model_hidden,
        )
        add(
            "pin",
            "Pin the boundary",
            self._pin,
            "B",
            icon="pin-outline",
            help="Pin this boundary to compare with the next.",
        )
        unpin = commands.edit("Unpin boundaries", lambda scene: replace(scene, ghosts=()))
        add("unpin", "Unpin all boundaries", unpin, "Shift+B", enabled=lambda: bool(session.scene.ghosts))
        add(
            "sweep",
            "Play a sweep",
            self.sweeper.toggle,
            "W",
            icon="play-outline",
            help="Sweep the parameter that you changed last.",
            checked=lambda: self.sweeper.playing,
        )
        for name, parameter in PARAMETERS.items():
            applies = partial(lambda parameter: parameter in sweepable(session.scene), parameter)
            if name != "coef0":
                commands.add(
                    "Teach/Sweep",
                    f"sweep-{name}",
                    parameter.symbol,
                    partial(self.sweeper.play, name),
                    enabled=applies,
                )

    def _pin(self) -> None:
        snapshot = self._session.snapshot
        fit = snapshot.current_fit
        if fit and fit.solved:
            self._tracer.submit(
                once(partial(ghost_of, snapshot.scene, fit)), partial(self._pinned, snapshot.scene.axes)
            )
        else:
            self._session.announce(Notice("There is no finished boundary to pin."))

    def _pinned(self, axes: object, ghost: Ghost) -> None:
        if self._session.scene.axes == axes:
            self._session.commit(pin(self._session.scene, ghost), "Pin the boundary")


class Sweeper(QObject):
    """Plays at an even pace, as one undo step, but never leaves a value that is still being solved."""

    def __init__(self, commands: Commands, session: Session) -> None:
        super().__init__(commands)
        self._commands, self._session = commands, session
        self._settings = session.scene.settings
        self._name = "C"
        self._values: list[float] = []
        self._started = 0.0
        self._clock = QTimer(self, interval=round(1000 * SWEEP_SECONDS / _FRAMES))
        self._clock.timeout.connect(self._tick)
        session.changed.connect(self._note_change)

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    def toggle(self) -> None:
        names = [parameter.name for parameter in sweepable(self._session.scene)]
        if not self.stop() and names:
            self.play(self._name if self._name in names else names[0])

    def play(self, name: str) -> None:
        self._name, self._started = name, perf_counter()
        self._values = sweep_values(self._session.scene, name, _FRAMES)
        self._clock.start()

    def stop(self) -> bool:
        was_playing = self.playing
        self._clock.stop()
        self._commands.refresh()
        return was_playing

    def _tick(self) -> None:
        if self._session.pipeline.activity is not Activity.IDLE:
            return
        frame = int((perf_counter() - self._started) / SWEEP_SECONDS * _FRAMES)
        scene = configure(self._session.scene, **{self._name: self._values[min(frame, _FRAMES - 1)]})
        self._settings = scene.settings
        self._session.commit(scene, f"Sweep {PARAMETERS[self._name].symbol}", self._values)
        if frame >= _FRAMES:
            self.stop()

    def _note_change(self) -> None:
        """A change of settings by the user ends a sweep, and chooses the next one."""
        before, self._settings = self._settings, self._session.scene.settings
        if before != self._settings:
            changed = [name for name in PARAMETERS if getattr(before, name) != getattr(self._settings, name)]
            self._name = changed[0] if len(changed) == 1 else self._name
            if self.playing:
                self.stop()
