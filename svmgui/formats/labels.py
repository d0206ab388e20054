"""Class labels: from cells to ordered classes, and back to cells that a spreadsheet leaves alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from svmgui.formats.numerals import DASHES, SPREADSHEET_ERRORS, is_missing, is_number, parse_number
from svmgui.scene.data import UNLABELLED

# Fewer spellings than for numbers: "None", "-" and "Na" are all names of real classes.
_NO_LABEL = SPREADSHEET_ERRORS | {"", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null"}
_WHOLE_AS_FLOAT = re.compile(r"[-+]?\d+[.,](?:0{0,2}|0{4,})|[-+]?\d+\.000|[-+]?\d(?:[.,]\d+)?[eE][-+]\d+")
_GENOTYPE = re.compile(r".|(?:(.)\1)+", re.IGNORECASE)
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
    names = _unify_case({cell: _class_name(cell, present) for cell in present})
    key = _numeric_key if all(map(is_number, names.values())) else _natural_key
    classes = tuple(sorted(set(names.values()), key=key))
    return classes, np.array([classes.index(names[c]) if c in names else UNLABELLED for c in cells], np.intp)


def case_note(spellings: Sequence[str], classes: Sequence[str]) -> str | None:
    """Says what became of two labels that differ only in letter case, if there are any."""
    seen: dict[str, str] = {}
    for name in sorted({spelling.strip() for spelling in spellings} - _NO_LABEL):
        if (twin := seen.setdefault(name.casefold(), name)) != name:
            fate = "kept as two classes" if name in classes and twin in classes else "read as one class"
            return f"“{twin}” and “{name}” differ only in letter case, and were {fate}."
    return None


def _unify_case(names: dict[str, str]) -> dict[str, str]:
    """A word in another case is a slip; codes such as a and A, or the genotypes Aa and aa, are not."""
    styles = Counter((name.isupper(), name.islower()) for name in set(names.values()))
    usual_first = sorted(names.values(), key=lambda name: (-styles[name.isupper(), name.islower()], name))
    spelt: dict[str, str] = {}
    for name in usual_first:
        if not _GENOTYPE.fullmatch(name):
            spelt.setdefault(name.casefold(), name)
    return {cell: spelt.get(name.casefold(), name) for cell, name in names.items()}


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
