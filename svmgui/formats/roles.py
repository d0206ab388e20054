"""Giving a table's columns their roles: label or target, features, and the two to plot."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.formats.errors import FormatError
from svmgui.formats.label_column import guess_label, holds_classes
from svmgui.formats.limits import MAX_CLASSES
from svmgui.formats.names import (
    LABEL_MARK,
    RESULT_NAMES,
    TARGET_MARK,
    label_rank,
    names_calendar_part,
    names_classes,
    names_id,
    unique_names,
)
from svmgui.formats.options import ReadOptions
from svmgui.formats.table import Field, Table


@dataclass(frozen=True)
class Roles:
    """Columns are given by their index in the file."""

    names: list[str]
    features: list[int]
    """With the target, if there is one."""
    label: int | None
    """The classes' column, or the target's."""
    regression: bool
    x: int
    y: int | None
    """None if there is only one feature."""
    notes: tuple[str, ...]


def assign_roles(table: Table, options: ReadOptions) -> Roles:
    fields = table.fields
    names = unique_names(field.title.removesuffix(LABEL_MARK).removesuffix(TARGET_MARK) for field in fields)
    x, y = (_axis(table, names, wanted) for wanted in (options.x, options.y))
    results = _result_columns(fields)
    ids = [i for i, field in enumerate(fields) if _is_named_id(field, i, table.header)]
    free = [i for i in range(len(fields)) if i not in (x, y) and i not in results]

    if options.label is None:
        label = guess_label(table, [i for i in free if i not in ids or label_rank(names[i])])
    else:
        label = _find(names, options.label) if options.label else None
    regression = _is_regression(table, label, options)

    numeric = [i for i, field in enumerate(fields) if field.numeric and (regression or i != label)]
    features = [i for i in numeric if i in (x, y, label) or (i in free and i not in ids)]
    counters = [i for i in features if i not in (x, y, label) and _looks_like_id(fields[i], i, table.header)]
    if len(features) - len(counters) >= 2:
        features = [i for i in features if i not in counters]
    if not features:
        raise FormatError("There is no column of numbers to plot.")

    if regression:
        y = label = _target(table, names, features, label, x, y, options)
    elif label is not None:
        label = _checked_label(fields[label], names[label], label, (x, y))
    x, y = _axes(fields, names, features, x, y)

    unused = [i for i in range(len(fields)) if i not in features and i != label]
    reasons = {
        "as an id or row number": [i for i in unused if i in numeric and i not in results],
        "as a model's results": [i for i in unused if i in results],
        "as text": [i for i in unused if i not in numeric and i not in results and not fields[i].empty],
    }
    notes = [f"Left out {why}: {_listed([names[i] for i in left])}." for why, left in reasons.items() if left]
    if regression and options.regression is None and not options.label and y is not None:
        notes.append(f"“{names[y]}” was taken as the target of a regression.")
    return Roles(names, features, label, regression, x, y, tuple(notes))


def _listed(names: list[str]) -> str:
    return ", ".join(names[:12]) + (f" and {len(names) - 12} more" if names[12:] else "")


def _find(names: list[str], wanted: str) -> int:
    for spellings, key in (
        (names, wanted),
        ([name.casefold() for name in names], wanted.strip().casefold()),
        ([str(number + 1) for number in range(len(names))], wanted.strip()),
    ):
        if key in spellings:
            return spellings.index(key)
    raise FormatError(f"There is no column “{wanted}”: the columns are {_listed(names)}.")


def _axis(table: Table, names: list[str], wanted: str | None) -> int | None:
    if not wanted:
        return None
    index = _find(names, wanted)
    if not table.fields[index].numeric:
        raise FormatError(f"Column “{names[index]}” does not hold numbers, so it cannot be plotted.")
    return index


def _result_columns(fields: tuple[Field, ...]) -> range:
    """The columns such as f and alpha that a saved file has after its label."""
    start = len(fields)
    while start > 2 and fields[start - 1].title in RESULT_NAMES:
        start -= 1
    before = fields[start - 1].title if fields else ""
    return range(start, len(fields)) if label_rank(before) > 1 or before.endswith(LABEL_MARK) else range(0)


def _is_named_id(field: Field, index: int, header: bool) -> bool:
    if header and index == 0 and not field.title:
        return field.whole
    # "NO" is nitric oxide as often as it is a number, and an index may be a measurement.
    return names_id(field.title) and (field.whole or not field.numeric or field.title.lower() == "id")


def _looks_like_id(field: Field, index: int, header: bool) -> bool:
    values = field.values
    long = len(values) >= 20
    if len(values) < 5 or (index and not long) or not field.whole or field.count < len(values):
        return False
    if field.title.lower() in ("x", "y") or names_calendar_part(field.title):
        return False
    low, high = values.min(), values.max()
    rising = bool(np.all(np.diff(values) > 0))
    if high - low == len(values) - 1 and (rising or long) and (long or low in (0, 1) or not header):
        return len(np.unique(values)) == len(values)
    if header or index or low < 0 or len(np.unique(values)) < 0.9 * len(values):
        return False
    # Measured whole numbers, such as areas in pixels, are unsorted and of much the same moderate size.
    return bool((rising and long) or low >= 1e6 or (low >= 1000 and (rising or high >= 100 * low)))


def _is_regression(table: Table, label: int | None, options: ReadOptions) -> bool:
    if options.regression is not None:
        return options.regression
    if label is None:
        return options.label is None
    field = table.fields[label]
    if field.empty or field.title.endswith(TARGET_MARK):
        return True
    too_many_classes = names_classes(field.title) and field.whole and table.declared_label is None
    return field.numeric and not holds_classes(field) and not too_many_classes


def _checked_label(field: Field, name: str, index: int, axes: tuple[int | None, int | None]) -> int | None:
    if field.empty:
        return None
    if index in axes:
        raise FormatError(f"Column “{name}” cannot be both the label and an axis.")
    if not field.classes:
        mend = "choose another label column" + (", or regression" if field.numeric else "")
        raise FormatError(f"Column “{name}” has more classes than the limit of {MAX_CLASSES}: {mend}.")
    return index


def _named(names: list[str], among: list[int], name: str) -> int | None:
    return next((i for i in among if names[i].lower() == name), None)


def _target(
    table: Table,
    names: list[str],
    features: list[int],
    label: int | None,
    x: int | None,
    y: int | None,
    options: ReadOptions,
) -> int:
    if len(features) < 2:
        raise FormatError(f"“{names[features[0]]}” is the only column of numbers: add a second, or classes.")
    if options.label and label is not None and not table.fields[label].empty:
        if label not in features:
            raise FormatError(f"Column “{names[label]}” does not hold numbers, so it cannot be the target.")
        return label
    if y is not None:
        return y
    candidates = [i for i in features if i != x]
    named_y = _named(names, candidates, "y")
    if label in candidates and (named_y is None or not holds_classes(table.fields[label])):
        return label
    if named_y is not None:
        return named_y
    return max(
        candidates, key=lambda i: (names[i].lower() != "x", _interest(table.fields[i], names[i]) > 0, i)
    )


def _axes(
    fields: tuple[Field, ...], names: list[str], features: list[int], x: int | None, y: int | None
) -> tuple[int, int | None]:
    if x is not None and x == y:
        raise FormatError(f"Column “{names[x]}” cannot be on both axes.")
    if x is None:
        x = _named(names, [i for i in features if i != y], "x")
    if y is None:
        y = _named(names, [i for i in features if i != x], "y")
    rest = sorted((i for i in features if i not in (x, y)), key=lambda i: -_interest(fields[i], names[i]))
    chosen = iter(sorted(rest[: (x is None) + (y is None)]))
    x = next(chosen, None) if x is None else x
    y = next(chosen, None) if y is None else y
    return (features[0], None) if x is None else (x, y)


def _interest(field: Field, name: str) -> int:
    """How well the column would serve as an axis, from 0 for a constant to 4."""
    numbers = field.numbers
    low, high = numbers.min(initial=math.inf), numbers.max(initial=-math.inf)
    if low >= high:
        return 0
    if 2 * len(numbers) < len(field.values):
        return 1
    if names_calendar_part(name):
        return 2
    return 4 if np.any((low < numbers) & (numbers < high)) else 3
