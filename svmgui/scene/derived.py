"""Figures taken from the data when it is loaded or the user asks, and then left alone by edits."""

from dataclasses import replace

import numpy as np

from svmgui.scene.projection import embedding, positions
from svmgui.scene.rows import raw_features, scale, training_rows, usable
from svmgui.scene.scene import Scaling, Scene, Slice
from svmgui.scene.view import Box, View
from svmgui.svm.kernels import KERNELS, automatic_gamma

# Past this ratio of the model's two spans, equal scales would flatten the points into a line.
_MOST_UNEQUAL_SPANS = 3.0
_TUBE_ROOM = 2.6


def rederive(scene: Scene) -> Scene:
    """Takes the scaling, the slice and an automatic γ afresh from the training rows."""
    raw = raw_features(scene, training_rows(scene))
    scene = replace(scene, scaling=_scaling(scene, raw))
    scaled = scale(scene, raw)
    if scene.slice:
        scene = replace(scene, slice=_slice(scene, scene.slice, raw, scaled))
    if scene.automatic_gamma:
        scene = replace(scene, settings=replace(scene.settings, gamma=automatic_gamma(scaled)))
    return scene


def keep_in_domain(scene: Scene) -> Scene:
    """Forces min-max scaling while the kernel needs inputs ≥ 0, and only for that long."""
    if not KERNELS[scene.settings.kernel].needs_nonnegative:
        return _rescaled(scene) if scene.scaling.replaces else scene
    rows = training_rows(scene)
    columns = zip(scene.features, scene.scaling.offsets, strict=True)
    if any((scene.data.columns[column].values[rows] < offset).any() for column, offset in columns):
        return _rescaled(scene)
    return scene


def resplit(scene: Scene) -> Scene:
    """Holds out a seeded share of each class, always leaving it a training row."""
    held_out = None
    if scene.test_fraction > 0:
        held_out = np.zeros(len(scene.data), bool)
        rows = np.random.default_rng(scene.seed).permutation(np.flatnonzero(usable(scene)))
        strata = scene.data.labels[rows] if scene.kind == "classification" else np.zeros(len(rows))
        for stratum in np.unique(strata):
            members = rows[strata == stratum]
            held_out[members[: min(round(scene.test_fraction * len(members)), len(members) - 1)]] = True
    return rederive(replace(scene, data=replace(scene.data, held_out=held_out)))


def fit_view(scene: Scene) -> Scene:
    """Shows every point; at equal scales for the model where that leaves a readable picture."""
    box = Box.around(positions(scene))
    if scene.kind == "regression":
        tube = _TUBE_ROOM * scene.settings.epsilon * (scene.settings.task == "epsilon-svr")
        box = Box.centred(box.centre, np.maximum(box.size, (0, tube)))
        return replace(scene, view=View(box, None if scene.data.source else 1.0))
    if not scene.data.source:
        return replace(scene, view=View(box, 1.0))
    spread = embedding(scene).spread
    spans = box.size / spread
    comparable = spans.max() <= _MOST_UNEQUAL_SPANS * spans.min()
    return replace(scene, view=View(box, float(spread[1] / spread[0]) if comparable else None))


def scaling_figures(method: str, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The offset and spread of each column. A constant column gets a spread of 1."""
    if method == "none" or not len(raw):
        return np.zeros(raw.shape[1]), np.ones(raw.shape[1])
    low, high = raw.min(axis=0), raw.max(axis=0)
    extent = np.where(high > low, high - low, 1.0)
    if method == "minmax":
        return low, extent
    unit = (raw - low) / extent  # Neither a large offset nor large values can then spoil the variance.
    return low + extent * unit.mean(axis=0), np.where(high > low, extent * unit.std(axis=0), 1.0)


def _rescaled(scene: Scene) -> Scene:
    """The user did not ask for other units, so their γ is converted to them, and later back."""
    changed = rederive(scene)
    if scene.automatic_gamma or changed.scaling.method == scene.scaling.method:
        return changed
    raw = raw_features(scene, training_rows(scene))
    ratio = automatic_gamma(scale(changed, raw)) / automatic_gamma(scale(scene, raw))
    gamma = float(f"{np.clip(scene.settings.gamma * ratio, 1e-100, 1e100):.14g}")
    return replace(changed, settings=replace(changed.settings, gamma=gamma))


def _scaling(scene: Scene, raw: np.ndarray) -> Scaling:
    chosen = method = scene.scaling.replaces or scene.scaling.method
    offsets, spreads = scaling_figures(method, raw)
    if KERNELS[scene.settings.kernel].needs_nonnegative and (raw < offsets).any():
        method = "minmax"
        offsets, spreads = scaling_figures(method, raw)
    replaces = chosen if chosen != method else None
    return Scaling(method, tuple(offsets.tolist()), tuple(spreads.tolist()), replaces)


def _slice(scene: Scene, plane: Slice, raw: np.ndarray, scaled: np.ndarray) -> Slice:
    through = raw.mean(axis=0) if len(raw) else np.zeros(raw.shape[1])
    components: tuple[tuple[float, ...], ...] = ()
    if plane.principal and scene.kind != "regression" and len(raw):
        centred = scaled - scaled.mean(axis=0)
        leading = np.linalg.eigh(centred.T @ centred).eigenvectors.T[::-1][:2]
        # An eigenvector's sign is arbitrary; fixing it keeps the picture the same on every machine.
        components = tuple(tuple((row * np.sign(row[np.abs(row).argmax()])).tolist()) for row in leading)
    return replace(plane, through=tuple(through.tolist()), components=components)
