"""Marks under construction."""

from dataclasses import dataclass, field

from svmgui.figure.figure import Grip
from svmgui.figure.marks import Curves, Mark


@dataclass
class Sketch:
    """What a model or an Explain view adds to the canvas."""

    under: list[Mark] = field(default_factory=list)
    """Drawn beneath the points."""
    over: list[Mark] = field(default_factory=list)
    grips: list[Grip] = field(default_factory=list)

    def raise_curves(self) -> None:
        """Moves the lines above the points, where a crowd cannot bury them."""
        self.over[:0] = [mark for mark in self.under if isinstance(mark, Curves)]
        self.under = [mark for mark in self.under if not isinstance(mark, Curves)]
