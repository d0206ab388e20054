"""Pure edits of a scene's points."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from svmgui.scene.data import Column, Data
from svmgui.scene.derived import keep_in_domain
from svmgui.scene.projection import column_shifts, is_principal
from svmgui.scene.scene import Scene

Rows = Sequence[int] | np.ndarray


def drawn_data(places: np.ndarray, labels: np.ndarray) -> Data:
    columns = (Column("x", places[:, 0].astype(float)), Column("y", places[:, 1].astype(float)))
    classes = class_names((), int(labels.max(initial=1)) + 1)
    return Data(columns, labels.astype(np.int16), classes, np.zeros(len(labels), np.int32))


def class_names(classes: tuple[str, ...], count: int) -> tuple[str, ...]:
    """`classes`, made up to `count` with letters that are not yet in use."""
    spare = [letter for letter in ascii_uppercase if letter not in classes]
    return (*classes, *spare[: max(0, count - len(classes))])


def add(scene: Scene, places: np.ndarray, label: int) -> Scene:
    """Adds training points at canvas positions. On a slice, they lie in its plane."""
    data, count = scene.data, len(places)
    values = np.full((len(data.columns), count), np.nan)
    if scene.slice:
        values[list(scene.features)] = np.array(scene.slice.through)[:, None]
    for column, shift in column_shifts(scene, places).items():
        values[column] = values[column] + shift if is_principal(scene) else shift
    data = replace(
        data,
        columns=tuple(
            Column(column.name, np.concatenate([column.values, added]))
            for column, added in zip(data.columns, values, strict=True)
        ),
        labels=np.concatenate([data.labels, np.full(count, label, data.labels.dtype)]),
        classes=class_names(data.classes, label + 1),
        lines=np.concatenate([data.lines, np.zeros(count, data.lines.dtype)]),
        held_out=None if data.held_out is None else np.concatenate([data.held_out, np.zeros(count, bool)]),
    )
    return _with_data(scene, data)


def move(scene: Scene, rows: Rows, by: np.ndarray) -> Scene:
    columns = list(scene.data.columns)
    for column, shift in column_shifts(scene, by).items():
        values = columns[column].values.copy()
        values[np.asarray(rows, int)] += shift
        columns[column] = Column(columns[column].name, values)
    return _with_data(scene, replace(scene.data, columns=tuple(columns)))


def delete(scene: Scene, rows: Rows) -> Scene:
    if not len(rows):
        return scene
    data = scene.data
    kept = np.ones(len(data), bool)
    kept[np.asarray(rows, int)] = False
    data = replace(
        data,
        columns=tuple(Column(column.name, column.values[kept]) for column in data.columns),
        labels=data.labels[kept],
        lines=data.lines[kept],
        held_out=None if data.held_out is None else data.held_out[kept],
    )
    return _with_data(replace(scene, picked=()), data)


def relabel(scene: Scene, rows: Rows, label: int) -> Scene:
    labels = scene.data.labels.copy()
    labels[np.asarray(rows, int)] = label
    if np.array_equal(labels, scene.data.labels):
        return scene
    classes = class_names(scene.data.classes, label + 1)
    return _with_data(scene, replace(scene.data, labels=labels, classes=classes))


def pick(scene: Scene, rows: Rows) -> Scene:
    """Rows that have gone are passed over: the click may have been on a picture of earlier points."""
    rows = np.asarray(rows, int)
    return replace(scene, picked=tuple(rows[rows < len(scene.data)].tolist()))


def _with_data(scene: Scene, data: Data) -> Scene:
    return keep_in_domain(replace(scene, data=data, recipe=None))
