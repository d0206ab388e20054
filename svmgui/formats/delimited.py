"""Text with tabs, semicolons, bars, commas or runs of spaces between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from svmgui.formats.cells import guess_table
from svmgui.formats.errors import FormatError
from svmgui.formats.layout import Row
from svmgui.formats.numerals import is_number
from svmgui.formats.options import ReadOptions
from svmgui.formats.source import Source
from svmgui.formats.table import Table

PATTERNS = ("*.csv", "*.tsv", "*.tab", "*.txt", "*.dat", "*.data")

# Commas and spaces also occur inside numbers, so the numbers that they cut out count for less.
_SEPARATOR_WEIGHTS = {"\t": 2, ";": 2, "|": 2, ",": 1, " ": 1}
_MARKUP = re.compile(r"\s*(?:\{|\[\s*(?:[\[{]|$)|<(?:[?!]|html|table))", re.IGNORECASE)
_SINGLE_QUOTED = re.compile(r"(?:^|[,;\s])'[^',;\t]+'(?:[,;\s]|$)")


def recognises(source: Source) -> bool:
    return bool(source.head)


def read(source: Source, options: ReadOptions) -> Table:
    head = source.head
    if _MARKUP.match(head[0]):
        raise FormatError("The file holds JSON, XML or a web page, not a table: save the data as CSV.")
    single = any(map(_SINGLE_QUOTED.search, head)) and not any('"' in line for line in head)
    quote = "'" if single else '"'
    separator = max(_SEPARATOR_WEIGHTS, key=lambda candidate: _merit(head, candidate, quote))
    table = guess_table(_rows(source.lines(), separator, quote), options, separator)
    return replace(table, encoding=source.encoding)


def _merit(head: list[str], separator: str, quote: str) -> tuple[int, float]:
    """How many numbers the separator lays out in rows of one width, then their share of those rows' cells."""
    numbers: Counter[int] = Counter()
    filled: Counter[int] = Counter()
    with suppress(FormatError):  # The head may end inside quotation marks.
        for _, cells in _rows(head, separator, quote):
            if len(cells) > 1 and (count := sum(map(is_number, cells))):
                numbers[len(cells)] += count
                filled[len(cells)] += sum(map(bool, cells))
    if not numbers:
        return 0, 0
    width, count = numbers.most_common(1)[0]
    return _SEPARATOR_WEIGHTS[separator] * count, count / filled[width]


def _rows(lines: Iterable[str], separator: str, quote: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    # The added blank line comes out as an empty row unless an open quotation mark swallows it.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=separator, quotechar=quote, skipinitialspace=True)
    start = end = 0
    cells: list[str] = []
    with suppress(csv.Error):
        for cells in reader:
            start, end = end + 1, reader.line_num
            if cells and not (len(cells) == 1 and cells[0].startswith(("```", "\x1a"))):
                yield start, cells
        if not cells:
            return
        end = start - 1
    raise FormatError(f"Line {end + 1} has a quotation mark that is never closed, or a cell far too long.")
