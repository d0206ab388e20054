"""Everything that `svmgui fit` says about a fit, as plain values."""

from typing import Any

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.notices import notices
from svmgui.analysis.scores import accuracy, r_squared, rmse
from svmgui.scene.parameters import parameters_in_use
from svmgui.scene.rows import class_counts, held_out_rows, skipped_count, skipped_rows

_LISTED_SKIPS = 1000


def report(fit: Fit, file_notes: tuple[str, ...] = ()) -> dict[str, Any]:
    scene, model = fit.scene, fit.model
    data, settings, test = scene.data, scene.settings, held_out_rows(scene)
    regression = scene.kind == "regression"
    skipped = skipped_rows(scene, _LISTED_SKIPS)
    result: dict[str, Any] = {
        "rows": len(fit.rows) + len(test),
        "skipped": skipped_count(scene),
        "columns": [name for column, name in enumerate(data.names) if not (regression and column == scene.y)],
        "features": [data.names[column] for column in scene.features],
        "label": data.names[scene.y] if regression else data.label_name if data.classes else None,
        "classes": {} if regression else {data.classes[code]: n for code, n in class_counts(scene).items()},
        "task": settings.task,
        "kernel": settings.kernel,
        "parameters": {p.name: getattr(settings, p.name) for p in parameters_in_use(settings)},
        "scale": scene.scaling.method,
        "status": str(model.status),
        "n_support": len(model.support) if fit.solved else 0,
        "objective": model.objective if fit.solved else None,
        "train_accuracy": accuracy(fit, fit.rows),
        "test_accuracy": accuracy(fit, test),
    }
    if regression:
        for part, rows in (("train", fit.rows), ("test", test)):
            result |= {f"{part}_rmse": rmse(fit, rows), f"{part}_r2": r_squared(fit, rows)}
    if scene.kind == "novelty":
        result["outliers"] = int(fit.wrong[fit.rows].sum())
    if fit.solved and len(model.machines) == 1:
        machine = model.machines[0]
        result["b"] = machine.bias
        if machine.weights is not None:
            result["w"] = np.asarray(machine.weights).tolist()
    result = {name: None if isinstance(v, float) and not np.isfinite(v) else v for name, v in result.items()}
    return result | {
        "seconds": fit.seconds,
        "test_rows": test.tolist(),
        "skipped_rows": [{"line": entry.line, "reason": entry.reason} for entry in skipped],
        "notes": [
            *file_notes,
            *(notice.text for notice in notices(scene, fit)),
            *(f"Line {entry.line} was skipped: {entry.reason}." for entry in skipped[:20]),
        ],
    }
