"""What a fit says of every row, as columns to save beside the points."""

import numpy as np

from svmgui.analysis.fit import Fit


def result_columns(fit: Fit) -> dict[str, np.ndarray]:
    """With several machines, f is left out, and α and ξ are each row's largest."""
    scene, known = fit.scene, np.isfinite(fit.predicted)
    columns = {"prediction": fit.predicted}
    if scene.kind == "classification":
        names = np.array([*scene.data.classes, ""], dtype=object)
        columns["prediction"] = names[np.where(known, fit.predicted, -1).astype(int)]
    if len(fit.model.machines) == 1:
        columns["f"] = fit.values[0]
    trained = np.zeros(len(scene.data), bool)
    trained[fit.rows] = True
    support = fit.support(fit.model.machines)
    return columns | {
        "alpha": np.where(trained, support.alpha, np.nan),
        "xi": np.where(trained, support.slack, np.nan),
    }
