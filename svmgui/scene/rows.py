"""Which rows a scene uses, and the numbers that the model sees for them."""

from functools import lru_cache

import numpy as np

from svmgui.scene.data import UNLABELLED, Data, Skipped
from svmgui.scene.scene import Scene


def usable(scene: Scene) -> np.ndarray:
    """True for each row that has every value in use."""
    return _complete(scene.data, _columns_in_use(scene), scene.kind == "classification")


def training_rows(scene: Scene) -> np.ndarray:
    held_out = scene.data.held_out
    return np.flatnonzero(usable(scene) if held_out is None else usable(scene) & ~held_out)


def held_out_rows(scene: Scene) -> np.ndarray:
    held_out = scene.data.held_out
    return np.empty(0, int) if held_out is None else np.flatnonzero(usable(scene) & held_out)


def raw_features(scene: Scene, rows: np.ndarray) -> np.ndarray:
    return np.column_stack([scene.data.columns[column].values[rows] for column in scene.features])


def scaled_features(scene: Scene, rows: np.ndarray) -> np.ndarray:
    return scale(scene, raw_features(scene, rows))


def scale(scene: Scene, raw: np.ndarray) -> np.ndarray:
    if scene.scaling.method == "none":
        return raw
    return (raw - scene.scaling.offsets) / scene.scaling.spreads


def targets(scene: Scene, rows: np.ndarray) -> np.ndarray:
    """Class codes, or the y column in regression."""
    if scene.kind == "regression":
        return scene.data.columns[scene.y].values[rows]
    return scene.data.labels[rows]


def class_counts(scene: Scene) -> dict[int, int]:
    """The number of usable rows in each class that has any."""
    labels = scene.data.labels[usable(scene)]
    counts = np.bincount(labels[labels != UNLABELLED])
    return {code: count for code, count in enumerate(counts.tolist()) if count}


def skipped_count(scene: Scene) -> int:
    return len(scene.data.unreadable) + int(np.count_nonzero(~usable(scene)))


def skipped_rows(scene: Scene, limit: int | None = None) -> list[Skipped]:
    data = scene.data
    columns = [data.columns[column] for column in _columns_in_use(scene)]
    skipped = list(data.unreadable[:limit])
    for row in np.flatnonzero(~usable(scene))[:limit]:
        gap = next((column.name for column in columns if np.isnan(column.values[row])), None)
        reason = f"no value in “{data.label_name}”" if gap is None else f"no usable number in “{gap}”"
        skipped.append(Skipped(int(data.lines[row]), reason))
    return sorted(skipped, key=lambda entry: entry.line)[:limit]


def _columns_in_use(scene: Scene) -> tuple[int, ...]:
    return tuple(dict.fromkeys((*scene.features, scene.y)))


@lru_cache(maxsize=4)
def _complete(data: Data, columns: tuple[int, ...], needs_label: bool) -> np.ndarray:
    complete = data.labels != UNLABELLED if needs_label else np.ones(len(data), bool)
    for column in columns:
        complete &= ~np.isnan(data.columns[column].values)
    complete.flags.writeable = False
    return complete
