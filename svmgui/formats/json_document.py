"""What scene and lesson files share: versioned JSON that people can read, checked as it is opened."""

import stat
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from svmgui.formats.errors import FormatError
from svmgui.formats.limits import MAX_VALUES

T = TypeVar("T")

_MOST_BYTES = 26 * MAX_VALUES
"""Whatever table can be loaded can be saved and opened again."""
_VALUES_PER_CALL = 20_000
_HEAD_BYTES = 100


class Damaged(ValueError):
    """Its text ends the sentence "The file is damaged: …"."""


class Header(msgspec.Struct):
    format: str
    version: int


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Damaged(fault)


@dataclass(frozen=True)
class DocumentKind:
    noun: str
    suffix: str
    version: int

    @property
    def format(self) -> str:
        return f"svmgui {self.noun}"

    def recognises(self, path: Path) -> bool:
        if path.suffix.lower() == self.suffix:
            return True
        try:
            if not path.is_file():
                return False
            with path.open("rb") as stream:
                head = stream.read(_HEAD_BYTES)
        except OSError:
            return False
        return head.startswith(b"{") and f'"{self.format}"'.encode() in head

    def encode(self, **content: Any) -> bytes:
        return b"".join([*_written({"format": self.format, "version": self.version, **content}, ""), b"\n"])

    def read(self, path: Path, layout: type[T]) -> T:
        content = _content(path)
        try:
            try:
                document: Any = msgspec.json.decode(content, type=layout, dec_hook=decode_array)
            except msgspec.ValidationError:
                self._check_header(path, msgspec.json.decode(content, type=Header))
                raise
        except msgspec.ValidationError as error:
            raise self.damaged(path, error) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self.damaged(path, f"it is cut short or is not JSON ({error})") from None
        self._check_header(path, document)
        return document

    def damaged(self, path: Path, fault: object) -> FormatError:
        words = " ".join(str(fault).replace("`", "").replace("$.", "").replace(" - at", " at").split())
        return FormatError(f"The {self.noun} “{path.name}” is damaged: {words[:1].lower()}{words[1:200]}.")

    def _check_header(self, path: Path, header: Header) -> None:
        if header.format != self.format or header.version < 1:
            raise FormatError(f"“{path.name}” is not an svmgui {self.noun}.")
        if header.version > self.version:
            raise FormatError(f"“{path.name}” was saved by a newer svmgui: update this one to open it.")


def decode_array(kind: type, value: Any) -> np.ndarray:
    """Always floats, with NaN for null."""
    try:
        return np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("Expected a list of numbers") from None


def _content(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FormatError(f"“{path.name}” is not a file.")
        if not 0 < status.st_size <= _MOST_BYTES:
            raise FormatError(f"“{path.name}” is {'too large' if status.st_size else 'empty'}.")
        return path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    except FileNotFoundError:
        raise FormatError(f"“{path}” does not exist.") from None
    except OSError as error:
        raise FormatError(f"Could not read “{path.name}”: {str(error.strerror).lower()}.") from error


def _written(value: Any, indent: str) -> Iterator[bytes]:
    """An entry a line, except that a list of plain values keeps to one."""
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, frozenset):
        value = sorted(value)
    if isinstance(value, dict) and value:
        yield from _block(b"{}", [(_plain(key) + b": ", item) for key, item in value.items()], indent)
    elif isinstance(value, list | tuple) and value and _is_compound(value[0]):
        yield from _block(b"[]", [(b"", item) for item in value], indent)
    elif isinstance(value, np.ndarray | list | tuple):
        yield b"["
        for start in range(0, len(value), _VALUES_PER_CALL):  # In parts, to let go of the GIL.
            yield b"," * bool(start) + _plain(value[start : start + _VALUES_PER_CALL])[1:-1]
        yield b"]"
    else:
        yield _plain(value)


def _block(brackets: bytes, entries: list[tuple[bytes, Any]], indent: str) -> Iterator[bytes]:
    for index, (key, item) in enumerate(entries):
        yield (b"," if index else brackets[:1]) + f"\n{indent}  ".encode() + key
        yield from _written(item, indent + "  ")
    yield f"\n{indent}".encode() + brackets[1:]


def _is_compound(value: Any) -> bool:
    return is_dataclass(value) or isinstance(value, dict | np.ndarray)


def _plain(value: Any) -> bytes:
    if isinstance(value, str):
        value = value.encode(errors="replace").decode()  # A file's name need not be valid Unicode.
    return msgspec.json.encode(value, enc_hook=lambda numbers: numbers.tolist())
