"""The quick routes give what the general ones do."""

from dataclasses import replace

import numpy as np
import pytest

from svmgui.svm import descent, solver
from svmgui.svm.settings import Settings
from svmgui.svm.status import Status
from svmgui.svm.trainer import Trainer, train
from tests.svm.reference import gram, sample


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly", "laplace"])
def test_refits_of_a_small_problem_match_the_full_driver(kernel, monkeypatch):
    settings, trainer = Settings(kernel=kernel, coef0=1.0), Trainer()
    X, y = sample(settings, 150)
    changes = [{"C": C} for C in (0.01, 0.03, 0.3, 1, 0.5, 100)] + [{"C": 50, "class_weights": (1.0, 3.0)}]
    quick = []
    for change in changes:
        list(trainer.fit(X, y, replace(settings, **change)))
        quick.append(trainer.model())
    monkeypatch.setattr(solver, "MOST_ROWS", 0)
    for model in quick:
        assert model.status is Status.CONVERGED
        assert model.objective == pytest.approx(train(X, y, model.settings).objective, rel=1e-7)
        np.testing.assert_allclose(model.training_decision(), model.decision(X), atol=1e-8)


def test_a_small_fit_that_runs_out_of_time_is_finished_by_the_full_driver(monkeypatch):
    settings = Settings(C=100, gamma=10)
    X, y = sample(settings, 300)
    expected = train(X, y, settings)
    monkeypatch.setattr("svmgui.svm.shortcut.PIECE", 1e4)
    model = train(X, y, settings)
    assert model.status is Status.CONVERGED and model.objective == pytest.approx(expected.objective, rel=1e-7)


@pytest.mark.parametrize("n", [701, 1283, 3700])
@pytest.mark.parametrize("kernel", ["rbf", "laplace"])
def test_rows_filled_ahead_give_the_optimum(kernel, n):
    settings, X = Settings(kernel=kernel, gamma=0.1), np.random.default_rng(0).normal(size=(n, 9))
    (machine,) = train(X, (X[:, 0] * X[:, 1] > 0).astype(int), settings).machines
    rows = machine.free.nonzero()[0][:40]
    values = gram(settings, X[rows], X) @ machine.coef + machine.bias
    assert len(rows) == 40
    np.testing.assert_allclose(values, machine.signs[rows], atol=2e-6)


def test_a_stiff_kernel_stops_early_and_says_so(monkeypatch):
    monkeypatch.setattr(descent, "_LONGEST_STRUGGLE", 1e7)
    rng = np.random.default_rng(0)
    X, y = rng.uniform(0, 500, (3000, 2)), rng.integers(2, size=3000)
    trainer = Trainer()
    slices = list(trainer.fit(X, y, Settings(kernel="spline")))
    assert trainer.model().status is Status.ILL_CONDITIONED and len(slices) < 30
