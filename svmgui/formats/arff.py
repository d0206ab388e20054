"""Weka's ARFF, dense or sparse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from svmgui.formats.cells import build_table
from svmgui.formats.errors import FormatError
from svmgui.formats.layout import Layout, Row
from svmgui.formats.limits import check_shape
from svmgui.formats.names import label_rank
from svmgui.formats.options import ReadOptions
from svmgui.formats.source import Source
from svmgui.formats.table import Table

PATTERNS = ("*.arff",)

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_CELL = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})|[^,%]*)\s*(?:%.*)?")


@dataclass(frozen=True)
class _Attribute:
    name: str
    numeric: bool
    nominal: bool
    default: str
    """What a sparse row means by leaving it out."""


def recognises(source: Source) -> bool:
    first = islice(_statements(source), 5)
    return any(text.lower().startswith(("@relation", "@attribute")) for _, text in first)


def read(source: Source, options: ReadOptions) -> Table:
    statements = _statements(source)
    attributes = _attributes(statements)
    names = [attribute.name for attribute in attributes]
    numeric = [index for index, attribute in enumerate(attributes) if attribute.numeric]
    if not numeric:
        raise FormatError("The ARFF file declares no numeric attribute.")
    rows = (_row(line, text, attributes) for line, text in statements)
    table = build_table(rows, Layout(names, numeric, len(names), names), "point")
    # Weka takes the last attribute for the class, but a name such as "class" elsewhere says more.
    last_is_class = attributes[-1].nominal and max(map(label_rank, names[:-1])) < 2
    return replace(table, declared_label=len(names) - 1 if last_is_class else None, encoding=source.encoding)


def _statements(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(source.lines(), 1):
        if (text := line.strip()) and not text.startswith("%"):
            yield number, text


def _attributes(statements: Iterator[tuple[int, str]]) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for _, text in statements:
        if text.lower().startswith("@data"):
            return attributes
        if match := _ATTRIBUTE.fullmatch(text):
            kind = match[2]
            nominal = kind.startswith("{")
            numeric = kind.lower().startswith(("numeric", "real", "integer"))
            default = _unquoted(_split(kind.strip("{}"))[0]) if nominal else "0"
            attributes.append(_Attribute(_unquoted(match[1]), numeric, nominal, default))
            check_shape(0, len(attributes))
    raise FormatError("The ARFF file has no @data line.")


def _row(line: int, text: str, attributes: list[_Attribute]) -> Row:
    if not text.startswith("{"):
        cells = _split(text) if "," in text else re.findall(rf"{_QUOTED}|\S+", text)
        return line, [_unquoted(cell) for cell in cells]
    cells = [attribute.default for attribute in attributes]
    for pair in filter(str.strip, _split(text[1:].partition("}")[0])):
        index, *value = pair.split(maxsplit=1)
        if not (value and index.isdecimal() and float(index) < len(cells)):
            raise FormatError(f"“{pair.strip()}” on line {line} is not an attribute's number and a value.")
        cells[int(index)] = _unquoted(value[0])
    return line, cells


def _split(text: str) -> list[str]:
    return _CELL.findall(text) if "'" in text or '"' in text or "%" in text else text.split(",")


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if cell.startswith(("'", '"')) else cell
