"""LIBSVM's sparse format, `label index:value …`, in which a value left out is 0."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from svmgui.formats.errors import FormatError
from svmgui.formats.limits import check_shape
from svmgui.formats.numerals import parse_numbers
from svmgui.formats.options import ReadOptions
from svmgui.formats.source import Source
from svmgui.formats.table import PREVIEW_ROWS, Field, FieldBuilder, Table, next_chunk
from svmgui.scene.data import Skipped

PATTERNS = ("*.libsvm", "*.svm", "*.svmlight", "*.scale", "*_scale", "*.t")

_LINE = re.compile(r"([^\s:,;]+)(?:\s+qid:\d+)?((?:\s+[0-9]{1,9}:[^\s:,;]+)*+)")
_TOY_LINE = re.compile(r"[123] 1:0\.\d{3}000 2:0\.\d{3}000|0\.\d{3}000 1:0\.\d{3}000")
_TOY_PIXELS = 500


def recognises(source: Source) -> bool:
    matches = [_LINE.fullmatch(text) for line in source.head if (text := _uncommented(line))]
    with_pairs = sum(bool(match and match[2]) for match in matches)
    return with_pairs > matches.count(None)


def read(source: Source, options: ReadOptions) -> Table:
    label = FieldBuilder("point")
    columns: dict[int, array[float]] = {}
    lines: list[int] = []
    label_cells: list[str] = []
    unreadable: list[Skipped] = []
    rows = _rows(source, unreadable)
    while chunk := next_chunk(rows, 2 * max(len(columns), source.head[-1].count(":"))):
        numbers, labels, pairs = zip(*chunk, strict=True)
        _append_pairs(columns, pairs, len(lines))
        label.add(labels)
        lines += numbers
        label_cells += labels[: PREVIEW_ROWS - len(label_cells)]
    if not columns:
        raise FormatError("There are no rows of index:value pairs to read.")

    fields = [label.finish("label", "point")]
    fields += [Field(f"feature {index}", np.frombuffer(columns[index])) for index in sorted(columns)]
    notes: tuple[str, ...] = ()
    if _saved_by_svm_toy(source, fields):
        fields = _upright(fields)
        notes = ("This is an svm-toy file, whose y points down: y was replaced by 1 − y.",)
    shown = [[f"{value:.10g}" for value in field.values[:PREVIEW_ROWS].tolist()] for field in fields]
    preview = tuple(zip(label_cells if fields[0].words else shown[0], *shown[1:], strict=True))
    return Table(
        tuple(fields), np.array(lines), preview, False, tuple(unreadable), notes, 0, encoding=source.encoding
    )


def _uncommented(line: str) -> str:
    return line.partition("#")[0].strip()


def _rows(source: Source, unreadable: list[Skipped]) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(source.lines(), 1):
        if match := _LINE.fullmatch(text := _uncommented(line)):
            yield number, match[1].removeprefix("+") or "+", match[2]
        elif text:
            unreadable.append(Skipped(number, "is not a label followed by index:value pairs"))
            check_shape(len(unreadable), 0)


def _append_pairs(columns: dict[int, "array[float]"], pairs: tuple[str, ...], rows_before: int) -> None:
    tokens = "".join(pairs).replace(":", " ").split()
    indices = np.fromiter(map(int, tokens[::2]), np.intp)
    # Indices start at 1, or at 0 as scikit-learn writes them.
    first = int(indices.min(initial=min(columns, default=1)))
    last = int(indices.max(initial=max(columns, default=0)))
    check_shape(rows_before + len(pairs), last - first + 1)
    block = np.zeros((last + 1, len(pairs)))
    rows = np.repeat(np.arange(len(pairs)), [text.count(":") for text in pairs])
    block[indices, rows] = parse_numbers(tokens[1::2], "point")[0]
    for index in range(first, last + 1):
        if index not in columns:
            columns[index] = array("d", bytes(8 * rows_before))
        columns[index].frombytes(block[index].tobytes())


def _saved_by_svm_toy(source: Source, fields: list[Field]) -> bool:
    """It saves whole pixels of its square window, as fractions with six decimals."""
    if len(fields) > 3 or not all(_TOY_LINE.fullmatch(line.strip()) for line in source.head):
        return False
    pixels = np.array([field.values for field in fields[-2:]]) * _TOY_PIXELS
    return bool(np.allclose(pixels, pixels.round(), rtol=0, atol=1e-6) and pixels.max() < _TOY_PIXELS)


def _upright(fields: list[Field]) -> list[Field]:
    x = replace(fields[1], title="x")
    y = Field("y", (1 - fields[2 if len(fields) == 3 else 0].values).round(6))
    return [fields[0], x, y] if len(fields) == 3 else [y, x]
