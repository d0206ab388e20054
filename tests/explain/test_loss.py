from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import hinge_loss

from svmgui.explain.loss import VIEW
from svmgui.explain.snapshot import Photographer
from svmgui.figure.marks import Label
from svmgui.figure.page import Page
from svmgui.scene import points
from svmgui.scene.edits import configure, set_scaling, set_split
from svmgui.scene.examples import example
from svmgui.scene.numbers import number
from svmgui.scene.projection import embedding, positions
from svmgui.scene.rows import scaled_features, targets

SCENE = replace(example("overlapping"), explain="loss")


@pytest.mark.parametrize("C, balanced", [(0.01, False), (1.0, True), (1000.0, False)])
def test_the_line_on_the_canvas_is_scikit_learns_logistic_regression(C, balanced):
    scene = replace(configure(example("imbalanced"), C=C, balanced=balanced), explain="loss")
    scene = set_split(set_scaling(scene, "standard"), 0.3, 0)
    snapshot, page = Photographer().take(scene), Page(600, 400)
    reference = LogisticRegression(C=C, class_weight="balanced" if balanced else None, tol=1e-12)
    reference.fit(scaled_features(scene, snapshot.fit.rows), targets(scene, snapshot.fit.rows))
    np.testing.assert_allclose(snapshot.study.line, [*reference.coef_[0], *reference.intercept_], atol=1e-5)
    frame = snapshot.canvas(page).plots[0].frame
    for path in VIEW.overlay(snapshot.subject, page).sketch(frame).under[0].paths:
        np.testing.assert_allclose(
            reference.decision_function(embedding(scene).features_at(path)), 0, atol=1e-4
        )


@pytest.mark.parametrize("task", ["c-svc", "nu-svc"])
def test_the_bars_sum_to_the_objective(task):
    snapshot = Photographer().take(configure(SCENE, task=task))
    machine = snapshot.fit.model.machines[0]
    energy = machine.weights @ machine.weights / 2
    penalty = machine.upper.sum() * hinge_loss(machine.signs, snapshot.fit.values[0])
    bars = snapshot.explanation(Page(400, 400)).plots[1].marks
    assert [mark.text for mark in bars if isinstance(mark, Label)][1::2] == [number(energy), number(penalty)]
    assert energy + penalty == pytest.approx(machine.objective, rel=1e-4)


def test_a_correct_point_past_the_margin_moves_only_logistic_regression():
    before = Photographer().take(SCENE)
    after = Photographer().take(points.add(SCENE, np.array([[0.0, 2.0]]), 1))
    np.testing.assert_allclose(after.fit.values[0, :-1], before.fit.values[0], atol=1e-4)
    assert np.abs(after.study.line - before.study.line).max() > 0.01


def test_a_point_on_the_curve_is_picked_on_the_canvas(launch):
    app = launch(SCENE).choose("curve", "logistic")
    margins = (2 * SCENE.data.labels - 1) * app.fit.values[0]
    app.click((margins.min(), np.log1p(np.exp(-margins.min()))), view=app.window.explain.figure_view)
    assert app.scene.picked == (margins.argmin(),)
    app.click(positions(SCENE)[margins.argmax()])
    assert app.control("pull").control.label.startswith("Its weight α: 0 in the SVM")


def test_a_curved_model_shows_its_losses_and_offers_the_switch(launch):
    app = launch("moons").explain("loss")
    assert (
        app.session.snapshot.study.line is None
        and len(app.window.explain.figure_view.picture.figure.plots) == 2
    )
    assert app.push("linear").session.snapshot.study.line is not None
