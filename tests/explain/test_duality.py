from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.analysis.smo_run import violators
from svmgui.explain.duality import VIEW
from svmgui.explain.snapshot import Photographer
from svmgui.scene.examples import example
from svmgui.scene.numbers import number
from svmgui.scene.projection import positions

SCENE = replace(example("overlapping"), explain="duality")
X, SIGNS = positions(SCENE), 2.0 * SCENE.data.labels - 1


def test_the_gap_closes_as_the_violators_go():
    run = Photographer().take(SCENE).study
    for taken in range(run.length + 1):
        alpha, machine = run.alpha(taken), run.machine(taken)
        w = (alpha * SIGNS) @ X
        margins = SIGNS * (X @ w + machine.bias)
        assert run.primal[taken] == pytest.approx(w @ w / 2 + np.maximum(1 - margins, 0).sum())
        expected = ((alpha < 1) & (margins < 0.999)) | ((alpha > 0) & (margins > 1.001))
        assert (violators(machine) == expected).all()
    assert (run.primal >= run.dual - 1e-9).all() and run.primal[-1] == pytest.approx(run.dual[-1], rel=1e-5)
    assert violators(run.machine(0)).all() and not violators(run.machine(run.length)).any()


def test_w_and_b_are_recovered_in_scikit_learns_numbers():
    (note,) = VIEW.extras(Photographer().take(SCENE).subject)
    reference = SVC(kernel="linear", tol=1e-8).fit(X, SIGNS)
    w, b = note.label.splitlines()
    assert w.endswith(f"{len(reference.support_) - 1} more = ({', '.join(map(number, reference.coef_[0]))})")
    assert f"= {number(reference.intercept_[0])}," in b


def test_the_plots_pick_a_point_and_go_to_a_step(launch):
    app = launch(SCENE)
    view, margins = app.window.explain.figure_view, SIGNS * app.fit.values[0]
    assert app.click((margins.min(), 1), view=view, plot=1).scene.picked == (margins.argmin(),)
    level = view.picture.figure.plots[0].frame.box.centre[1]
    assert VIEW.options(app.click((np.log10(1 + 4), level), view=view).scene).step == 4
