"""How the canvas's two axes sit in the space of the model's features."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmgui.scene.data import Data
from svmgui.scene.rows import scale, usable
from svmgui.scene.scene import Scaling, Scene, Slice
from svmgui.svm.plane import Plane


@dataclass(frozen=True, eq=False)
class Embedding:
    """Canvas position p is plane position (p − offset) / spread."""

    plane: Plane
    offset: np.ndarray
    spread: np.ndarray

    @property
    def directions(self) -> np.ndarray:
        return np.array([self.plane.across, self.plane.up])

    def features_at(self, positions: np.ndarray) -> np.ndarray:
        """The model's inputs at canvas positions of shape (n, 2)."""
        return self.plane.origin + ((positions - self.offset) / self.spread) @ self.directions

    def positions_of(self, features: np.ndarray) -> np.ndarray:
        """The canvas positions nearest to the model's inputs."""
        return (features - self.plane.origin) @ self.directions.T * self.spread + self.offset


def is_principal(scene: Scene) -> bool:
    return scene.slice is not None and bool(scene.slice.components)


def embedding(scene: Scene) -> Embedding:
    features = scene.features
    origin = scale(scene, np.array(scene.slice.through)) if scene.slice else np.zeros(len(features))
    offset, spread = np.zeros(2), np.ones(2)
    if scene.slice and scene.slice.components:
        directions = np.array(scene.slice.components)
    else:
        directions = np.zeros((2, len(features)))
        for axis, column in enumerate((scene.x,) if scene.kind == "regression" else (scene.x, scene.y)):
            feature = features.index(column)
            directions[axis, feature], origin[feature] = 1, 0
            offset[axis], spread[axis] = scene.scaling.offsets[feature], scene.scaling.spreads[feature]
    return Embedding(Plane(origin, directions[0], directions[1]), offset, spread)


def positions(scene: Scene) -> np.ndarray:
    """Every row's place on the canvas, shape (n, 2); NaN for rows that are skipped."""
    if scene.slice and scene.slice.components:
        places = _projected(scene.data, scene.features, scene.scaling, scene.slice).copy()
    else:
        places = np.column_stack([scene.data.columns[column].values for column in (scene.x, scene.y)])
    places[~usable(scene)] = np.nan
    return places


def axis_names(scene: Scene) -> tuple[str, str]:
    if is_principal(scene):
        return "first principal component", "second principal component"
    return scene.data.names[scene.x], scene.data.names[scene.y]


def column_shifts(scene: Scene, by: np.ndarray) -> dict[int, np.ndarray]:
    """The change in each column that moves rows by `by`, of shape (..., 2), on the canvas."""
    if not is_principal(scene):
        return {scene.x: by[..., 0], scene.y: by[..., 1]}
    shifts = by @ embedding(scene).directions * scene.scaling.spreads
    return {column: shifts[..., feature] for feature, column in enumerate(scene.features)}


@lru_cache(maxsize=2)
def _projected(data: Data, features: tuple[int, ...], scaling: Scaling, plane: Slice) -> np.ndarray:
    weights = np.array(plane.components) / scaling.spreads
    places = np.zeros((2, len(data)))
    for feature, column in enumerate(features):
        places += weights[:, feature, None] * (data.columns[column].values - plane.through[feature])
    return places.T
