"""Class labels: from cells to ordered classes, and back to cells that a spreadsheet leaves alone."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from svmgui.formats.numerals import DASHES, SPREADSHEET_ERRORS, is_missing, is_number, parse_number
from svmgui.scene.data import UNLABELLED

# Fewer spellings than for numbers: "None", "-" and "Na" are all names of real classes.
_NO_LABEL = SPREADSHEET_ERRORS | {"", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null"}
_WHOLE_AS_FLOAT = re.compile(r"[-+]?\d+[.,](?:0{0,2}|0{4,})|[-+]?\d+\.000|[-+]?\d(?:[.,]\d+)?[eE][-+]\d+")
_CONVERTED_BY_SPREADSHEETS = re.compile(
    r"true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\d[-/.,\d ]*", re.IGNORECASE
)


def protect(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would run or turn into a number or a date."""
    plain = text[:1].isalpha() and not is_missing(text) and not _CONVERTED_BY_SPREADSHEETS.fullmatch(text)
    return text if plain or not text else f"'{text}"


def unprotect(cell: str) -> str:
    return cell[1:] if cell and protect(cell[1:]) == cell else cell


def classify(spellings: Sequence[str]) -> tuple[tuple[str, ...], np.ndarray]:
    """The classes in order, and for each spelling its index among them or UNLABELLED."""
    cells = [unicodedata.normalize("NFC", spelling.strip()) for spelling in spellings]
    present = set(cells) - _NO_LABEL
    if len(present - DASHES) > 1 and all(map(is_number, present - DASHES)):
        present -= DASHES
    names = {cell: _class_name(cell, present) for cell in present}
    key = _numeric_key if all(map(is_number, names.values())) else _natural_key
    classes = tuple(sorted(set(names.values()), key=key))
    return classes, np.array([classes.index(names[c]) if c in names else UNLABELLED for c in cells], np.intp)


def case_twins(classes: Sequence[str]) -> tuple[str, str] | None:
    """Two classes that differ only in letter case, which is as often a slip as it is meant."""
    seen: dict[str, str] = {}
    for name in classes:
        if (twin := seen.setdefault(name.casefold(), name)) != name:
            return twin, name
    return None


def _class_name(cell: str, others: set[str]) -> str:
    if cell.startswith("−") and is_number(cell):
        cell = f"-{cell[1:]}"
    if _WHOLE_AS_FLOAT.fullmatch(cell) and (value := parse_number(cell)).is_integer():
        return str(int(value))
    if cell.startswith("+") and is_number(cell) and cell[1:] in others:
        return cell[1:]
    return unprotect(cell)


def _numeric_key(name: str) -> tuple[object, str]:
    return parse_number(name), name


def _natural_key(name: str) -> tuple[object, str]:
    parts = re.split(r"(\d+)", name.casefold())
    return [float(part) if index % 2 else part for index, part in enumerate(parts)], name
