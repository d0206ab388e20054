"""Opening a data file of any known format."""

import io
import os
import stat
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from svmgui.formats import arff, delimited, libsvm, workbook
from svmgui.formats.errors import FormatError
from svmgui.formats.labels import case_note
from svmgui.formats.limits import check_bytes
from svmgui.formats.names import unique_names
from svmgui.formats.options import ReadOptions
from svmgui.formats.roles import assign_roles
from svmgui.formats.source import Source
from svmgui.formats.table import Table
from svmgui.scene.data import UNLABELLED, Column, Data

__all__ = ["FILE_PATTERNS", "ReadOptions", "Reading", "read_file", "read_text"]

# Each has PATTERNS, `recognises` and `read`. The first to recognise the content reads it, whatever its name.
_FORMATS = (workbook, arff, libsvm, delimited)
FILE_PATTERNS: tuple[str, ...] = tuple(
    pattern for module in reversed(_FORMATS) for pattern in module.PATTERNS
)
_GUESS = ReadOptions()


@dataclass(frozen=True, eq=False)
class Reading:
    """The data, and what was guessed on the way to it."""

    data: Data
    x: int
    y: int
    """`x` and `y` index `data.columns`."""
    regression: bool
    """If so, `y` is the target and the data has no classes."""
    header: bool
    all_columns: tuple[str, ...]
    label: str
    """The name of the classes' or the target's column; empty if there is none."""
    sheets: tuple[str, ...]
    sheet: str
    encoding: str
    preview: tuple[tuple[str, ...], ...]
    """The first rows of the body, with one cell for each of `all_columns`."""
    notes: tuple[str, ...]


def read_file(path: str | os.PathLike[str], options: ReadOptions = _GUESS) -> Reading:
    file = Path(path)
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "folder" if stat.S_ISDIR(status.st_mode) else "device or pipe"
            raise FormatError(f"“{file.name or file}” is a {kind}, not a file.")
        if not status.st_size:
            raise FormatError(f"“{file.name}” is empty.")
        check_bytes(status.st_size)
        return _read(Source(lambda: file.open("rb"), options.encoding), file.name, options)
    except FileNotFoundError:
        raise FormatError(f"“{file}” does not exist.") from None
    except OSError as error:
        raise FormatError(
            f"Could not read “{file.name}”: {(error.strerror or str(error)).lower()}."
        ) from error


def read_text(text: str, options: ReadOptions = _GUESS) -> Reading:
    """For cells pasted from a spreadsheet, or any other table in a string."""
    check_bytes(len(text))
    content = text.encode(errors="replace")
    return _read(Source(lambda: io.BytesIO(content), "utf-8"), "pasted cells", options)


def _read(source: Source, name: str, options: ReadOptions) -> Reading:
    table: Table = next(module for module in _FORMATS if module.recognises(source)).read(source, options)
    roles = assign_roles(table, options)
    notes = [*table.notes, *roles.notes]
    columns = [Column(roles.names[index], table.fields[index].values) for index in roles.features]
    if roles.y is None:
        columns.append(Column(unique_names([*roles.names, "constant"])[-1], np.zeros(len(table.lines))))
        notes.append(f"“{columns[0].name}” is the only column of numbers, so the points lie on one line.")

    classes: tuple[str, ...] = ()
    labels = np.full(len(table.lines), UNLABELLED)
    if roles.label is not None and not roles.regression:
        classes, labels = table.fields[roles.label].classes, table.fields[roles.label].labels()
        if note := case_note(table.fields[roles.label].spellings or (), classes):
            notes.append(note)

    label = "" if roles.label is None else roles.names[roles.label]
    label_name = label or unique_names([*(column.name for column in columns), "label"])[-1]
    return Reading(
        data=Data(tuple(columns), labels, classes, table.lines, label_name, name, table.unreadable),
        x=roles.features.index(roles.x),
        y=1 if roles.y is None else roles.features.index(roles.y),
        regression=roles.regression,
        header=table.header,
        all_columns=tuple(roles.names),
        label=label,
        sheets=table.sheets,
        sheet=table.sheet,
        encoding=table.encoding,
        preview=table.preview,
        notes=tuple(notes),
    )
