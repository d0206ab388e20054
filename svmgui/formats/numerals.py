"""Numbers and missing values as people write them."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from svmgui.formats.options import Decimal

SPREADSHEET_ERRORS = frozenset(["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV"])
DASHES = frozenset(["-", "--", "–", "—", ".", ".."])
_MISSING = DASHES | {error.lower() for error in SPREADSHEET_ERRORS} | {"", "?", "*", "\\n", "<na>"}
_MISSING |= {"na", "n/a", "n.a.", "nan", "-nan", "nd", "n.d.", "null", "nil", "none", "missing", "unknown"}
_MISSING |= {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞")}


def _number_pattern(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}'’ \xa0\u202f\u2009]\d{{3}})+|\d+"
    digits = rf"(?:{whole})(?:[{mark}]\d+|\.)?|[{mark}]\d+"
    amount = rf"(?:[$€£¥]\s?)?(?P<size>(?:{digits})(?:[eE][-+]?\d+)?)(?:\s?[%€$£])?"
    # Accounts write a negative number as (1.5) or 1.5-.
    return re.compile(rf"(?:(?P<bracket>\()|(?P<sign>[-+−–－]))?{amount}(?P<end>(?(bracket)\)|(?(sign)|-?)))")


_PATTERNS: dict[Decimal, re.Pattern[str]] = {
    "point": _number_pattern(".．", ","),
    "comma": _number_pattern(",", "."),
}
_SPACING = dict.fromkeys(map(ord, "'’ \xa0\u202f\u2009"))
_TO_PYTHON: dict[Decimal, dict[int, str | None]] = {
    "point": _SPACING | {ord(","): None, ord("．"): "."},
    "comma": _SPACING | {ord("."): None, ord(","): "."},
}
_TWO_WAY = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_ALL_TWO_WAY = re.compile(rf"(?: *(?:{_TWO_WAY}|[-+]?\d*) *\0)*+")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def is_number(cell: str) -> bool:
    cell = cell.strip()
    return bool(_PATTERNS["point"].fullmatch(cell) or _PATTERNS["comma"].fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def reads_two_ways(cell: str) -> bool:
    """Whether the cell is like 1,234 or 1.234, whose mark may be decimal or may group thousands."""
    return is_number(cell) and parse_number(cell, "point") != parse_number(cell, "comma")


def parse_number(cell: str, decimal: Decimal = "point") -> float:
    """NaN if it is no number. `decimal` settles only those cells that read two ways."""
    cell = cell.strip()
    for mark in (decimal, *_PATTERNS):
        if match := _PATTERNS[mark].fullmatch(cell):
            size = float(match["size"].translate(_TO_PYTHON[mark]))
            return -size if match["end"] or match["sign"] not in (None, "+") else size
    return math.nan


def parse_numbers(cells: Sequence[str], decimal: Decimal) -> tuple[np.ndarray, int]:
    """The cells' values, with NaN for all but finite numbers, and how many of the cells are words."""
    values = _parse_plain(cells, decimal)
    words = 0
    if values is None:
        counts = Counter(cells)
        parsed = {cell: parse_number(cell, decimal) for cell in counts}
        words = sum(counts[cell] for cell in counts if math.isnan(parsed[cell]) and not is_missing(cell))
        values = np.fromiter(map(parsed.__getitem__, cells), np.float64, len(cells))
    values[np.isinf(values)] = np.nan
    return values, words


def _parse_plain(cells: Sequence[str], decimal: Decimal) -> np.ndarray | None:
    """The fast way, for cells that `float` understands."""
    joined = "\0".join(cells)
    if "_" in joined or (decimal == "comma" and "." in joined):
        return None
    if decimal == "comma":
        cells = joined.replace(",", ".").split("\0")
    try:
        return np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        return None


def decimal_shown(cells: Sequence[str]) -> Decimal | None:
    """The decimal mark of most of the cells that can be read in only one way, if there are any."""
    if _ALL_TWO_WAY.fullmatch("\0".join(cells) + "\0"):
        return None
    votes: list[Decimal] = []
    for cell in map(str.strip, cells):
        fitting = [mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(cell)]
        if len(fitting) == 1:
            votes += fitting
            if len(votes) > 20:
                break
    return max(_PATTERNS, key=votes.count) if votes else None
