"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from svmgui.formats.cells import guess_table
from svmgui.formats.errors import FormatError
from svmgui.formats.layout import Row
from svmgui.formats.numerals import is_number
from svmgui.formats.options import ReadOptions
from svmgui.formats.source import Source
from svmgui.formats.table import Table

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

PATTERNS = ("*.xlsx", "*.xlsm", "*.xls", "*.ods")

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# calamine holds the whole rectangle between a sheet's outermost cells, and ends the process if it cannot.
_MAX_UNPACKED_BYTES = 400 * 2**20
_MAX_SHEET_CELLS = 20_000_000
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_NUMBERS_OF_A_TABLE = 20


def recognises(source: Source) -> bool:
    return source.signature in (_ZIP, _OLD_EXCEL)


def read(source: Source, options: ReadOptions) -> Table:
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    try:
        if source.signature == _ZIP:
            _check_size(source)
        with source.open() as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            names = [sheet.name for sheet in sheets]
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            if options.sheet:
                sheet = book.get_sheet_by_name(_named_sheet(names, options.sheet), load_merged_cells=False)
            else:
                sheet = _sheet_with_table(book, visible or names)
            table = guess_table(_rows(sheet), options)
    except PasswordError:
        raise FormatError("The workbook is protected by a password: save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise FormatError(
            "The file is a damaged workbook, or an archive or document that is none."
        ) from error
    notes = (f"Read “{sheet.name}”, one of {len(names)} sheets.",) if names[1:] and not options.sheet else ()
    return replace(table, sheets=tuple(names), sheet=sheet.name, notes=notes + table.notes)


def _check_size(source: Source) -> None:
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise FormatError("The workbook is too large once unpacked: save the sheet as CSV.")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as member:
                    _check_extent(member.read(4096))


def _check_extent(sheet_start: bytes) -> None:
    if corner := _LAST_CELL.search(sheet_start):
        columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(corner[1][::-1]))
        if columns * int(corner[2]) > _MAX_SHEET_CELLS:
            cell = (corner[1] + corner[2]).decode()
            raise FormatError(f"A sheet reaches as far as cell {cell}, which is too large: save it as CSV.")


def _named_sheet(names: list[str], wanted: str) -> str:
    matches = [name for name in names if name == wanted]
    matches += [name for name in names if name.casefold() == wanted.casefold()]
    matches += [name for number, name in enumerate(names, 1) if str(number) == wanted]
    if not matches:
        raise FormatError(f"There is no sheet “{wanted}”: the workbook has {', '.join(names)}.")
    return matches[0]


def _sheet_with_table(book: "CalamineWorkbook", names: list[str]) -> "CalamineSheet":
    """The first sheet with plenty of numbers, or else the one with most."""
    best, most = None, 0
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        count = sum(is_number(cell) for _, cells in islice(_rows(sheet), 200) for cell in cells)
        if count > most:
            best, most = sheet, count
        if most >= _NUMBERS_OF_A_TABLE:
            break
    if best is None:
        raise FormatError("No sheet of the workbook has any numbers.")
    return best


def _rows(sheet: "CalamineSheet") -> Iterator[Row]:
    if sheet.start is not None:
        for line, values in enumerate(sheet.iter_rows(), 1):
            yield line, [_text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A stored 1.234 must never be taken for thousands, as typed text could be.
        return text + "0" if text[-4:-3] == "." and 1 <= abs(value) < 1000 else text
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).replace("\0", "")
