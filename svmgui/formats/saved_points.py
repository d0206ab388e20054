"""A scene's points as files."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from svmgui.formats.errors import FormatError
from svmgui.formats.numerals import is_number, parse_number
from svmgui.formats.writing import csv_bytes, libsvm_bytes
from svmgui.scene.data import UNLABELLED
from svmgui.scene.rows import raw_features, targets, usable
from svmgui.scene.scene import Scene


def points_as_csv(scene: Scene, results: Mapping[str, np.ndarray]) -> bytes:
    """Every row and numeric column. Drawn regression points lose the class of the pen that drew them."""
    data = scene.data
    if scene.kind == "regression" and (not data.source or np.all(data.labels == UNLABELLED)):
        data = replace(data, labels=np.full(len(data), UNLABELLED), label_name=data.names[scene.y])
    return csv_bytes(data, results)


def points_as_libsvm(scene: Scene) -> bytes:
    """The usable rows, with the model's features unscaled. Classes count from 1, unless they are integers."""
    rows = np.flatnonzero(usable(scene))
    if not len(rows):
        raise FormatError("No row has a value in every column in use.")
    labels = np.ones(len(rows)) if scene.kind == "novelty" else targets(scene, rows)
    if scene.kind == "classification":
        labels = _class_numbers(scene.data.classes)[scene.data.labels[rows]]
    return libsvm_bytes(raw_features(scene, rows), labels)


def _class_numbers(classes: tuple[str, ...]) -> np.ndarray:
    numbers = {parse_number(name): None for name in classes if is_number(name)}
    whole = all(value.is_integer() and abs(value) < 2**31 for value in numbers)
    return np.array(list(numbers)) if whole and len(numbers) == len(classes) else np.arange(len(classes)) + 1
