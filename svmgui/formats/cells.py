"""From rows of text cells, whatever format they came from, to a Table."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from svmgui.formats.errors import Ambiguous, FormatError
from svmgui.formats.layout import Layout, Row, filled_width, find_layout
from svmgui.formats.limits import check_shape
from svmgui.formats.numerals import is_number, is_word, parse_number
from svmgui.formats.options import Decimal, ReadOptions
from svmgui.formats.table import PREVIEW_ROWS, FieldBuilder, Table, next_chunk
from svmgui.scene.data import Skipped

_SAMPLE_ROWS = 300
_SAMPLE_CELLS = 40_000
_PLAINLY_NUMBER = re.compile(r" *[-+]?\d[-+\d.,eE ]*")
_SUMMARIES = frozenset(["Total", "TOTAL", "total", "Totals", "Sum", "Mean", "mean", "Average"])


def guess_table(rows: Iterator[Row], options: ReadOptions, separator: str = "") -> Table:
    sample: list[Row] = []
    size = 0
    for row in rows:
        if filled_width(row[1]):
            sample.append(row)
            size += len(row[1])
            if len(sample) >= _SAMPLE_ROWS or size > _SAMPLE_CELLS:
                break
    layout = find_layout(sample, options.header, spaced=separator == " ")
    return build_table(chain(sample[layout.start :], rows), layout, options.decimal, separator)


def build_table(body: Iterable[Row], layout: Layout, decimal: Decimal | None, separator: str = "") -> Table:
    builders = [FieldBuilder(decimal) for _ in layout.titles]
    lines: list[int] = []
    unreadable: list[Skipped] = []
    preview: list[list[str]] = []
    rows = _trusted_rows(body, layout, lines, unreadable)
    while chunk := next_chunk(rows, len(builders)):
        check_shape(len(lines), layout.shortest)
        preview += chunk[: PREVIEW_ROWS - len(preview)]
        for builder, cells in zip(builders, zip(*chunk, strict=True), strict=True):
            builder.add(cells)
    if not lines:
        raise FormatError("There are no rows of numbers below the header.")

    decimal = decimal or _decimal_of_file(builders, lines, separator)
    fields = [builder.finish(title, decimal) for builder, title in zip(builders, layout.titles, strict=True)]
    while fields and fields[-1].empty and not fields[-1].title:
        fields.pop()
    return Table(
        fields=tuple(fields),
        lines=np.array(lines),
        preview=tuple(tuple(cell.strip() for cell in cells[: len(fields)]) for cells in preview),
        header=layout.header is not None,
        unreadable=tuple(unreadable),
        notes=layout.notes,
    )


def _decimal_of_file(builders: list[FieldBuilder], lines: list[int], separator: str) -> Decimal:
    """The mark for the columns that do not show their own."""
    shown = {builder.decimal for builder in builders if builder.decimal}
    if len(shown) == 1:
        return shown.pop()
    # 1.234 is doubtful only in a file with other signs of a language that groups thousands with points.
    for mark in ",." if shown or separator == ";" else ",":
        if doubts := [doubt for builder in builders if (doubt := builder.first_two_way(mark))]:
            row, cell = min(doubts)
            as_point, as_comma = (f"{parse_number(cell, decimal):g}" for decimal in ("point", "comma"))
            raise Ambiguous(
                f"“{cell}” on line {lines[row]} could be {as_point} or {as_comma}: "
                "say which with --decimal point or --decimal comma.",
                "decimal",
                ((f"{cell} means {as_point}", "point"), (f"{cell} means {as_comma}", "comma")),
            )
    return "point"


def _trusted_rows(
    body: Iterable[Row], layout: Layout, lines: list[int], unreadable: list[Skipped]
) -> Iterator[list[str]]:
    """Yields rows of the table's width, noting their `lines`; the other lines go to `unreadable`."""
    width = len(layout.titles)
    probe = layout.numeric[0]
    for line, cells in body:
        ordinary = len(cells) == width and _PLAINLY_NUMBER.fullmatch(cells[probe])
        if not ordinary or cells[0] in _SUMMARIES or cells == layout.header:
            if not filled_width(cells):
                continue
            fitted = _fit_to_width(cells, layout)
            if reason := _fault(cells, fitted, layout):
                unreadable.append(Skipped(line, reason))
                check_shape(len(unreadable), 0)
                continue
            cells = fitted
        lines.append(line)
        yield cells


def _fit_to_width(cells: list[str], layout: Layout) -> list[str]:
    """Empty if there is no telling which cell belongs to which column."""
    width = len(layout.titles)
    if filled_width(cells) > width:
        # Doubled separators, as in a file lined up with tabs.
        cells = [cell for cell in cells if cell.strip()]
    if len(cells) < layout.shortest or filled_width(cells) > width:
        return []
    return cells[:width] + [""] * (width - len(cells))


def _fault(cells: list[str], fitted: list[str], layout: Layout) -> str:
    """Why the line gives no row, or nothing if it does."""
    if not any(map(is_number, cells)) or cells == layout.header:
        if layout.header and _texts(cells) == _texts(layout.header):
            return "repeats the header"
        lone_title = filled_width(cells) == 1 and is_word(cells[0])
        if not fitted or lone_title or any(is_word(fitted[index]) for index in layout.numeric):
            return "has no numbers"
    if not fitted:
        count = max(filled_width(cells), min(len(cells), layout.shortest))
        return f"has {count} {'cell' if count == 1 else 'cells'} where the table has {layout.shortest}"
    if cells[0] in _SUMMARIES and (0 in layout.numeric or "" in fitted[: layout.shortest]):
        return "sums up the other rows"
    return ""


def _texts(cells: list[str]) -> list[str]:
    return [text for cell in cells if (text := cell.strip("\ufeff \t").casefold())]
