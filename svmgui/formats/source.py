"""A file or pasted text, handed out line by line so that it is never all in memory."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO

from svmgui.formats.errors import FormatError

# In order of preference. Left to choose among all encodings, the detector garbles short Western headers.
_ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp1252": "cp1252", "latin_1": "latin-1"}
_BLOCK = 2**15
_LONGEST_LINE = 2**20
_HEAD_LINES = 200
_HEAD_CHARACTERS = 2**17
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_BINARY = "The file holds binary data, not a table: open a text file or a workbook."


@dataclass(frozen=True)
class Source:
    open: Callable[[], BinaryIO]
    chosen_encoding: str | None

    @cached_property
    def signature(self) -> bytes:
        with self.open() as stream:
            return stream.read(4)

    @cached_property
    def encoding(self) -> str:
        if self.chosen_encoding:
            return self.chosen_encoding
        from charset_normalizer import from_bytes

        matches = from_bytes(self._telling_block(), cp_isolation=list(_ENCODINGS), threshold=float("inf"))
        possible = {name for match in matches for name in match.could_be_from_charset}
        return next((label for name, label in _ENCODINGS.items() if name in possible), "utf-8")

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, to recognise the format by."""
        lines: list[str] = []
        size = 0
        for line in filter(str.strip, self.lines()):
            lines.append(line)
            size += len(line)
            if len(lines) >= _HEAD_LINES or (size > _HEAD_CHARACTERS and len(lines) >= 10):
                break
        if not lines:
            raise FormatError("There is nothing to read: it is empty.")
        if any(map(_CONTROL.search, lines)):
            raise FormatError(_BINARY)
        return lines

    def lines(self) -> Iterator[str]:
        try:
            codec = "utf-8-sig" if codecs.lookup(self.encoding).name == "utf-8" else self.encoding
            with self.open() as stream, io.TextIOWrapper(stream, codec) as text:
                while line := text.readline(_LONGEST_LINE):
                    if "\0" in line:
                        raise FormatError(_BINARY)
                    if len(line) == _LONGEST_LINE:
                        raise FormatError(
                            "A line has over a million characters: too many columns for a table."
                        )
                    yield line
        except LookupError:
            raise FormatError(f"“{self.encoding}” is not a known encoding: try utf-8 or cp1252.") from None
        except UnicodeError:
            raise FormatError(f"The file is not {self.encoding} text: choose another encoding.") from None

    def _telling_block(self) -> bytes:
        """The first block that is not plain ASCII, ending between two characters."""
        with self.open() as stream:
            while (block := stream.read(_BLOCK)) and block.isascii():
                pass
            while block[-1:] >= b"\x80" and len(block) < 2 * _BLOCK and (more := stream.read(2)):
                block += more
        return block
