"""A scene's points, and the plane that separates them, in three dimensions of a feature space."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.lifts import ExplicitMap, project
from svmgui.explain.linking import sampled
from svmgui.scene.projection import embedding, positions
from svmgui.scene.rows import scaled_features, targets, usable
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box
from svmgui.svm.kernels import kernel_matrix
from svmgui.svm.model import Machine, Model
from svmgui.svm.trainer import Trainer

MOST_ROWS = 600
_HEADROOM = 1.08
_LARGEST_FEATURE = 1e100
_PROJECTED_AXES = ("", "", "along w")


@dataclass(frozen=True, eq=False)
class Lift:
    rows: np.ndarray
    total: int
    flat: np.ndarray
    """The rows on the floor of the cube, laid out as on the canvas."""
    risen: np.ndarray
    """The rows in the cube, where feature-space point p is at (p − centre) / half."""
    centre: np.ndarray
    half: np.ndarray
    axes: tuple[str, ...]
    model: Model
    """The SVM in this space."""
    normal: np.ndarray | None
    offset: float
    """In the cube, f = normal·p + offset. There is no normal if there is no plane."""
    explicit: ExplicitMap | None

    @property
    def projected(self) -> bool:
        return self.axes == _PROJECTED_AXES

    @property
    def machine(self) -> Machine | None:
        return self.model.machines[0] if self.model.machines else None

    def in_cube(self, mapped: np.ndarray) -> np.ndarray:
        return (_padded(mapped) - self.centre) / self.half


def kernel_lift(scene: Scene, fit: Fit) -> Lift:
    """The canvas's own model, in its kernel's space."""
    known = np.isfinite(fit.values[0]) if fit.solved else np.isin(np.arange(len(scene.data)), fit.rows)
    rows = sampled(scene, np.flatnonzero(known), MOST_ROWS)
    features = scaled_features(scene, rows)
    if scene.settings.kernel == "linear":
        features = features - features.mean(axis=0)  # Far from the origin, centring K would lose every digit.
    gram = kernel_matrix(scene.settings, features, features)
    return _projected(scene, rows, fit.model, gram, fit.values[0, rows] if fit.solved else None, None)


def explicit_lift(scene: Scene, fit: Fit, explicit: ExplicitMap, trainer: Trainer) -> Iterator[Lift | None]:
    """A linear SVM, with the scene's other settings, trained on the mapped points."""
    mapped = explicit(scaled_features(scene, fit.rows))
    for _ in trainer.fit(mapped, targets(scene, fit.rows), replace(scene.settings, kernel="linear")):
        yield None
    model, rows = trainer.model(), sampled(scene, np.flatnonzero(usable(scene)), MOST_ROWS)
    mapped = np.nan_to_num(explicit(scaled_features(scene, rows))).clip(-_LARGEST_FEATURE, _LARGEST_FEATURE)
    if len(explicit.names) > 3:
        centred = mapped - mapped.mean(axis=0)
        values = model.decision(mapped)[0] if model.machines else None
        yield _projected(scene, rows, model, centred @ centred.T, values, explicit)
        return
    points = _padded(mapped)
    centre, half = _bounds(points)
    normal, offset = None, 0.0
    if model.machines and (machine := model.machines[0]).norm and machine.weights is not None:
        weights = _padded(machine.weights[None])[0]
        normal, offset = weights * half, float(weights @ centre + machine.bias)
    axes = (*explicit.names, "", "")[:3]
    risen, total = (points - centre) / half, int(usable(scene).sum())
    yield Lift(rows, total, _floor(scene, rows), risen, centre, half, axes, model, normal, offset, explicit)


def sheet(scene: Scene, lift: Lift, rings: int = 6, spokes: int = 12) -> tuple[np.ndarray, np.ndarray]:
    """A cobweb on the canvas, flat and risen, each of shape (segments, 2, 3)."""
    assert lift.explicit is not None
    box = Box.around(positions(scene)[lift.rows], (_HEADROOM - 1) / 2)
    circles = np.outer(np.arange(1, rings + 1) / rings, np.exp(2j * np.pi * np.linspace(0, 1, 49)))
    rays = np.outer(np.exp(2j * np.pi * np.arange(spokes) / spokes), np.linspace(0, 1, 13))
    ends = np.concatenate([np.stack([lines[:, :-1], lines[:, 1:]], -1).ravel() for lines in (circles, rays)])
    flat = np.column_stack([ends.real, ends.imag, -np.ones(len(ends))])
    mapped = lift.explicit(embedding(scene).features_at(box.centre + flat[:, :2] * box.size / 2))
    return flat.reshape(-1, 2, 3), lift.in_cube(mapped).reshape(-1, 2, 3)


def _projected(
    scene: Scene,
    rows: np.ndarray,
    model: Model,
    gram: np.ndarray,
    values: np.ndarray | None,
    explicit: ExplicitMap | None,
) -> Lift:
    norm, flat = model.machines[0].norm if model.machines else 0.0, _floor(scene, rows)
    heights = values / norm if values is not None and norm else np.zeros(len(rows))
    points = project(np.where(np.isfinite(gram), gram, 0).clip(-1e250, 1e250), heights, flat[:, :2])
    centre, half = _bounds(points)
    half[:2] = half[:2].max()
    normal = np.array([0, 0, norm * half[2]]) if norm else None
    risen, total = (points - centre) / half, int(usable(scene).sum())
    return Lift(
        rows, total, flat, risen, centre, half, _PROJECTED_AXES, model, normal, norm * centre[2], explicit
    )


def _padded(mapped: np.ndarray) -> np.ndarray:
    return np.column_stack([mapped, np.zeros((len(mapped), 3 - mapped.shape[1]))])


def _bounds(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    low, high = points.min(axis=0), points.max(axis=0)
    half = _HEADROOM * (high - low) / 2
    return (low + high) / 2, np.where(half > 0, half, half.max() or 1.0)


def _floor(scene: Scene, rows: np.ndarray) -> np.ndarray:
    places = positions(scene)[rows]
    box = Box.around(places, (_HEADROOM - 1) / 2)
    return np.column_stack([2 * (places - box.centre) / box.size, -np.ones(len(rows))])
