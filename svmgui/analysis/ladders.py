"""The values of C (or ν) and γ that are worth trying. They follow the data, not the present settings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmgui.analysis.refits import Sample
from svmgui.scene.parameters import parameters_in_use
from svmgui.scene.scene import Scene
from svmgui.svm.kernels import automatic_gamma
from svmgui.svm.settings import Settings
from svmgui.svm.tasks import largest_nu

RUNGS = 11


@dataclass(frozen=True)
class Ladder:
    name: str
    values: tuple[float, ...]

    def position(self, settings: Settings) -> float:
        """Where the present value lies, counted in rungs; NaN if it is off the ladder."""
        rungs, value = np.log(self.values), math.log(getattr(settings, self.name))
        return float(np.interp(value, rungs, np.arange(len(rungs)), np.nan, np.nan))


def tuned_names(settings: Settings) -> list[str]:
    """The penalty, if there is one, and then γ, if the kernel has it."""
    names = [parameter.name for parameter in parameters_in_use(settings)]
    return [name for name in names if name in ("C", "nu")][:1] + ["gamma"] * ("gamma" in names)


def problem_without(scene: Scene, names: Sequence[str]) -> object:
    """Equal for two scenes whose problems differ at most in these parameters."""
    blanks: dict = dict.fromkeys(names, 1.0)
    return replace(scene, settings=replace(scene.settings, **blanks)).problem, scene.seed


def ladders_for(scene: Scene, sample: Sample) -> tuple[Ladder, ...]:
    return tuple(Ladder(name, _values(scene, sample, name)) for name in tuned_names(scene.settings))


def changes_at(ladders: Sequence[Ladder], cell: Sequence[int]) -> dict:
    """The settings that a cell stands for, given its rung on each ladder."""
    return {ladder.name: ladder.values[rung] for ladder, rung in zip(ladders, cell, strict=True)}


def penalty_decade(scene: Scene, sample: Sample) -> int:
    """The power of ten of a middling C. In regression, C has the units of the target."""
    spread = float(np.std(sample.targets)) if scene.kind == "regression" else 1.0
    return round(math.log10(spread)) if 0 < spread < math.inf else 0


def _values(scene: Scene, sample: Sample, name: str) -> tuple[float, ...]:
    if name == "nu":
        shares = np.linspace(0.08, 0.88, RUNGS)
        return tuple(float(f"{nu:.2g}") for nu in shares * largest_nu(sample.targets, scene.settings))
    if name == "C":
        first = 2 * penalty_decade(scene, sample) - 4
    else:
        first = round(2 * math.log10(automatic_gamma(sample.features))) - RUNGS // 2
    return tuple(float(f"{3 if half % 2 else 1}e{half // 2}") for half in range(first, first + RUNGS))
