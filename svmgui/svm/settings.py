"""Everything that chooses a model, apart from its data."""

from dataclasses import dataclass
from typing import Literal

MAX_CLASSES = 20


@dataclass(frozen=True)
class Settings:
    task: str = "c-svc"
    kernel: str = "rbf"
    C: float = 1.0
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0
    nu: float = 0.5
    epsilon: float = 0.1
    hard_margin: bool = False
    balanced: bool = False
    class_weights: tuple[float, ...] = ()
    """Multiplies C, by class code. Classes past the end weigh 1."""
    multiclass: Literal["ovo", "ovr"] = "ovo"
    tol: float = 1e-6
    """Tight enough that free support vectors sit on the drawn margin."""

    @property
    def has_hard_margin(self) -> bool:
        """`hard_margin` is remembered across tasks, but only C-SVC heeds it."""
        return self.hard_margin and self.task == "c-svc"

    @property
    def is_soft_c_svc(self) -> bool:
        """The one case in which class weights apply."""
        return self.task == "c-svc" and not self.hard_margin
