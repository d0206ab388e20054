"""How large a data file may be."""

from svmgui.formats.errors import FormatError

MAX_BYTES = 200 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CLASSES = 20
# As many as a dense text file of MAX_BYTES can hold; a sparse file could otherwise ask for twice the memory.
MAX_VALUES = 100_000_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise FormatError(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise FormatError(f"The table has more rows than the limit of {MAX_ROWS:,}.")
    if columns > MAX_COLUMNS:
        raise FormatError(f"The table has {columns:,} columns, more than the limit of {MAX_COLUMNS:,}.")
    if rows * columns > MAX_VALUES:
        raise FormatError(f"The table has more values than the limit of {MAX_VALUES:,}.")
