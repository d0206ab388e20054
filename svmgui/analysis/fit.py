"""The Fit: a scene's solved model, and what it says about each of the scene's rows."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import TypeVar

import numpy as np

from svmgui.scene.rows import held_out_rows, scaled_features, targets, training_rows
from svmgui.scene.scene import Scene
from svmgui.svm.model import Machine, Model
from svmgui.svm.probability import Calibration, calibrate
from svmgui.svm.status import Status
from svmgui.svm.trainer import Trainer

T = TypeVar("T")

_FIRST_GLIMPSE_SECONDS = 0.06
_GLIMPSE_SECONDS = 0.3
_KERNEL_TERMS_PER_SLICE = 20_000_000


@dataclass(frozen=True, eq=False)
class Fit:
    scene: Scene
    model: Model
    rows: np.ndarray
    """The scene's training rows; the model's row i is the scene's row rows[i]."""
    values: np.ndarray
    """f for every machine and scene row. NaN for skipped rows, and for all while the solver runs."""
    seconds: float
    progress: float = 1.0
    calibration: Calibration | None = None
    calibrated: bool = False
    """Whether Platt scaling was tried. If it was and there is no calibration, it was withheld."""

    def serves(self, scene: Scene) -> bool:
        return self.scene.problem == scene.problem

    @property
    def finished(self) -> bool:
        return self.model.status != Status.RUNNING

    @property
    def solved(self) -> bool:
        """Whether there is a finished model to read numbers from."""
        return self.finished and bool(self.model.machines)

    @cached_property
    def predicted(self) -> np.ndarray:
        """For each scene row, as floats: a class code, ±1 or a value; NaN where there is none."""
        if not self.solved:
            return np.full(len(self.scene.data), np.nan)
        return decided(self.model, self.values)

    @cached_property
    def wrong(self) -> np.ndarray:
        """True for each misclassified row, or each outlier."""
        if self.scene.kind == "classification":
            return np.isfinite(self.predicted) & (self.predicted != self.scene.data.labels)
        return (self.predicted < 0) & (self.scene.kind == "novelty")

    def focus(self, scene: Scene) -> int | None:
        """The index of the one machine on show, or None when the picture is of a vote."""
        pairs = [(machine.positive, machine.negative) for machine in self.model.machines]
        return 0 if len(pairs) == 1 else pairs.index(scene.solo) if scene.solo in pairs else None

    def machines_shown(self, scene: Scene) -> tuple[Machine, ...]:
        focus = self.focus(scene)
        return self.model.machines if focus is None else (self.model.machines[focus],)

    def support(self, machines: tuple[Machine, ...]) -> "Support":
        count = len(self.scene.data)
        alpha, slack = np.zeros(count), np.zeros(count)
        free, bound = np.zeros(count, bool), np.zeros(count, bool)
        for machine in machines:
            rows = self.rows[machine.rows]
            alpha[rows] = np.maximum(alpha[rows], machine.alpha)
            slack[rows] = np.maximum(slack[rows], machine.slack)
            free[rows] |= machine.free
            bound[rows] |= machine.bound
        return Support(alpha, slack, free & ~bound, bound)


@dataclass(frozen=True, eq=False)
class Support:
    """For each scene row, over some machines: its largest α and ξ, and its kind."""

    alpha: np.ndarray
    slack: np.ndarray
    free: np.ndarray
    bound: np.ndarray


def decided(model: Model, values: np.ndarray) -> np.ndarray:
    """Predictions as floats; NaN where a value of f is missing."""
    known = np.isfinite(values).all(axis=0)
    return np.where(known, model.decide(np.where(known, values, 0)), np.nan)


def fitting(scene: Scene, trainer: Trainer) -> Iterator[Fit | None]:
    """Solves in short slices. Yields None between them, a Fit so far now and then, and the Fit last."""
    import_module("svmgui.svm.solver")  # Loading the solver is no part of the time that a fit reports.
    start = time.perf_counter()
    rows = training_rows(scene)
    next_glimpse = start + _FIRST_GLIMPSE_SECONDS
    for progress in trainer.fit(scaled_features(scene, rows), targets(scene, rows), scene.settings):
        now = time.perf_counter()
        if now < next_glimpse:
            yield None
            continue
        model = trainer.model()
        next_glimpse = now + max(_GLIMPSE_SECONDS, 10 * (time.perf_counter() - now))
        unknown = np.broadcast_to(np.nan, (len(model.machines), len(scene.data)))
        yield Fit(scene, model, rows, unknown, now - start, progress)
    model = trainer.model()
    seconds = time.perf_counter() - start
    values = np.full((len(model.machines), len(scene.data)), np.nan)
    if model.machines:
        values[:, rows] = model.training_decision()
        pending = held_out_rows(scene)
        step = max(16, _KERNEL_TERMS_PER_SLICE // (1 + len(model.support) * len(scene.features)))
        for first in range(0, len(pending), step):
            part = pending[first : first + step]
            values[:, part] = model.decision(scaled_features(scene, part))
            yield None
    yield Fit(scene, model, rows, values, seconds)


def needs_calibration(scene: Scene, fit: Fit) -> bool:
    return (
        "probability" in scene.layers and scene.kind == "classification" and fit.solved and not fit.calibrated
    )


def calibrating(fit: Fit) -> Iterator[Fit | None]:
    """Yields None between slices of work, and last the same Fit with its probabilities."""
    scene = fit.scene
    steps = calibrate(scaled_features(scene, fit.rows), targets(scene, fit.rows), scene.settings, scene.seed)
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            yield replace(fit, calibration=finished.value, calibrated=True)
            return
        yield None


def solve(scene: Scene, trainer: Trainer | None = None) -> Fit:
    """The finished Fit, with probabilities if the scene shows them. A trainer gives a warm start."""
    fit = last_result(fitting(scene, trainer or Trainer()))
    return last_result(calibrating(fit)) if needs_calibration(scene, fit) else fit


def last_result(job: Iterator[T | None]) -> T:
    """Runs a background job to its end, here and now."""
    return deque((result for result in job if result is not None), maxlen=1)[0]
