"""Evaluating a model: grids, votes and snapshots."""

import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from svmgui.svm.kernels import KERNELS
from svmgui.svm.plane import Plane
from svmgui.svm.settings import Settings
from svmgui.svm.trainer import train
from tests.svm.reference import gram, sample

PLANES = {
    "axes": Plane(np.zeros(2), np.array([1.0, 0]), np.array([0, 1.0])),
    "slice": Plane(np.array([0.1, 0.7, 0.2]), np.array([0, 0, 2.0]), np.array([-0.5, 0, 0])),
    "oblique": Plane(np.array([0.5, 0.6, 0.7]), np.array([1.0, 1, 0]), np.array([0.3, -0.3, 0.4])),
    "line": Plane(np.zeros(1), np.ones(1), np.zeros(1)),
}


def by_formula(model, X, probes):
    values = [gram(model.settings, probes, X[m.rows]) @ m.coef + m.bias for m in model.machines]
    undefined = KERNELS[model.settings.kernel].needs_nonnegative & (probes < 0).any(axis=1)
    return np.where(undefined, np.nan, values)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("plane", PLANES.values(), ids=PLANES)
@pytest.mark.parametrize("coef0", [1.0, -0.3])
def test_grids_and_decisions_follow_the_formula(kernel, plane, coef0):
    settings, d = Settings(kernel=kernel, coef0=coef0, gamma=0.8), len(plane.origin)
    X, y = sample(settings, 90, d, classes=3)
    model, rng = train(X, y, settings), np.random.default_rng(0)
    us, vs = np.sort(rng.uniform(-1, 2, 23)), np.sort(rng.uniform(-1, 2, 17))
    nodes = plane.nodes(us, vs).reshape(-1, d)
    with np.errstate(all="ignore"):
        expected = by_formula(model, X, nodes)
    np.testing.assert_allclose(model.decision(nodes), expected, atol=1e-9)
    np.testing.assert_allclose(model.grid(plane, us, vs), expected.reshape(3, 17, 23), atol=1e-9)
    np.testing.assert_allclose(model.training_decision(), by_formula(model, X, X), atol=1e-9)
    assert 0 < model.grid_cost(plane) < 1e5


@pytest.mark.parametrize("half_width", [1e-3, 3, 1e3])
@pytest.mark.parametrize(
    "settings", [Settings(C=0.1), Settings(kernel="poly", degree=8, gamma=0.3, coef0=1.0)]
)
def test_large_grids_are_exact_at_any_zoom(settings, half_width):
    X, y = sample(settings, 3000)
    model, ticks = train(X, y, settings), np.linspace(-half_width, half_width, 301)
    nodes = PLANES["axes"].nodes(ticks[::10], ticks[::10]).reshape(-1, 2)
    drawn = model.grid(PLANES["axes"], ticks, ticks)[:, ::10, ::10]
    np.testing.assert_allclose(drawn.reshape(1, -1), model.decision(nodes), rtol=1e-4, atol=1e-7)


@pytest.mark.parametrize("balanced", [False, True])
def test_one_against_the_rest_trains_a_machine_for_each_class(balanced):
    X, y = sample(Settings(), 160, classes=5)
    codes = np.array([2, 5, 19, 19, 7])[y]
    model = train(X, codes, Settings(multiclass="ovr", balanced=balanced))
    peer = OneVsRestClassifier(SVC(gamma=1, tol=1e-8, class_weight="balanced" if balanced else None)).fit(
        X, codes
    )
    assert [(m.positive, m.negative) for m in model.machines] == [(2, None), (5, None), (7, None), (19, None)]
    np.testing.assert_allclose(model.decision(X), peer.decision_function(X).T, atol=1e-4)
    assert (model.predict(X) == peer.predict(X)).all()
    assert (model.votes(model.decision(X)) == (peer.decision_function(X).T > 0)).all()


def test_pairs_favour_their_higher_code_and_weigh_classes_by_code():
    X, y = sample(Settings(), 150, classes=3)
    codes = np.array([1, 4, 9])[y]
    model = train(X, codes, Settings(class_weights=(7, 0.2, 7, 7, 3)))
    peer = SVC(gamma=1, tol=1e-8, class_weight={1: 0.2, 4: 3}, decision_function_shape="ovo").fit(X, codes)
    assert [(m.positive, m.negative) for m in model.machines] == [(4, 1), (9, 1), (9, 4)]
    np.testing.assert_allclose(model.decision(X), -peer.decision_function(X).T, atol=1e-4)
    assert (model.predict(X) == peer.predict(X)).all()
    assert model.support.tolist() == sorted(peer.support_)
