"""What the user may say about a data file instead of leaving it to be guessed."""

from dataclasses import dataclass
from typing import Literal

Decimal = Literal["point", "comma"]


@dataclass(frozen=True)
class ReadOptions:
    """None means guess. `label`, `x` and `y` are a column's name or its 1-based number in the file."""

    header: bool | None = None
    label: str | None = None
    """Empty for no label column."""
    x: str | None = None
    y: str | None = None
    regression: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    decimal: Decimal | None = None
