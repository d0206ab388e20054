"""Evaluates all the machines of a model at any points."""

import numpy as np

from svmgui.svm.kernels import KERNELS
from svmgui.svm.machine import Machine
from svmgui.svm.settings import Settings
from svmgui.svm.sums import add_kernel_sums, as_points, packed, undefined
from svmgui.svm.work import finish

_CHUNK = 8192


class Expansion:
    """Machine m is biases[m] + Σⱼ coefs[m, j]·K(sources[:, j], x), plus w·φ(x) if it is in `directions`."""

    def __init__(
        self, settings: Settings, machines: tuple[Machine, ...], points: np.ndarray, support: np.ndarray
    ) -> None:
        self.settings, self.kernel = settings, packed(settings)
        self.biases = np.empty(len(machines))
        self.directions = {}
        expanded = {}
        for m, machine in enumerate(machines):
            solution = machine.solution
            self.biases[m] = solution.bias / solution.margin
            if machine.constant is not None:
                self.biases[m] = machine.constant
            elif solution.direction is None:
                expanded[m] = machine
            else:
                self.directions[m] = (
                    solution.direction.features,
                    solution.direction.weights / solution.margin,
                )
        self.sources = points.take(support if expanded else support[:0], 1)
        self.coefs = np.zeros((len(machines), self.sources.shape[1]))
        for m, machine in expanded.items():
            if len(machine.rows) == points.shape[1]:
                self.coefs[m] = machine.coef[support]
                continue
            used = machine.coef.nonzero()[0]
            self.coefs[m, support.searchsorted(machine.rows[used])] = machine.coef[used]

    def at_rows(self, X: np.ndarray) -> np.ndarray:
        return self.at_points(as_points(np.asarray(X).reshape(-1, len(self.sources)), self.settings))

    def at_points(self, points: np.ndarray) -> np.ndarray:
        n = points.shape[1]
        values = np.zeros((len(self.biases), n))
        finish(add_kernel_sums(self.kernel, self.sources, self.coefs, points, values))
        for m, (features, weights) in self.directions.items():
            for start in range(0, n, _CHUNK):
                mapped = features(points[:, start : start + _CHUNK])[0]
                values[m, start : start + _CHUNK] = np.einsum("d,dn->n", weights, mapped)
        values += self.biases[:, None]
        if KERNELS[self.settings.kernel].needs_nonnegative:
            values[:, undefined(points)] = np.nan
        return values
