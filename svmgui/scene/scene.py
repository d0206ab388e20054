"""The Scene: one frozen value with everything needed to reproduce a picture."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from svmgui.scene.data import Data
from svmgui.scene.layers import DEFAULT_LAYERS
from svmgui.scene.view import View
from svmgui.svm.settings import Settings
from svmgui.svm.tasks import TASKS

ScalingMethod = Literal["none", "standard", "minmax"]


@dataclass(frozen=True)
class Scaling:
    """The model sees (value − offset) / spread, with one pair of figures per feature."""

    method: ScalingMethod = "none"
    offsets: tuple[float, ...] = (0.0, 0.0)
    spreads: tuple[float, ...] = (1.0, 1.0)
    replaces: ScalingMethod | None = None
    """The user's own choice, while a kernel that needs inputs ≥ 0 forces min-max."""


@dataclass(frozen=True)
class Slice:
    """Training on all features, and the plane through their space that the picture shows."""

    excluded: tuple[int, ...] = ()
    through: tuple[float, ...] = ()
    """A point of the plane, in original units, one value per feature."""
    principal: bool = False
    components: tuple[tuple[float, ...], ...] = ()
    """The first two principal directions of the scaled features, when `principal`."""


@dataclass(frozen=True, eq=False)
class Ghost:
    """A boundary pinned for comparison."""

    label: str
    paths: tuple[np.ndarray, ...]


@dataclass(frozen=True)
class Recipe:
    """How generated points were made. It is dropped once the user edits them."""

    name: str
    size: int
    noise: float


@dataclass(frozen=True, eq=False)
class Scene:
    data: Data
    x: int = 0
    y: int = 1
    """The plotted columns. In regression, `y` is the target."""
    settings: Settings = field(default_factory=Settings)
    automatic_gamma: bool = False
    """Whether γ is set afresh when the features, scaling or split change. Edits never touch it."""
    scaling: Scaling = Scaling()
    slice: Slice | None = None
    test_fraction: float = 0.0
    seed: int = 0
    recipe: Recipe | None = None

    view: View = field(default_factory=View)
    layers: frozenset[str] = DEFAULT_LAYERS
    solo: tuple[int, int | None] | None = None
    """The (positive, negative) classes of the one sub-classifier to show."""
    model_hidden: bool = False
    ghosts: tuple[Ghost, ...] = ()
    picked: tuple[int, ...] = ()
    explain: str = ""
    explain_options: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        return TASKS[self.settings.task].kind

    @property
    def features(self) -> tuple[int, ...]:
        """The columns that the model trains on."""
        plotted = (self.x,) if self.kind == "regression" else (self.x, self.y)
        if self.slice is None:
            return plotted
        left_out = {*self.slice.excluded, self.y}.difference(plotted)
        return tuple(column for column in range(len(self.data.columns)) if column not in left_out)

    @property
    def problem(self) -> tuple[object, ...]:
        """Equal for two scenes exactly when one fit serves both."""
        target = self.y if self.kind == "regression" else None
        return self.data, self.features, target, self.settings, self.scaling

    @property
    def axes(self) -> tuple[object, ...]:
        """Equal for two scenes when a position on the canvas means the same in both."""
        components = self.slice.components if self.slice else ()
        return self.data.source, self.data.names[self.x], self.data.names[self.y], components
