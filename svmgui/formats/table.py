"""A file's columns as every format delivers them, before any is given a role."""

import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeVar

import numpy as np

from svmgui.formats.labels import classify
from svmgui.formats.limits import MAX_CLASSES
from svmgui.formats.numerals import decimal_shown, parse_numbers, reads_two_ways
from svmgui.formats.options import Decimal
from svmgui.scene.data import Skipped

PREVIEW_ROWS = 200
# Rows are converted this many at a time: few enough that no single call keeps the window waiting.
_CHUNK_ROWS = 500
_CHUNK_CELLS = 100_000
# One class may be spelt in several ways, with padding for instance.
_MAX_SPELLINGS = 4 * MAX_CLASSES

_Row = TypeVar("_Row")


def next_chunk(rows: Iterator[_Row], width: int) -> list[_Row]:
    # Reading lets go of the GIL often but too briefly for a waiting thread to win it; a sleep hands it over.
    time.sleep(1e-4)
    return list(islice(rows, min(_CHUNK_ROWS, _CHUNK_CELLS // (width + 1) + 1)))


@dataclass(frozen=True, eq=False)
class Field:
    """One column of the file, both as numbers and, while it has few different cells, as text."""

    title: str
    """As in the header; may be empty or the same as another's."""
    values: np.ndarray
    words: int = 0
    """How many cells are neither numbers nor missing."""
    spellings: tuple[str, ...] | None = None
    """The different cells: empty if there are too many to be classes, None if they are just the values."""
    codes: np.ndarray | None = None
    """Each row's index into `spellings`."""

    @cached_property
    def count(self) -> int:
        """How many cells are numbers."""
        return int(np.count_nonzero(~np.isnan(self.values)))

    @property
    def numeric(self) -> bool:
        return self.count > 0 and self.count >= self.words

    @property
    def empty(self) -> bool:
        return not (self.count or self.words or self.classes)

    @property
    def numbers(self) -> np.ndarray:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def whole(self) -> bool:
        return self.numeric and not np.any(self.numbers % 1)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """None at all if there would be too many."""
        classes = classify(self._coded[0])[0]
        return classes if len(classes) <= MAX_CLASSES else ()

    def labels(self) -> np.ndarray:
        spellings, codes = self._coded
        return classify(spellings)[1][codes]

    @cached_property
    def _coded(self) -> tuple[Sequence[str], np.ndarray | None]:
        if self.spellings is not None:
            return self.spellings, self.codes
        distinct = np.unique(self.values)
        if len(distinct) > _MAX_SPELLINGS:
            return (), None
        return list(map(repr, distinct.tolist())), np.searchsorted(distinct, self.values).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Table:
    fields: tuple[Field, ...]
    lines: np.ndarray
    preview: tuple[tuple[str, ...], ...]
    header: bool
    unreadable: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    declared_label: int | None = None
    """The column that the format itself sets aside for the class or target."""
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    encoding: str = ""


class FieldBuilder:
    """Converts a column chunk by chunk, so that its cells need not be kept."""

    def __init__(self, decimal: Decimal | None) -> None:
        self.decimal = decimal
        self._values = array("d")
        self._words = 0
        self._spellings: dict[str, int] | None = {}
        self._codes = bytearray()
        self._waiting: list[str] = []
        """Chunks, joined to save memory, that cannot be converted until a cell shows the decimal mark."""

    def add(self, cells: Sequence[str]) -> None:
        self._remember_spellings(cells)
        if self.decimal is None:
            joined = "\0".join(cells)
            if self._waiting or "." in joined or "," in joined:
                self._waiting.append(joined)
                self.decimal = decimal_shown(cells)
                if self.decimal:
                    self._convert_waiting(self.decimal)
                return
        self._convert(cells, self.decimal or "point")

    def first_two_way(self, mark: str) -> tuple[int, str] | None:
        """The row and text of the first cell in which `mark` could still mean either thing."""
        row = len(self._values)
        for chunk in self._waiting:
            if mark in chunk:
                for offset, cell in enumerate(chunk.split("\0")):
                    if mark in cell and reads_two_ways(cell):
                        return row + offset, cell.strip()
            row += chunk.count("\0") + 1
        return None

    def finish(self, title: str, decimal: Decimal) -> Field:
        """`decimal` is used if the column itself never showed its mark."""
        self._convert_waiting(decimal)
        codes = np.frombuffer(self._codes, np.uint8) if self._spellings else None
        return Field(title, np.frombuffer(self._values), self._words, tuple(self._spellings or ()), codes)

    def _convert(self, cells: Sequence[str], decimal: Decimal) -> None:
        values, words = parse_numbers(cells, decimal)
        self._values.frombytes(values.tobytes())
        self._words += words

    def _convert_waiting(self, decimal: Decimal) -> None:
        while self._waiting:
            self._convert(self._waiting.pop(0).split("\0"), decimal)

    def _remember_spellings(self, cells: Sequence[str]) -> None:
        if self._spellings is None:
            return
        unseen = set(cells).difference(self._spellings)
        if len(self._spellings) + len(unseen) > _MAX_SPELLINGS:
            self._spellings, self._codes = None, bytearray()
            return
        for cell in unseen:
            self._spellings[cell] = len(self._spellings)
        self._codes.extend(map(self._spellings.__getitem__, cells))
