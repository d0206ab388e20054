from dataclasses import replace

import numpy as np
import pytest

from svmgui.scene.examples import example
from svmgui.scene.projection import positions
from svmgui.svm.settings import Settings
from svmgui.svm.stepping import Stepper
from svmgui.svm.trainer import train
from tests.svm.reference import gram, sample


def start(settings, n=40):
    X, y = sample(settings, n)
    return X, y, Stepper(X, 2.0 * y - 1, settings)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly", "spline"])
def test_steps_end_at_the_solvers_model(kernel):
    settings = Settings(kernel=kernel, coef0=1.0, class_weights=(1.0, 2.0))
    X, y, stepper = start(settings)
    assert not stepper.alpha.any() and stepper.gap == pytest.approx(2)
    while (pair := stepper.propose()) is not None:
        dual, step = stepper.dual, stepper.step()
        assert (step.i, step.j) == pair and step.violation > 0
        assert stepper.dual - dual == pytest.approx(step.gain, abs=1e-11)
        assert stepper.primal >= stepper.dual - 1e-11
    assert stepper.converged and stepper.primal == pytest.approx(stepper.dual, rel=1e-5)
    np.testing.assert_allclose(stepper.model().decision(X), train(X, y, settings).decision(X), atol=1e-4)


def test_any_pair_follows_platts_formulas():
    settings, rng = Settings(C=0.7), np.random.default_rng(0)
    X, y, stepper = start(settings, 10)
    signs, K = 2.0 * y - 1, gram(settings, X, X)
    for _ in range(100):
        i, j = rng.choice(10, 2, replace=False).tolist()
        alpha, errors = stepper.alpha, stepper.values - signs
        step = stepper.step((i, j))
        total, eta = alpha[j] + signs[i] * signs[j] * alpha[i], K[i, i] + K[j, j] - 2 * K[i, j]
        low, high = (total - 0.7, total) if y[i] == y[j] else (total, total + 0.7)
        assert (step.low, step.high, step.curvature) == pytest.approx((max(low, 0), min(high, 0.7), eta))
        assert step.unclipped == pytest.approx(alpha[j] + signs[j] * (errors[i] - errors[j]) / eta)
        assert step.clipped == pytest.approx(np.clip(step.unclipped, step.low, step.high)) == stepper.alpha[j]
        assert stepper.alpha @ signs == pytest.approx(0, abs=1e-12)
    np.testing.assert_allclose(stepper.values, K @ (stepper.alpha * signs) + stepper.bias, atol=1e-12)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_an_earlier_alpha_can_be_drawn(kernel):
    X, _, stepper = start(Settings(kernel=kernel))
    stepper.step()
    alpha, values = stepper.alpha, stepper.values
    stepper.step()
    np.testing.assert_allclose(stepper.model(alpha).decision(X)[0], values, atol=1e-12)
    assert stepper.model(0 * alpha).flat


def test_one_alpha_cannot_move_alone():
    with pytest.raises(ValueError, match="two different points"):
        start(Settings())[2].step((3, 3))


@pytest.mark.parametrize("name", ["overlapping", "moons", "circles"])
@pytest.mark.parametrize("C", [0.1, 1, 30])
def test_no_alpha_is_left_within_rounding_of_a_bound(name, C):
    scene = example(name)
    stepper = Stepper(positions(scene), 2.0 * scene.data.labels - 1, replace(scene.settings, C=C))
    stepper.run(2000)
    room = np.minimum(stepper.history.alphas, C - stepper.history.alphas)
    assert (room == 0).any() and room[room != 0].min() > 1e-13 * C


def test_a_run_is_the_same_as_its_steps():
    together, singly = (start(Settings())[2] for _ in range(2))
    together.run(30, (0, 1))
    assert list(together.history) == [singly.step((0, 1))] + [singly.step() for _ in range(29)]


def test_a_pair_must_be_among_the_points():
    with pytest.raises(IndexError):
        start(Settings())[2].step((3, 40))
