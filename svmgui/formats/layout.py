"""Finding the table in the first rows of cells: its width, its header and where its body starts."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from svmgui.formats.errors import FormatError
from svmgui.formats.labels import unprotect
from svmgui.formats.limits import check_shape
from svmgui.formats.names import label_rank
from svmgui.formats.numerals import DASHES, is_missing, is_number, is_word, parse_number

Row = tuple[int, list[str]]
"""A 1-based line number and the cells on that line."""

_UNIT = re.compile(
    r"[(\[].*[)\]]|:?-+:?|%|°.?|[kcmµμn]?[mgsl][23²³]?|\w{1,4}/\w{1,4}|units?|deg|sec|min|years?|kpa|hz",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Layout:
    titles: list[str]
    """One for each column; empty where the file gives none."""
    numeric: list[int]
    """The columns that hold numbers in the first rows."""
    shortest: int
    """A row may leave out the columns from this one on."""
    header: list[str] | None = None
    """The header's cells, to know it again further down."""
    start: int = 0
    """How many rows come before the body."""
    notes: tuple[str, ...] = ()


def filled_width(cells: Sequence[str]) -> int:
    return next((index for index in range(len(cells), 0, -1) if cells[index - 1].strip()), 0)


def find_layout(sample: Sequence[Row], header: bool | None, spaced: bool) -> Layout:
    """`sample` has no blank rows. If `spaced`, spaces separate the cells, so prose too falls into cells."""
    rows = [[cell.strip() for cell in cells] for _, cells in sample]
    body = _Body(rows)
    above = rows[: body.first_steady_row + 1]
    scores = [body.header_score(cells, spaced) for cells in above]
    at = max(range(len(above)), key=lambda index: (scores[index], index)) if any(scores) else None
    if at is None:
        start = next((index for index, cells in enumerate(above) if body.could_hold(cells)), len(above) - 1)
        if start:
            body.check_not_split_at_decimals(rows[start - 1], sample[start - 1][0], spaced)
        if header or (header is None and body.has_numbers_for_names(rows[start])):
            at = start
    else:
        start = at
        body.check_not_split_at_decimals(rows[at], sample[at][0], spaced)
    notes = _passed_over(sample[:start])
    if at is None or header is False:
        return Layout([""] * body.width, body.numeric, body.used, None, start, notes)

    start = at + 1
    if start < body.first_steady_row and body.is_caption(rows[start]):
        notes += (f"Line {sample[start][0]}, below the header, has no numbers and was passed over.",)
        start += 1
    titles = body.titles(rows[at])
    check_shape(0, filled_width(titles))
    return Layout(titles, body.numeric, body.used, sample[at][1], start, notes)


def _passed_over(rows: Sequence[Row]) -> tuple[str, ...]:
    if len(rows) > 1:
        return (f"Lines {rows[0][0]} to {rows[-1][0]}, above the table, were passed over.",)
    return tuple(f"Line {line}, above the table, was passed over." for line, _ in rows)


def _uncommented(cells: list[str], width: int) -> list[str]:
    """NumPy and gnuplot write the header as a comment."""
    if cells[0] in ("#", "%") and len(cells) > width:
        return cells[1:]
    return [re.sub(r"^#\s*(?=\w)", "", cells[0]), *cells[1:]]


