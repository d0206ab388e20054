"""The points of a scene, in their original units."""

from dataclasses import dataclass

import numpy as np

UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: np.ndarray
    """float64; NaN where the file had no usable number."""


@dataclass(frozen=True)
class Skipped:
    line: int
    reason: str


@dataclass(frozen=True, eq=False)
class Data:
    """Stored by column, so that moving a point in a wide table copies two arrays and shares the rest."""

    columns: tuple[Column, ...]
    labels: np.ndarray
    """An index into `classes` for each row, or UNLABELLED."""
    classes: tuple[str, ...]
    lines: np.ndarray
    """Each row's 1-based line in its file; 0 for a drawn point."""
    label_name: str = "label"
    source: str = ""
    """The name of the file or bundled data set; empty for drawn points."""
    unreadable: tuple[Skipped, ...] = ()
    """Lines of the file's body that gave no row at all."""
    held_out: np.ndarray | None = None
    """True for each test row. Kept with the rows, so that an edit never reshuffles the split."""

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)
