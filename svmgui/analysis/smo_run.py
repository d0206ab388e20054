"""A recording of the solver's own pair updates from α = 0, from which any moment can be rebuilt."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.scene.rows import scaled_features
from svmgui.svm.model import Machine, Model
from svmgui.svm.settings import MAX_CLASSES
from svmgui.svm.work import PIECE

if TYPE_CHECKING:
    from svmgui.svm.stepping import History, Stepper

MOST_STEPS = 20_000
KKT_TOLERANCE = 1e-3
"""Smaller violations could not be seen."""
_FIRST_GLIMPSE = 200


@dataclass(frozen=True, eq=False)
class Run:
    rows: np.ndarray
    """The scene's rows that take part. Steps count among these."""
    stepper: "Stepper"
    steps: "History"
    pairs: np.ndarray
    alphas: np.ndarray
    """Each pair's α after its step."""
    primal: np.ndarray
    dual: np.ndarray
    """Before the first step, and after each."""
    complete: bool
    converged: bool

    @property
    def length(self) -> int:
        return len(self.steps)

    def alpha(self, taken: int) -> np.ndarray:
        alpha = np.zeros(len(self.rows))
        alpha[self.pairs[:taken].ravel()] = self.alphas[:taken].ravel()  # The last write to each wins.
        return alpha

    def machine(self, taken: int) -> Machine:
        return model_after(self, taken).machines[0]


@lru_cache(maxsize=2)
def model_after(run: Run, taken: int) -> Model:
    return run.stepper.model(run.alpha(taken))


def recording(
    fit: Fit, rows: np.ndarray, chosen: Mapping[int, tuple[int, int]], wanted: int
) -> Iterator[Run | None]:
    """SMO on some of a two-class fit's rows, with the `chosen` pairs of scene rows at some steps.

    A long run is also yielded unfinished, once it is past the `wanted` step.
    """
    from svmgui.svm.stepping import Stepper

    scene, machine = fit.scene, fit.model.machines[0]
    by_code = scene.settings.class_weights + (1.0,) * MAX_CLASSES
    settings = replace(scene.settings, class_weights=tuple(by_code[code] for code in fit.model.classes))
    signs = np.where(scene.data.labels[rows] == machine.positive, 1.0, -1.0)
    stepper = Stepper(scaled_features(scene, rows), signs, settings)
    index = {row: place for place, row in enumerate(rows.tolist())} if chosen else {}
    pairs = {at: (index[a], index[b]) for at, (a, b) in chosen.items() if a != b and {a, b} <= index.keys()}

    def so_far(complete: bool) -> Run:
        steps = stepper.history
        records = steps.pairs, steps.alphas, steps.primal, steps.dual
        return Run(rows, stepper, steps, *records, complete, stepper.converged)

    taken, glimpse, stride = 0, max(_FIRST_GLIMPSE, wanted + 1), int(2 * PIECE / stepper.step_cost) + 1
    while taken < MOST_STEPS and not stepper.converged:
        if taken >= glimpse:
            glimpse = 4 * taken
            yield so_far(complete=False)
        else:
            yield None
        stop = min(taken + stride, MOST_STEPS, *(at for at in pairs if at > taken))
        stepper.run(stop - taken, pairs.get(taken))
        taken = len(stepper.history)
    yield so_far(complete=True)


def violators(machine: Machine) -> np.ndarray:
    """True where α could rise although y·f(x) < 1, or could fall although y·f(x) > 1."""
    excess, tolerance = machine.signs * machine.values - 1, max(KKT_TOLERANCE, machine.tolerance)
    return (~machine.bound & (excess < -tolerance)) | ((machine.alpha > 0) & (excess > tolerance))
