"""A plane through feature space, on which a model is drawn."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Plane:
    """The points `origin + u * across + v * up`; `across` and `up` are perpendicular, of any length."""

    origin: np.ndarray
    across: np.ndarray
    up: np.ndarray

    def nodes(self, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
        """The grid's points, as an array of shape (len(vs), len(us), d)."""
        return self.origin + us[None, :, None] * self.across + vs[:, None, None] * self.up
