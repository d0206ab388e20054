"""A trained model: an immutable snapshot that any thread may use. Importing this does not import Numba."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from svmgui.svm.machine import Machine
from svmgui.svm.plane import Plane
from svmgui.svm.settings import Settings
from svmgui.svm.status import Status
from svmgui.svm.tasks import TASKS

if TYPE_CHECKING:
    from svmgui.svm.expansion import Expansion

__all__ = ["Machine", "Model"]


@dataclass(frozen=True, eq=False)
class Model:
    settings: Settings
    status: Status
    classes: tuple[int, ...] = ()
    machines: tuple[Machine, ...] = ()
    """Empty when there is no usable model."""
    points: np.ndarray = field(default_factory=lambda: np.empty((0, 0)), repr=False)
    """The training rows as the kernel takes them, (d, n)."""

    @cached_property
    def support(self) -> np.ndarray:
        if len(self.machines) == 1:
            return (self.machines[0].solution.coef != 0).nonzero()[0]
        used = np.zeros(self.points.shape[1], bool)
        for machine in self.machines:
            used[machine.rows[machine.coef != 0]] = True
        return used.nonzero()[0]

    @property
    def objective(self) -> float:
        return float(sum(machine.objective for machine in self.machines))

    @property
    def iterations(self) -> int:
        return sum(machine.solution.iterations for machine in self.machines)

    @property
    def flat(self) -> bool:
        return bool(self.machines) and all(machine.constant is not None for machine in self.machines)

    @cached_property
    def _expansion(self) -> "Expansion":
        from svmgui.svm.expansion import Expansion

        return Expansion(self.settings, self.machines, self.points, self.support)

    def decision(self, X: np.ndarray) -> np.ndarray:
        """f of every machine at every row, (machines, m); NaN where the kernel is undefined."""
        return self._expansion.at_rows(X) if self.machines else np.empty((0, len(X)))

    def training_decision(self) -> np.ndarray:
        if all(len(machine.rows) == self.points.shape[1] for machine in self.machines):
            shape = (len(self.machines), self.points.shape[1])
            return np.array([machine.values for machine in self.machines]).reshape(shape)
        values = self._expansion.at_points(self.points)
        for row, machine in zip(values, self.machines, strict=True):
            row[machine.rows] = machine.values
        return values

    def grid(self, plane: Plane, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
        """f at origin + us[j]·across + vs[i]·up, (machines, len(vs), len(us)), for ascending us and vs."""
        from svmgui.svm.grids import on_grid

        if not (self.machines and len(us) and len(vs)):
            return np.empty((len(self.machines), len(vs), len(us)))
        return on_grid(self._expansion, plane, np.asarray(us, float), np.asarray(vs, float))

    def grid_cost(self, plane: Plane) -> float:
        """Rough nanoseconds for each node of a grid."""
        from svmgui.svm.grids import node_cost

        return node_cost(self._expansion, plane) if self.machines else 1.0

    def votes(self, values: np.ndarray) -> np.ndarray:
        """How many machines choose each class, (classes, ...). f = 0 is a vote for `negative`."""
        votes = np.zeros((len(self.classes), *values.shape[1:]), np.int16)
        place = {code: k for k, code in enumerate(self.classes)}
        for machine, f in zip(self.machines, values, strict=True):
            if machine.positive is not None:
                votes[place[machine.positive]] += f > 0
            if machine.negative is not None:
                votes[place[machine.negative]] += f <= 0
        return votes

    def decide(self, values: np.ndarray) -> np.ndarray:
        """Predictions from values of shape (machines, ...). Ties go to the lowest class code."""
        kind = TASKS[self.settings.task].kind
        if kind == "regression":
            return values[0]
        if kind == "novelty":
            return np.where(values[0] >= -self.machines[0].tolerance, 1, -1)
        if len(self.classes) == 2:
            return np.where(values[0] > 0, self.classes[1], self.classes[0])
        scores = values if self.machines[0].negative is None else self.votes(values)
        return np.array(self.classes)[scores.argmax(axis=0)]

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.decide(self.decision(X))
