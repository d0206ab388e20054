"""Every slider from end to end, for every task and kernel. SVMGUI_THOROUGH=1 does it on every example."""

import os

import numpy as np
import pytest

from svmgui.analysis.fit import solve
from svmgui.analysis.notices import notices
from svmgui.analysis.readouts import readouts
from svmgui.figure.marks import Area, Curves
from svmgui.figure.page import Page
from svmgui.figure.picture import picture
from svmgui.paint.figure import render
from svmgui.scene.edits import configure
from svmgui.scene.examples import EXAMPLES, example
from svmgui.scene.parameters import parameters_in_use, set_kernel
from svmgui.svm.kernels import KERNELS
from svmgui.svm.tasks import TASKS
from svmgui.svm.trainer import Trainer

THOROUGH = bool(os.environ.get("SVMGUI_THOROUGH"))
PAIRS = [(task, kernel) for task in TASKS for kernel in KERNELS]
CASES = [
    (task, kernel, name)
    for index, (task, kernel) in enumerate(PAIRS)
    for name in (EXAMPLES if THOROUGH else [list(EXAMPLES)[index % len(EXAMPLES)]])
]


@pytest.mark.parametrize(("task", "kernel", "name"), CASES)
def test_every_position_gives_a_finite_picture_or_a_reason(task, kernel, name, qapp):
    start, trainer = (
        set_kernel(configure(example(name, None if THOROUGH else 60), task=task), kernel),
        Trainer(),
    )
    for parameter in parameters_in_use(start.settings):
        for share in np.linspace(0, 1, 5):
            scene = configure(start, **{parameter.name: parameter.range.value_at(share)})
            fit = solve(scene, trainer)
            said = notices(scene, fit)
            assert fit.model.status == "converged" or said
            assert not fit.solved or np.isfinite(fit.values).all()
            assert not any("nan" in line.text for line in readouts(scene, fit))
            figure = picture(scene, fit, Page(320, 240, draft=True))
            render(figure)
            shapes = [
                m.paths if isinstance(m, Curves) else m.rings
                for m in figure.plots[0].marks
                if isinstance(m, Curves | Area)
            ]
            undefined_somewhere = KERNELS[kernel].needs_nonnegative and scene.kind == "regression"
            assert undefined_somewhere or all(np.isfinite(path).all() for shape in shapes for path in shape)
