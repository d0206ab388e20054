"""A small, well-conditioned C-SVC in one call of the compiled rounds.

The safeguards of `descent` cost more than such a fit does. A fit that may need them is handed on.
"""

import math

import numpy as np

from svmgui.svm.compiled import table as at
from svmgui.svm.compiled.carry import fill_box, rescale
from svmgui.svm.compiled.rounds import MEASURED, advance
from svmgui.svm.fields import make_field
from svmgui.svm.rounds import give_back, quotas, take_space
from svmgui.svm.solution import Solution
from svmgui.svm.starts import LARGEST_RATIO, inherited_wear
from svmgui.svm.status import Status
from svmgui.svm.work import PIECE

MOST_ROWS = 640
_POINT = np.arange(MOST_ROWS)
_GUIDE, _DISTANCES = at.ROWS, at.ROWS + 1
_MOST_NOISE = 1e-8
_STIFFEST = 1e7
"""C·K beyond which rounding is likely to matter."""


def take_shortcut(
    kernel: tuple, points: np.ndarray, signs: np.ndarray, upper: np.ndarray, tol: float, last: Solution | None
) -> tuple[Solution | None, float]:
    """The optimum, or a running solution to go on from, or None; and the work done.

    It starts from nothing, or from a `last` solution that differs in C alone.
    """
    n, wear, guided = len(signs), 0.0, 0
    table = np.zeros((_DISTANCES + 1, n))
    largest = fill_box(table, signs, upper, 1.0)
    if last is not None:
        if last.kernel != kernel or last.direction or last.blur or last.points.shape != points.shape:
            return None, 0.0
        ratio = rescale((last.points, last.upper, last.coef, last.sums), points, table)
        if not 0 < ratio <= LARGEST_RATIO:
            return None, 0.0
    field = make_field(kernel, points)
    if not field.scale * largest < _STIFFEST:
        return None, 0.0
    table[at.DIAGONAL] = field.diagonal
    if last is not None:
        np.multiply(last.sums, ratio, field.sums)
        np.add(last.sums, last.bias - signs, table[_GUIDE])
        wear, guided = inherited_wear(last, ratio), n

    space, keys = take_space(len(field.points)), np.empty(n + 8 * at.BUCKETS, np.int64)
    space[-1][at.WEAR] = wear
    outcome = advance(
        field.kernel,
        (field.points, table, _POINT[:n], field.sums[None], table[_GUIDE, :guided], keys, table[_DISTANCES]),
        space,
        (field.scale, float(tol), 1.0, 0.0, n, *quotas(n, field, guided > 0)),
        field.vector, math.inf, n, 2 * PIECE, 3 * PIECE, False,
    )  # fmt: skip
    memory = space[-1].tolist()
    give_back(space)

    gap, level, _, weight, reward, _, _, wanted, noise = memory[: at.FREE]
    if not noise < min(_MOST_NOISE, 0.01 * wanted):
        return None, memory[at.WORK]
    coef = table[at.BETA]
    solution = Solution(
        Status.CONVERGED if outcome == MEASURED and gap <= wanted else Status.RUNNING,
        kernel, points, upper, coef, field.sums, field.direction(),
        -level, 1.0, 0.0, field.squared_norm(coef), reward,
        gap + noise, noise, weight, memory[at.WEAR], 0.0, int(memory[at.STEPS]),
    )  # fmt: skip
    return solution, memory[at.WORK]
