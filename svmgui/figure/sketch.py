"""Marks under construction."""

from dataclasses import dataclass, field

from svmgui.figure.figure import Grip
from svmgui.figure.marks import Mark


@dataclass
class Sketch:
    """What a model or an Explain view adds to the canvas."""

    under: list[Mark] = field(default_factory=list)
    """Drawn beneath the points."""
    over: list[Mark] = field(default_factory=list)
    grips: list[Grip] = field(default_factory=list)