class _Body:
    """What a typical row of data looks like."""

    def __init__(self, rows: list[list[str]]) -> None:
        check_shape(0, min(map(filled_width, rows[-3:]), default=0))
        numbers_by_width: Counter[int] = Counter()
        for cells in rows:
            numbers_by_width[len(cells)] += sum(map(is_number, cells))
        if not numbers_by_width.total():
            raise FormatError("There are no rows of numbers to read.")
        self.width = numbers_by_width.most_common(1)[0][0]
        typical = [cells for cells in rows if len(cells) == self.width and any(map(is_number, cells))]
        # The later rows are the less likely to be titles.
        self._columns = list(zip(*typical[len(typical) // 4 :], strict=True))
        self._filled = [index for index, column in enumerate(self._columns) if any(column)]
        self.used = self._filled[-1] + 1
        self.numeric = [
            index
            for index, column in enumerate(self._columns)
            if sum(map(is_number, column)) >= max(1, sum(map(is_word, column)))
        ]
        if not self.numeric:
            raise FormatError("There is no column of numbers to read.")
        self._text = sorted(set(self._filled) - set(self.numeric))
        self._repeated = {
            (index, cell)
            for index in self._text
            for cell, count in Counter(cells[index] for cells in typical).items()
            if count > 1 and cell
        }
        self.first_steady_row = self._first_steady_row(rows)

    def _first_steady_row(self, rows: list[list[str]]) -> int:
        """The first of three clean rows running; export details above a table can pass for one or two."""
        clean = [self.could_hold(cells) and not self._tally(cells)[1] for cells in rows]
        runs = (index for index in range(len(rows) - 2) if all(clean[index : index + 3]))
        return next(runs, clean.index(True) if any(clean) else len(rows) - 1)

    def _tally(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers and how many words the row has where numbers belong."""
        present = [cells[index] for index in self.numeric if index < len(cells)]
        return sum(map(is_number, present)), sum(map(is_word, present))

    def _has_known_label(self, cells: list[str]) -> bool:
        return not self._repeated.isdisjoint(enumerate(cells))

    def could_hold(self, cells: list[str]) -> bool:
        numbers, words = self._tally(cells)
        if len(cells) < self.used or cells[0].startswith(("# ", "% ")) or cells[0] in ("#", "%"):
            return False
        if words:
            return numbers > words or (numbers > 0 and self._has_known_label(cells))
        return numbers > 0 or self._has_known_label(cells)

    def is_caption(self, cells: list[str]) -> bool:
        numbers, words = self._tally(cells)
        dashed = not DASHES.isdisjoint(cells)
        return not numbers and (words > 0 or dashed) and not self._has_known_label(cells)

    def header_score(self, cells: list[str], spaced: bool) -> float:
        """0 for a row that cannot be the header; less for units, group names and prose than for names."""
        loose = spaced or cells[0].startswith("#")
        cells = _uncommented(cells, self.width)
        numbers, words = self._tally(cells)
        names = set(filter(None, cells))
        excess = max(filled_width(cells) - self.width, self.used - len(cells), 0)
        if not words or numbers > words or (numbers and self._has_known_label(cells)):
            return 0
        has_fraction = any(is_number(cell) and not cell.isdecimal() for cell in cells)
        if 2 * sum(map(bool, cells)) <= len(self._filled) or (has_fraction and 2 * numbers > words):
            return 0
        if loose and excess and not self._lacks_row_name(cells):
            return 0
        worth = sum(0.5 if _UNIT.fullmatch(name) or is_missing(name) else is_word(name) for name in names)
        return min(worth, self.width) / (1 + excess / 2)

    def has_numbers_for_names(self, cells: list[str]) -> bool:
        """A header such as "0,1,2" from pandas, or "400,410,420,class" over spectra."""
        if self._has_known_label(cells):
            return False
        if any(label_rank(cell) > 1 for cell in cells):
            return True
        numbers = [parse_number(cell) for cell in cells if cell.isdecimal()]
        fractional = sum(not all(map(str.isdecimal, self._columns[index][1:])) for index in self.numeric)
        return (
            len(numbers) >= max(len(self.numeric) - (not cells[0]), 3)
            and all(after - before == 1 for before, after in pairwise(numbers))
            and fractional >= 2
        )

    def _lacks_row_name(self, cells: list[str]) -> bool:
        """R's write.table gives the column of row names no place in the header."""
        first = self._columns[0]
        are_names = len(set(first)) == len(first) and all(cell.isdecimal() or is_word(cell) for cell in first)
        return len(cells) == self.used - 1 and are_names

    def titles(self, cells: list[str]) -> list[str]:
        cells = _uncommented(cells, self.width)
        if self._lacks_row_name(cells):
            cells = ["", *cells]
        titles = [unprotect(" ".join(cell.split())) for cell in cells[: filled_width(cells)]]
        return titles + [""] * (self.width - len(titles))

    def check_not_split_at_decimals(self, names: list[str], line: int, spaced: bool) -> None:
        """Unquoted decimal commas between commas cut every number in two, which would read as a table."""
        halves = all(re.fullmatch(r"-?\d*", cell) for index in self.numeric for cell in self._columns[index])
        too_few = self.used / 2 <= len(names) < self.used - 1 and len(names) > 1 and all(map(is_word, names))
        if halves and too_few and not spaced:
            raise FormatError(
                f"Line {line} names {len(names)} columns but the rows have {self.used} cells: "
                "if the numbers have decimal commas, save the file with semicolons between cells."
            )
