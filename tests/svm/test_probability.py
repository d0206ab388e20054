import numpy as np
import pytest
from scipy.special import expit, softmax

from svmgui.svm.probability import Calibration, calibrate, fit_sigmoid
from svmgui.svm.settings import Settings
from svmgui.svm.trainer import train
from svmgui.svm.work import finish
from tests.svm.reference import case, sample


def test_the_sigmoid_recovers_the_one_that_made_the_labels():
    rng = np.random.default_rng(0)
    values = rng.normal(size=40_000)
    signs = np.where(rng.random(len(values)) < expit(2 * values - 0.5), 1, -1)
    assert fit_sigmoid(values, signs) == pytest.approx((2, -0.5), abs=0.05)


def test_coupling_recovers_consistent_probabilities():
    scores = np.random.default_rng(0).normal(size=(4, 50, 60))
    pairs = tuple((j, i) for i in range(4) for j in range(i + 1, 4))
    values = np.array([scores[j] - scores[i] for j, i in pairs])
    coupled = Calibration((0, 1, 2, 3), pairs, np.ones(6), np.zeros(6)).probabilities(values)
    np.testing.assert_allclose(coupled, softmax(scores, axis=0), atol=1e-9)


@pytest.mark.parametrize(("classes", "multiclass"), [(2, "ovo"), (3, "ovo"), (3, "ovr")])
@pytest.mark.parametrize("task", ["c-svc", "nu-svc"])
def test_probabilities_are_near_the_true_posterior(task, classes, multiclass):
    settings = Settings(task, gamma=0.1, multiclass=multiclass)
    X, y = sample(settings, 900, classes=classes)
    angles = 2 * np.pi * np.arange(classes)[:, None] / classes + np.array([0, np.pi / 2])
    truth = softmax(-((X - np.cos(angles)[:, None]) ** 2).sum(axis=2) / (2 * 0.7**2), axis=0)
    found = finish(calibrate(X, y, settings, 0)).probabilities(train(X, y, settings).decision(X))
    np.testing.assert_allclose(found.sum(axis=0), 1)
    assert np.abs(found - truth).mean() < 0.05


def test_probabilities_are_withheld_rather_than_reversed():
    assert finish(calibrate(*case("proba_tiny"), Settings(), 0)) is None
    alternating = np.arange(40.0)[:, None], np.arange(40) % 2
    assert finish(calibrate(*alternating, Settings(), 0)) is None
