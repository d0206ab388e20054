"""Controls described as plain values: what each shows, and the edit that it makes.

A panel or an Explain view returns a list of these for a scene; one widget draws them all.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from svmgui.scene.scene import Scene

Edit = Callable[[Scene], Scene]
Setter = Callable[[Scene, Any], Scene]


@dataclass(frozen=True)
class Control:
    key: str
    """Stable from one scene to the next. Lessons name the controls that they show by it."""
    label: str
    _: KW_ONLY
    help: str = ""
    undoable: bool = True
    immediate: bool = False
    """Its setter is no pure edit but starts something, such as a load, and so must run on the GUI thread."""


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    log: bool = False
    integer: bool = False
    notches: int = 100
    least: float | None = None
    most: float | None = None
    """Limits for typed values, where they are wider than the slider."""

    @property
    def steps(self) -> int:
        return max(1, round(self.high - self.low)) if self.integer and not self.log else self.notches

    def value_at(self, share: float) -> float:
        if self.log:
            value = float(f"{self.low * (self.high / self.low) ** share:.3g}")
        else:
            decimals = 3 - math.floor(math.log10((self.high - self.low) or 1))
            value = round(self.low + share * (self.high - self.low), decimals)
        value = min(max(value, self.low), self.high)
        return round(value) if self.integer else value

    def share_of(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.high <= self.low:
            return 0.0
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def admit(self, typed: float) -> float:
        least = self.low if self.least is None else self.least
        value = min(max(typed, least), self.high if self.most is None else self.most)
        return round(value) if self.integer else value


@dataclass(frozen=True)
class Slider(Control):
    value: float
    range: Range
    set: Setter
    aside: str = ""
    """A derived figure shown beside the label, such as σ beside γ."""
    stacked: bool = False
    """The label goes above the slider however short it is, to match its neighbours."""


@dataclass(frozen=True)
class Choice(Control):
    value: Any
    options: Sequence[tuple[Any, str]]
    """(value, title) pairs."""
    set: Setter
    buttons: bool = False
    """A row of buttons, for two or three short titles, in place of a drop-down list."""


@dataclass(frozen=True)
class Toggle(Control):
    value: bool
    set: Setter


@dataclass(frozen=True)
class Button(Control):
    edit: Edit | None = None
    command: Callable[[], object] | None = None
    """For what is no edit of the scene, such as opening a dialog."""
    icon: str = ""
    """A Material Design icon's name. With one, the label becomes a tooltip."""
    enabled: bool = True


@dataclass(frozen=True)
class Readout(Control):
    text: str


@dataclass(frozen=True)
class Note(Control):
    """A wrapped sentence or two: the label."""

    quiet: bool = True


@dataclass(frozen=True)
class Formula(Control):
    """The label is LaTeX."""


@dataclass(frozen=True)
class Table(Control):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Row(Control):
    """Small controls side by side, wrapping after `columns` of them."""

    controls: Sequence[Control]
    columns: int = 8


@dataclass(frozen=True)
class Section(Control):
    controls: Sequence[Control]
    folded: bool | None = None
    """Whether it starts folded; None if it cannot fold."""


@dataclass(frozen=True)
class Notice:
    """A problem or a remark in one sentence, with its mend as a button."""

    text: str
    mends: tuple[Button, ...] = ()
    serious: bool = False


def leaves(controls: Iterable[Control]) -> Iterator[Control]:
    """The controls, out of their rows and sections."""
    for control in controls:
        yield from leaves(control.controls) if isinstance(control, Row | Section) else [control]


def mend(label: str, edit: Edit) -> tuple[Button]:
    return (Button("mend", label, edit),)
