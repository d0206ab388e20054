"""Follows the scene in the background: fit, then study, then a snapshot for the screen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from time import perf_counter, sleep
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from svmgui.analysis.fit import Fit, calibrating, fitting, needs_calibration
from svmgui.explain.snapshot import Snapshot
from svmgui.scene.scene import Scene
from svmgui.session.compiler import compiling
from svmgui.session.worker import Job, Worker
from svmgui.svm import warmup
from svmgui.svm.trainer import Trainer

_PATIENCE_MS = 100
"""How long a picture may wait for its fit or its study before it is shown without."""
_CALM_MS = 200
"""Probabilities wait for this long a pause, which keeps them off the path of a drag."""
_GRACE_SECONDS = 0.25
_LULL_SECONDS = 0.1


class Activity(Enum):
    IDLE = auto()
    COMPILING = auto()
    SOLVING = auto()
    STOPPED = auto()


@dataclass(frozen=True, eq=False)
class _Studied:
    key: object
    value: Any


def _after_a_lull(job: Job) -> Iterator[Any]:
    """The next frame of a drag cancels this before it has cost anything."""
    sleep(_LULL_SECONDS)
    yield None
    yield from job()


class Pipeline(QObject):
    """A snapshot never mixes states: while the solver trails a drag, it shows the points that were solved."""

    shown = Signal()

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.snapshot = Snapshot(scene)
        self._scene = scene
        self._fit: Fit | None = None
        self._stopped = False
        self._overtaken_at = 0.0
        """When points last went on screen ahead of their fit. Showing older ones would jerk them back."""
        self._trainer = Trainer()
        self._studied: _Studied | None = None
        self._requested_study: object = None
        self._study_stopped = False
        self._memory: dict[str, Any] = {}
        self._compiler = Worker(self)
        self._solver = Worker(self, _GRACE_SECONDS)
        self._calibrator = Worker(self)
        self._student = Worker(self, _GRACE_SECONDS)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_latest)
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._calm.timeout.connect(self._calibrate)
        if warmup.is_compiled():
            self.resume()
        else:
            self._compiler.submit(compiling, lambda result: None, lambda error: self.resume(), self.resume)

    @property
    def activity(self) -> Activity:
        if self._compiler.busy:
            return Activity.COMPILING
        if self._stopped:
            return Activity.STOPPED
        solved = self._fit is not None and self._fit.finished and self._fit.serves(self._scene)
        return Activity.IDLE if solved or not self._solver.busy else Activity.SOLVING

    @property
    def studying(self) -> bool:
        return self._student.busy

    @property
    def study_interruptible(self) -> bool:
        """Whether there is a study to stop, or a stopped one to start again."""
        return self._student.busy or self._study_stopped

    @property
    def busy(self) -> bool:
        workers = self._compiler, self._solver, self._calibrator, self._student
        return any(worker.busy for worker in workers) or self._patience.isActive() or self._calm.isActive()

    @property
    def finished_work(self) -> Snapshot:
        """The snapshot, without its study if that may be only part done."""
        return replace(self.snapshot, study=None) if self.study_interruptible else self.snapshot

    def follow(self, scene: Scene, in_gesture: bool) -> None:
        """Only within a gesture is the fit of a slightly earlier scene worth showing."""
        if not in_gesture:
            self._overtaken_at = perf_counter()
        previous, self._scene = self._scene, scene
        if scene.explain != previous.explain:
            self._student.cancel()
            self._studied, self._requested_study, self._memory = None, None, {}
        if scene.problem != previous.problem:
            self._calibrator.cancel()
            self.resume()
        elif self._patience.isActive() and self.activity is Activity.SOLVING:
            return
        else:
            self._offer(Snapshot(scene, self._fit))

    def resume(self) -> None:
        self._stopped = False
        if self._compiler.busy:
            self._show_latest()
            return
        self._solver.submit(
            partial(self._solve, self._scene), partial(self._fitted, perf_counter()), self._failed
        )
        self._wait()

    def stop(self) -> bool:
        """Stops a running fit, or else a running study. False if there was neither."""
        if self.activity is Activity.SOLVING:
            self._solver.cancel()
            self._stopped = True
        elif self._student.busy:
            self._student.cancel()
            self._study_stopped = True
        else:
            return False
        self._show_latest()
        return True

    def restudy(self) -> None:
        """Starts the open view's study again, after it was stopped."""
        self._studied = self._requested_study = None
        self._offer(Snapshot(self._scene, self._fit))

    def _solve(self, scene: Scene) -> Iterator[Fit | None]:
        try:
            yield from fitting(scene, self._trainer)
        except Exception:
            self._trainer = Trainer()  # Its warm state can no longer be trusted.
            raise

    def _failed(self, error: Exception) -> None:
        self._fit = None
        self._show_latest()
        raise error

    def _fitted(self, asked_at: float, fit: Fit) -> None:
        self._fit = fit
        if fit.serves(self._scene):
            self._offer(Snapshot(self._scene, fit))
        elif self._is_recent(fit.scene, asked_at):
            self._offer(Snapshot(replace(fit.scene, view=self._scene.view), fit))

    def _is_recent(self, scene: Scene, asked_at: float) -> bool:
        """Whether a scene differs from the current one only as the frames of a drag do."""
        now = self._scene
        alike = (scene.axes, scene.explain, scene.model_hidden) == (now.axes, now.explain, now.model_hidden)
        return alike and asked_at > self._overtaken_at

    def _offer(self, snapshot: Snapshot) -> None:
        """Shows a snapshot, after its study if the open view is a quick one."""
        view, fit = snapshot.view, snapshot.current_fit
        if fit and needs_calibration(snapshot.scene, fit) and not self._calibrator.busy:
            self._calm.start()
        if view is None or fit is None or not snapshot.can_study:
            self._show(snapshot)
            return
        key = view.inputs(snapshot.scene)
        if key != self._requested_study:
            job = partial(view.study, snapshot.scene, fit, self._memory)
            if view.slow and self._requested_study is not None:
                self._student.cancel()
                job = partial(_after_a_lull, job)
            self._requested_study, self._study_stopped = key, False
            self._student.submit(
                job,
                partial(self._learned, perf_counter(), snapshot, key),
                finish=self.shown.emit if view.slow else None,
            )
        if view.slow or not self._student.busy or (self._studied and self._studied.key == key):
            self._show(snapshot)
        else:
            self._wait()

    def _learned(self, asked_at: float, snapshot: Snapshot, key: object, value: Any) -> None:
        self._studied = _Studied(key, value)
        latest, view = Snapshot(self._scene, self._fit), snapshot.view
        if view and latest.can_study and view.inputs(self._scene) == key:
            self._show(latest)
        elif view and not view.slow and self._is_recent(snapshot.scene, asked_at):
            self._show(replace(snapshot, scene=replace(snapshot.scene, view=self._scene.view)))

    def _calibrate(self) -> None:
        if self._fit and self._fit.serves(self._scene) and needs_calibration(self._scene, self._fit):
            self._calibrator.submit(partial(calibrating, self._fit), partial(self._fitted, 0.0))

    def _wait(self) -> None:
        if not self._patience.isActive():
            self._patience.start()

    def _show_latest(self) -> None:
        self._overtaken_at = perf_counter()
        self._show(Snapshot(self._scene, self._fit))

    def _show(self, snapshot: Snapshot) -> None:
        view = snapshot.view
        if view and self._studied and snapshot.can_study and view.inputs(snapshot.scene) == self._studied.key:
            snapshot = replace(snapshot, study=self._studied.value)
        self.snapshot = snapshot
        if snapshot.scene is self._scene:
            self._patience.stop()
        else:
            self._patience.start()
        self.shown.emit()
