"""A classifier's confusion matrix and ROC curves on a set of rows."""

from dataclasses import dataclass

import numpy as np

from svmgui.svm.model import Model


@dataclass(frozen=True, eq=False)
class Roc:
    """One class against the rest."""

    code: int
    curve: np.ndarray
    """False and true positive rates, from (0, 0) to (1, 1), with a vertex for each distinct score."""
    vertices: np.ndarray
    """For each row, the vertex at which a falling threshold lets it in."""
    area: float


def confusion_matrix(classes: np.ndarray, actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Counts by actual class (down) and predicted class (across), for ascending class codes."""
    count = len(classes)
    cells = classes.searchsorted(actual) * count + classes.searchsorted(predicted)
    return np.bincount(cells, minlength=count**2).reshape(count, count)


def class_scores(model: Model, values: np.ndarray) -> dict[int, np.ndarray]:
    """How much the model favours each class at each row; for two classes, only the positive one."""
    if len(model.machines) == 1:
        return {model.classes[1]: values[0]}
    if model.settings.multiclass == "ovr":
        return dict(zip(model.classes, values, strict=True))
    scores = {}
    for code, votes in zip(model.classes, model.votes(values), strict=True):
        sides = [(machine.positive == code) - (machine.negative == code) for machine in model.machines]
        total = sum(side * f for side, f in zip(sides, values, strict=True) if side)
        # Squashed to less than a third of a vote, the sum of f orders the rows that tie on votes.
        scores[code] = votes + total / (3 * (np.abs(total) + 1))
    return scores


def roc(code: int, scores: np.ndarray, actual: np.ndarray) -> Roc | None:
    """None unless there are rows both in the class and outside it."""
    inside = actual == code
    if inside.all() or not inside.any():
        return None
    vertices = np.unique(-scores, return_inverse=True)[1] + 1
    admitted = [np.bincount(vertices, side).cumsum() / side.sum() for side in (~inside, inside)]
    area = np.diff(admitted[0]) @ (admitted[1][1:] + admitted[1][:-1]) / 2
    return Roc(code, np.column_stack(admitted), vertices, float(area))
