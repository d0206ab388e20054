from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.explain.descent import VIEW
from svmgui.explain.snapshot import Photographer
from svmgui.scene.edits import configure
from svmgui.scene.examples import example
from svmgui.scene.projection import positions

SCENE = replace(example("overlapping"), explain="descent")
X, SIGNS = positions(SCENE), 2.0 * SCENE.data.labels - 1


def test_each_step_follows_the_formula():
    lines = Photographer().take(VIEW.set(configure(SCENE, C=2.0), rate=0.5)).study.lines
    for t in (1, 2, 9):
        *w, b = lines[t - 1]
        short, stride = SIGNS * (X @ w + b) < 1, 0.5 / (1 + 2 * len(X)) / np.sqrt(t)
        expected = [*(w - stride * (w - 2 * SIGNS[short] @ X[short])), b + stride * 2 * SIGNS[short].sum()]
        np.testing.assert_allclose(lines[t], expected, atol=1e-12)


def test_it_approaches_scikit_learns_answer_from_above():
    snapshot = Photographer().take(VIEW.set(configure(SCENE, class_weights=(1.0, 3.0)), rate=3))
    reference = SVC(kernel="linear", class_weight={-1: 1, 1: 3}, tol=1e-8).fit(X, SIGNS)
    np.testing.assert_allclose(
        snapshot.study.lines[-1], [*reference.coef_[0], *reference.intercept_], atol=0.05
    )
    assert snapshot.study.objective.min() >= snapshot.fit.model.objective
    assert snapshot.study.objective[-1] == pytest.approx(snapshot.fit.model.objective, rel=1e-3)


def test_too_high_a_rate_diverges_and_says_so(launch):
    app = launch(SCENE).push("shrinking").type("rate", 1000).push("to-end")
    assert app.session.snapshot.study.diverged and "overshoots" in app.control("caption").control.label


def test_a_curved_model_offers_the_linear_kernel(launch):
    app = launch("moons").explain("descent").push("mend")
    assert app.scene.settings.kernel == "linear" and app.session.snapshot.study.length == 500
