"""Points as CSV and in LIBSVM's format."""

import math
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType

import numpy as np

from svmgui.formats.errors import FormatError
from svmgui.formats.labels import protect
from svmgui.formats.names import LABEL_MARK, TARGET_MARK, label_rank
from svmgui.scene.data import UNLABELLED, Data

# More than the csv module would quote: where semicolons or tabs separate cells, the text after one could run.
_NEEDS_QUOTES = re.compile(r"""[,;|"'\s]""")
_CHUNK_CELLS = 10_000


def csv_bytes(data: Data, extra: Mapping[str, np.ndarray] = MappingProxyType({})) -> bytes:
    """The columns, the label, then `extra`: columns of numbers or class names, called as in RESULT_NAMES."""
    # UNLABELLED is -1, which picks the last name.
    labels = np.array([*data.classes, ""], dtype=object)[data.labels]
    columns = [*(column.values for column in data.columns), labels, *map(np.asarray, extra.values())]
    # Without the byte-order mark Excel does not take the file for UTF-8.
    parts = [(",".join(map(_text_cell, [*_titles(data), *extra])) + "\r\n").encode("utf-8-sig")]
    for rows in _chunks(len(data), len(columns)):
        cells = [map(_cell, column[rows].tolist()) for column in columns]
        parts.append("".join(",".join(row) + "\r\n" for row in zip(*cells, strict=True)).encode())
    return b"".join(parts)


def libsvm_bytes(features: np.ndarray, targets: np.ndarray) -> bytes:
    """`features` has a row for each point. Zeros are written too, so that no column can go missing."""
    if not (np.isfinite(features).all() and np.isfinite(targets).all()):
        raise FormatError("LIBSVM's format has no way to write a missing value.")
    parts = []
    for rows in _chunks(*features.shape):
        for target, values in zip(targets[rows].tolist(), features[rows].tolist(), strict=True):
            pairs = (f"{index}:{_number_cell(value)}" for index, value in enumerate(values, 1))
            parts.append(f"{_number_cell(target)} {' '.join(pairs)}\n".encode())
    return b"".join(parts)


def _titles(data: Data) -> list[str]:
    """The label or target is marked wherever the names alone would not lead back to it."""
    names = list(data.names)
    rival = any(label_rank(name) > 1 for name in names)
    if np.all(data.labels == UNLABELLED):
        if data.label_name in names and (rival or data.label_name != "y"):
            names[names.index(data.label_name)] += TARGET_MARK
        return [*names, "label"]
    return [*names, data.label_name + (LABEL_MARK if rival or label_rank(data.label_name) < 2 else "")]


def _chunks(rows: int, columns: int) -> Iterator[slice]:
    step = _CHUNK_CELLS // columns + 1
    return (slice(start, start + step) for start in range(0, rows, step))


def _cell(value: str | float | None) -> str:
    return _text_cell(value) if isinstance(value, str) else _number_cell(value)


def _number_cell(value: float | None) -> str:
    return "" if value is None or math.isnan(value) else repr(float(value)).removesuffix(".0")


def _text_cell(text: str) -> str:
    text = protect(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
