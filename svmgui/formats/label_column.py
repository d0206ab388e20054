"""Guessing which column holds the classes, or is named as the target."""

import math

from svmgui.formats.limits import MAX_CLASSES
from svmgui.formats.names import LABEL_MARK, TARGET_MARK, label_rank, names_calendar_part, names_classes
from svmgui.formats.table import Field, Table


def holds_classes(field: Field) -> bool:
    """For a column known to be the label: whether its values are classes rather than amounts."""
    count = len(field.classes)
    if not count or not field.numeric or field.words:
        return count > 0
    if field.whole:
        return names_classes(field.title) or _repeats(field)
    return count <= min(5, field.count / 4)


def guess_label(table: Table, candidates: list[int]) -> int | None:
    fields = table.fields
    if table.declared_label in candidates:
        return table.declared_label
    for index in candidates:
        if fields[index].title.endswith((LABEL_MARK, TARGET_MARK)):
            return index

    titles = {field.title.lower() for field in fields}
    ranks = {i: label_rank(fields[i].title) for i in candidates}
    if "x" not in titles:
        ranks |= {i: 1 for i in candidates if fields[i].title.lower() == "y"}
    named = sorted((i for i in candidates if ranks[i]), key=lambda i: (ranks[i], i), reverse=True)
    for index in named:
        field = fields[index]
        if ranks[index] > 1 and (field.classes or field.numeric):
            return index
    for index in named:
        if len(fields[index].classes) > 1 and holds_classes(fields[index]):
            return index
    by_content = _by_content(table, [i for i in candidates if not fields[i].empty])
    if by_content is not None:
        return by_content
    # It has a single class, or is empty (regression), or has too many classes (refused).
    return next((i for i in named if ranks[i] > 1 or (fields[i].classes and not fields[i].numeric)), None)


def _by_content(table: Table, candidates: list[int]) -> int | None:
    """Labels usually stand last or first, and words are more surely classes than numbers are."""
    if not candidates:
        return None
    fields = table.fields
    first, last = candidates[0], candidates[-1]
    words = [
        i for i in candidates if not fields[i].numeric and len(fields[i].classes) > 1 and _repeats(fields[i])
    ]
    codes = [i for i in candidates if _looks_like_codes(fields[i], table)]
    if last in words or (last in codes and len(fields[last].classes) == 2):
        return last
    if words:
        return first if first in words else words[-1]
    for index in () if table.header else (last, first):
        # Repeated words at the edge of a bare table are its classes, even if there are too many to open it.
        if (
            not fields[index].numeric
            and MAX_CLASSES < len(fields[index].spellings or ()) <= len(table.lines) / 2
        ):
            return index
    if last in codes:
        return last
    # A lone coded column in the middle is a feature if the table ends in an amount called y.
    if first in codes or (len(codes) == 1 and fields[last].title.lower() != "y"):
        return codes[0]
    one_class = not table.header and not fields[last].numeric and len(fields[last].classes) == 1
    return last if one_class else None


def _repeats(field: Field) -> bool:
    """Row names and amounts are nearly all different; classes are not."""
    return len(field.classes) <= max(3, 0.75 * len(field.values))


def _looks_like_codes(field: Field, table: Table) -> bool:
    """Whether a column with no telling name holds classes written as whole numbers."""
    count = len(field.classes)
    if count < 2 or not field.whole or names_calendar_part(field.title) or field.title.lower() == "x":
        return False
    if field.numbers.min() >= 1900:
        return False
    rows = field.count
    others = sum(other.numeric for other in table.fields) - 1
    if field.title.lower() == "y" or others < 2:
        # Taking it would leave one feature, so it has to be plainly no coordinate.
        has_words = any(other.classes and not other.numeric for other in table.fields)
        return others == 1 and not has_words and count <= min(5, rows / 4)
    return count <= max(2, min(rows / 2, 1.5 * math.sqrt(rows)))
