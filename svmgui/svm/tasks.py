"""The catalogue of formulations."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svmgui.svm.settings import Settings


@dataclass(frozen=True)
class Task:
    name: str
    title: str
    help: str
    kind: Literal["classification", "novelty", "regression"]
    parameters: tuple[str, ...]


TASKS: dict[str, Task] = {
    task.name: task
    for task in (
        Task(
            "c-svc",
            "C-SVC",
            "Separates classes by the widest margin, paying C for each unit of slack.",
            "classification",
            ("C",),
        ),
        Task(
            "nu-svc",
            "ν-SVC",
            "Separates classes, letting at most a fraction ν of the points violate the margin.",
            "classification",
            ("nu",),
        ),
        Task(
            "one-class",
            "One-class",
            "Encloses the points in a region, leaving at most a fraction ν of them outside.",
            "novelty",
            ("nu",),
        ),
        Task(
            "epsilon-svr",
            "ε-SVR",
            "Fits a curve, ignoring errors smaller than ε and paying C for the rest.",
            "regression",
            ("C", "epsilon"),
        ),
        Task(
            "nu-svr",
            "ν-SVR",
            "Fits a curve and a tube that leaves at most a fraction ν of the points outside.",
            "regression",
            ("C", "nu"),
        ),
    )
}


def largest_nu(y: np.ndarray, settings: Settings) -> float:
    """The largest ν for which every machine is feasible: 2·min(n₊, n₋)/n for ν-SVC, otherwise 1."""
    if settings.task != "nu-svc":
        return 1.0
    counts = np.unique(y, return_counts=True)[1]
    if len(counts) < 2:
        return 1.0
    if settings.multiclass == "ovr":
        return float(2 * np.minimum(counts, len(y) - counts).min() / len(y))
    return float(2 * counts.min() / (counts.min() + counts.max()))
