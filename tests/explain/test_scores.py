from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.svm import SVC

from svmgui.explain.scores import VIEW
from svmgui.explain.snapshot import Photographer
from svmgui.figure.page import Page
from svmgui.scene.edits import configure, set_split
from svmgui.scene.examples import example
from svmgui.scene.rows import held_out_rows, scaled_features, targets, training_rows


def snapshot_of(scene):
    return Photographer().take(replace(set_split(scene, 0.4, 0), explain="scores"))


@pytest.mark.parametrize("name", ["moons", "five-classes"])
def test_the_matrix_and_curves_are_scikit_learns(name):
    snapshot = snapshot_of(example(name, 300, 0.9))
    scene, scores = snapshot.scene, snapshot.study
    train, test = training_rows(scene), held_out_rows(scene)
    peer = SVC(C=scene.settings.C, gamma=scene.settings.gamma, tol=1e-8)
    peer.fit(scaled_features(scene, train), targets(scene, train))
    features, actual = scaled_features(scene, test), targets(scene, test)
    np.testing.assert_array_equal(scores.matrix, metrics.confusion_matrix(actual, peer.predict(features)))
    columns = peer.decision_function(features).reshape(len(test), -1).T
    for curve, column in zip(scores.rocs, columns, strict=True):
        expected = metrics.roc_curve(actual == curve.code, column, drop_intermediate=False)[:2]
        np.testing.assert_allclose(curve.curve.T, expected)
        assert curve.area == pytest.approx(metrics.roc_auc_score(actual == curve.code, column))


def test_one_against_the_rest_ranks_by_each_machine():
    snapshot = snapshot_of(configure(example("three-classes", noise=1.0), multiclass="ovr"))
    scores = snapshot.study
    expected = [
        metrics.roc_auc_score(scores.actual == code, snapshot.fit.values[code, scores.rows])
        for code in range(3)
    ]
    assert [curve.area for curve in scores.rocs] == pytest.approx(expected)


def test_regression_shows_its_rmse_and_r_squared():
    snapshot = snapshot_of(example("wave"))
    pair = snapshot.study.actual, snapshot.study.predicted
    title = VIEW.figure(snapshot.subject, Page(400, 400)).plots[0].title
    assert (
        title == f"Test RMSE {metrics.root_mean_squared_error(*pair):.3g}, R² {metrics.r2_score(*pair):.3g}"
    )


def test_holding_out_a_test_set_and_picking_a_cell(launch):
    app = launch(example("overlapping", 200)).explain("scores")
    assert not app.session.snapshot.study.on_test
    app.push("hold-out").click((1, 0), view=app.window.explain.figure_view)
    test = held_out_rows(app.scene)
    confused = test[(app.scene.data.labels[test] == 0) & (app.fit.predicted[test] == 1)]
    assert len(confused) and app.scene.picked == tuple(confused)
    assert len(app.choose("rows", "training").session.snapshot.study.rows) == 140
