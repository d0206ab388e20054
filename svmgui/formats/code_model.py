"""A fitted model as the plain facts that every generator of code needs."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from svmgui.formats.errors import FormatError
from svmgui.scene.parameters import parameters_in_use
from svmgui.scene.rows import held_out_rows, raw_features, targets, training_rows
from svmgui.scene.scene import Scene
from svmgui.svm.kernels import KERNELS
from svmgui.svm.model import Model

LIBSVM_KERNELS = ("linear", "poly", "rbf", "sigmoid")
"""In the order of LIBSVM's numbers. scikit-learn and e1071 are built on it, and have the same four."""
_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Code:
    text: str
    notes: list[str]
    """Where the target differs from svmgui. They are comments in the text too."""
    files: dict[Path, bytes] = field(default_factory=dict)
    """Data that the text refers to, and that the caller must write."""


@dataclass(frozen=True, eq=False)
class Trained:
    scene: Scene
    model: Model

    @property
    def against_rest(self) -> bool:
        return self.scene.settings.multiclass == "ovr" and len(self.model.classes) > 2

    @property
    def weighted(self) -> bool:
        return self.scene.settings.is_soft_c_svc

    @property
    def parameters(self) -> dict[str, float]:
        """By svmgui's names. A C above every α gives exactly the hard margin."""
        settings = self.scene.settings
        values = {p.name: getattr(settings, p.name) for p in parameters_in_use(settings)}
        if settings.has_hard_margin:
            largest = max(1.0, *(machine.alpha.max() for machine in self.model.machines))
            values = {"C": float(10 ** np.ceil(np.log10(largest) + 1))} | values
        if "degree" in values:
            values["degree"] = int(values["degree"])
        return values | {"tol": settings.tol}

    @property
    def class_weights(self) -> dict[int, float]:
        """By class code; empty if all are 1. One-vs-rest balances each machine apart, which is left out."""
        if not self.weighted:
            return {}
        settings, classes = self.scene.settings, self.model.classes
        counts = np.bincount(targets(self.scene, training_rows(self.scene)))
        weights = np.array(settings.class_weights + (1.0,) * len(counts))[list(classes)]
        if settings.balanced and not self.against_rest:
            weights *= counts.sum() / len(classes) / counts[list(classes)]
        return {} if (weights == 1).all() else dict(zip(classes, weights.tolist(), strict=True))

    def notes(self, target: str) -> list[str]:
        if self.scene.settings.has_hard_margin:
            return [f"{target} has no hard margin, so C is set above every alpha, which is the same model."]
        if self.scene.kind == "novelty":
            return [f"{target} may put a point that lies exactly on the boundary on either side."]
        return []

    def require_libsvm(self, target: str) -> None:
        kernel = KERNELS[self.scene.settings.kernel]
        if kernel.name not in LIBSVM_KERNELS:
            raise FormatError(f"{target} has no {kernel.title} kernel; the scikit-learn script defines one.")
        if self.against_rest:
            raise FormatError(f"{target} trains only one-vs-one; the scikit-learn script has one-vs-rest.")

    def table(self) -> str:
        """CSV of numbers alone: the unscaled features, y where there is one, and 1 for each test row."""
        scene, held_out = self.scene, held_out_rows(self.scene)
        rows = np.union1d(training_rows(scene), held_out)
        columns = {f"x{k}": values for k, values in enumerate(raw_features(scene, rows).T, 1)}
        if scene.kind != "novelty":
            columns["y"] = targets(scene, rows)
        cells = np.column_stack([*columns.values(), np.isin(rows, held_out)])
        lines = [",".join([*columns, "test"])]
        for first in range(0, len(cells), _ROWS_AT_ONCE):
            lines += [",".join(map(numeral, row)) for row in cells[first : first + _ROWS_AT_ONCE].tolist()]
        return "\n".join(lines) + "\n"


def numeral(value: float) -> str:
    """In full precision, as Python, R and C all read it."""
    return repr(float(value)).removesuffix(".0")


def numerals(values: tuple[float, ...]) -> str:
    return ", ".join(map(numeral, values))
