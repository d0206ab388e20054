"""Warm starts, pausing and cancelling."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from svmgui.svm.kernels import KERNELS
from svmgui.svm.settings import Settings
from svmgui.svm.status import Status
from svmgui.svm.tasks import TASKS
from svmgui.svm.trainer import Trainer, train
from tests.svm.reference import kkt_violation, random_edit, sample


def refit(trainer, X, y, settings):
    for _ in trainer.fit(X, y, settings):
        pass
    return trainer.model()


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("kernel", [name for name in KERNELS if name != "sigmoid"])
def test_any_run_of_edits_ends_at_the_cold_fit(task, kernel):
    settings, rng, trainer = Settings(task, kernel, coef0=1.0, nu=0.6), np.random.default_rng(2), Trainer()
    X, y = sample(settings, 150, classes=3)
    for _ in range(25):
        X, y, settings = random_edit(X, y, settings, rng)
        warm, cold = refit(trainer, X, y, settings), train(X, y, settings)
        assert warm.status is cold.status
        assert warm.objective == pytest.approx(cold.objective, rel=1e-5, abs=1e-9)
        assert kkt_violation(warm, X, y) < 1e-5


@pytest.mark.parametrize("C", [1.0, 1e6])
def test_thousands_of_drags_leave_no_drift(C):
    settings, rng, trainer = Settings(C=C), np.random.default_rng(0), Trainer()
    X, y = sample(settings, 80)
    for _ in range(2000):
        X[rng.integers(len(X))] = rng.normal(size=2)
        model = refit(trainer, X, y, settings)
    assert kkt_violation(model, X, y) < 2e-6


@pytest.mark.parametrize("change", ["move", "add", "delete", "C", "gamma"])
def test_a_small_change_takes_few_steps(change):
    settings, trainer = Settings(), Trainer()
    X, y = sample(settings, 1000)
    row = refit(trainer, X, y, settings).support[7]
    if change == "move":
        X[row] += 0.05
    elif change == "add":
        X, y = np.insert(X, 3, X[row] + 0.1, axis=0), np.insert(y, 3, y[row])
    elif change == "delete":
        X, y = np.delete(X, row, axis=0), np.delete(y, row)
    else:
        settings = replace(settings, **{change: 1.1})
    assert refit(trainer, X, y, settings).iterations < train(X, y, settings).iterations / 3


def test_removing_a_point_outside_the_margin_leaves_the_boundary_alone():
    settings, trainer = Settings(), Trainer()
    X, y = sample(settings, 300)
    before = refit(trainer, X, y, settings)
    idle = np.setdiff1d(np.arange(len(X)), before.support)[::5]
    after = refit(trainer, np.delete(X, idle, axis=0), np.delete(y, idle), settings)
    assert after.iterations == 0
    np.testing.assert_allclose(after.decision(X), before.decision(X), atol=1e-12)


def test_one_trainer_survives_changes_of_task_kernel_and_shape():
    trainer = Trainer()
    for task, kernel, n, d in [
        ("c-svc", "rbf", 50, 2), ("c-svc", "rbf", 50, 3), ("c-svc", "poly", 50, 3), ("c-svc", "poly", 0, 3),
        ("epsilon-svr", "poly", 40, 1), ("c-svc", "poly", 1, 3), ("c-svc", "poly", 50, 3),
    ]:  # fmt: skip
        settings = Settings(task, kernel)
        X, y = sample(settings, n, d)
        assert refit(trainer, X, y, settings).objective == pytest.approx(train(X, y, settings).objective)


def test_a_small_fit_never_yields():
    assert list(Trainer().fit(*sample(Settings(), 200), Settings())) == []


@pytest.mark.parametrize("classes", [2, 3])
def test_a_long_fit_shows_its_progress_and_its_boundary_so_far(classes):
    settings, trainer, reports = Settings(C=10.0, gamma=30.0), Trainer(), []
    X, y = sample(settings, 3000, classes=classes)
    for progress in trainer.fit(X, y, settings):
        reports.append(progress)
        model = trainer.model()
        assert model.status is Status.RUNNING and np.isfinite(model.decision(X[:5])).all()
    assert len(reports) > 2 and reports == sorted(reports) and reports[0] >= 0 and reports[-1] <= 1
    assert np.array_equal(trainer.model().decision(X), train(X, y, settings).decision(X))


def test_abandoned_fits_leave_a_sound_start():
    settings, trainer, rng = Settings(C=10.0, gamma=30.0), Trainer(), np.random.default_rng(0)
    X, y = sample(settings, 3000)
    for _ in range(8):
        next(trainer.fit(X, y, settings), None)
        X, y, settings = random_edit(X, y, settings, rng)
    assert kkt_violation(refit(trainer, X, y, settings), X, y) < 2e-6


def test_a_snapshot_is_not_disturbed_by_later_edits():
    settings, trainer = Settings(), Trainer()
    X, y = sample(settings, 100)
    model, expected, probes = refit(trainer, X, y, settings), train(X, y, settings), X.copy()
    X[:10] += 1
    y[:5] = 0
    refit(trainer, X, y, settings)
    assert np.array_equal(model.decision(probes), expected.decision(probes))
    assert np.array_equal(model.machines[0].slack, expected.machines[0].slack)


def test_fits_in_several_threads_agree_to_the_bit():
    X, y = sample(Settings(), 1500)
    with ThreadPoolExecutor(3) as pool:
        coefs = list(pool.map(lambda _: train(X, y, Settings(C=50.0)).machines[0].coef, range(6)))
    assert all(np.array_equal(coef, coefs[0]) for coef in coefs)
