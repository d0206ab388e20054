"""Every formulation and kernel against LIBSVM, an interior-point solver and the KKT conditions."""

from dataclasses import replace

import clarabel
import numpy as np
import pytest
from scipy import sparse
from sklearn import svm

from svmgui.svm.kernels import KERNELS
from svmgui.svm.settings import Settings
from svmgui.svm.status import Status
from svmgui.svm.tasks import TASKS
from svmgui.svm.trainer import train
from tests.svm.reference import gram, hostile_problem, kkt_violation, sample


def libsvm_values(settings, X, y, probes):
    peer = {
        "c-svc": svm.SVC(C=settings.C),
        "nu-svc": svm.NuSVC(nu=settings.nu),
        "one-class": svm.OneClassSVM(nu=settings.nu),
        "epsilon-svr": svm.SVR(C=settings.C, epsilon=settings.epsilon),
        "nu-svr": svm.NuSVR(C=settings.C, nu=settings.nu),
    }[settings.task].set_params(kernel="precomputed", tol=1e-7)
    peer.fit(gram(settings, X, X), y)
    return getattr(peer, "decision_function", peer.predict)(gram(settings, probes, X))


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("kernel", [name for name in KERNELS if name != "sigmoid"])
@pytest.mark.parametrize(("n", "d"), [(61, 2), (401, 3)])
def test_matches_libsvm(task, kernel, n, d):
    settings = Settings(task, kernel, C=2.0, gamma=0.6, degree=2, coef0=1.0, nu=0.55)
    X, y = sample(settings, n, d)
    model, probes = train(X, y, settings), X[::3] * 1.05
    expected = libsvm_values(settings, X, y, probes)
    assert model.status is Status.CONVERGED
    assert kkt_violation(model, X, y) < 2e-6
    # LIBSVM rounds its kernel values to float32.
    doubt = 5e-4 * max(1, abs(model.machines[0].bias) / 10, np.abs(expected).max())
    np.testing.assert_allclose(model.decision(probes)[0], expected, atol=doubt)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("kernel", ["sigmoid", "poly", "bessel"])
def test_indefinite_kernels_end_at_a_kkt_point(task, kernel):
    settings = Settings(
        task,
        kernel,
        gamma=0.2 if kernel != "bessel" else 2.0,
        coef0=-0.5,
        degree=1 + 2 * (kernel == "poly"),
        nu=0.8,
    )
    X, y = sample(settings, 200, 6)
    model = train(X, y, settings)
    assert model.status is Status.CONVERGED
    assert kkt_violation(model, X, y) < 2e-6


@pytest.mark.parametrize("C", [1e-3, 1, 1e3, 1e6])
@pytest.mark.parametrize("units", [(1, 1), (1e-2, 1e3), (10, 1e6)])
def test_linear_models_in_mixed_units_match_an_interior_point_solver(C, units):
    settings, n = Settings(kernel="linear", C=C), 80
    unit_free, y = sample(settings, n)
    signs = 2.0 * y - 1
    # The primal in the unit-free weights, the bias and the slacks, divided by C.
    energy = sparse.diags([*(1 / C / np.square(units)), *np.zeros(n + 1)], format="csc")
    margins = np.hstack([signs[:, None] * np.c_[unit_free, np.ones(n)], np.eye(n)])
    rows = sparse.csc_matrix(-np.vstack([margins, np.eye(n, n + 3, 3)]))
    options = clarabel.DefaultSettings()
    options.verbose = False
    cost, limits = np.r_[0, 0, 0, np.ones(n)], np.r_[-np.ones(n), np.zeros(n)]
    best = clarabel.DefaultSolver(
        energy, cost, rows, limits, [clarabel.NonnegativeConeT(2 * n)], options
    ).solve()

    X = unit_free * units
    model = train(X, y, settings)
    (machine,) = model.machines
    primal = machine.norm**2 / 2 + C * np.maximum(1 - signs * (X @ machine.weights + machine.bias), 0).sum()
    assert model.status is Status.CONVERGED
    assert model.objective == pytest.approx(C * best.obj_val, rel=1e-5)
    assert primal == pytest.approx(C * best.obj_val, rel=1e-5)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
def test_the_objective_closes_the_duality_gap(task, kernel):
    settings = Settings(task, kernel, coef0=1.0, nu=0.6)
    X, y = sample(settings, 120)
    (machine,) = train(X, y, settings).machines
    K = gram(settings, X, X)
    primal = machine.coef @ K @ machine.coef / 2 + machine.upper @ machine.slack
    if task == "nu-svr":
        primal += settings.C * settings.nu * len(X) * machine.epsilon
    if task == "one-class":
        primal = -(primal + settings.nu * len(X) * machine.bias)
    assert machine.objective == pytest.approx(primal, rel=1e-5)
    assert machine.norm**2 == pytest.approx(machine.coef @ K @ machine.coef)
    np.testing.assert_allclose(machine.values, K @ machine.coef + machine.bias, atol=1e-8)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("kernel", ["rbf", "laplace", "anova", "bessel", "linear"])
def test_row_order_and_translation_change_nothing(task, kernel):
    settings = Settings(task, kernel, nu=0.61, tol=1e-9)
    X, y = sample(settings, 151)
    X = np.round(X * 1024) / 1024
    order, shift = (
        np.random.default_rng(1).permutation(len(X)),
        0 if (task, kernel) == ("one-class", "linear") else 2.0**30,
    )
    moved = train(X[order] + shift, y[order], settings)
    np.testing.assert_allclose(moved.decision(X + shift), train(X, y, settings).decision(X), atol=1e-5)


@pytest.mark.parametrize(
    ("n", "d", "settings"),
    [
        (6000, 2, Settings()),
        (6000, 2, Settings(C=100.0, tol=1e-3)),
        (3000, 2, Settings(C=10.0, gamma=200.0)),
        (3000, 2, Settings("nu-svc", gamma=100.0, nu=0.4)),
        (3000, 2, Settings(kernel="laplace", C=100.0)),
        (2500, 12, Settings(gamma=0.3, C=10.0)),
        (3000, 9, Settings("nu-svc", gamma=0.2)),
        (2000, 9, Settings("nu-svr", gamma=0.2)),
        (5000, 2, Settings("one-class", nu=0.1)),
        (5000, 1, Settings("epsilon-svr")),
        (5000, 1, Settings("nu-svr", C=10.0)),
        (20_000, 2, Settings(kernel="poly", coef0=1.0, C=1e3)),
    ],
)
def test_large_problems_reach_the_optimum(n, d, settings):
    X, y = sample(settings, n, d)
    model = train(X, y, settings)
    assert model.status is Status.CONVERGED
    assert kkt_violation(model, X, y) < 1.5 * settings.tol
    np.testing.assert_allclose(model.training_decision(), model.decision(X), atol=settings.tol / 5)


def test_a_hard_margin_is_the_limit_of_a_large_c():
    X, y = sample(Settings(), 100)
    X[:, 0] -= 3 * y
    hard = train(X, y, Settings(kernel="linear", hard_margin=True, C=0.001)).machines[0]
    peer = svm.SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y)
    np.testing.assert_allclose(hard.weights, peer.coef_[0], rtol=1e-4)
    assert np.isinf(hard.upper).all() and not hard.bound.any() and not hard.slack.any()


def test_nu_svc_is_rescaled_to_its_equivalent_c_svc():
    settings = Settings("nu-svc", nu=0.45)
    X, y = sample(settings, 100)
    model = train(X, y, settings)
    twin = train(X, y, replace(settings, task="c-svc", C=model.machines[0].upper[0]))
    np.testing.assert_allclose(model.decision(X), twin.decision(X), atol=1e-4)
    assert model.machines[0].bound.mean() <= settings.nu <= len(model.support) / len(X)


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_hostile_problems_end_in_an_optimum_or_an_honest_status(first):
    converged = 0
    for seed in range(first, first + 100):
        X, y, settings = hostile_problem(seed, sizes=(2, 3, 5, 8, 20, 60, 150))
        model = train(X, y, settings)
        assert np.isfinite(model.training_decision()).all(), seed
        assert bool(model.machines) == (model.status in (Status.CONVERGED, Status.ILL_CONDITIONED)), seed
        if model.status is Status.CONVERGED:
            converged += 1
            assert kkt_violation(model, X, y) < 2e-3, seed
        elif model.status is Status.ILL_CONDITIONED:
            assert settings.kernel in ("poly", "spline", "anova"), seed
    assert converged > 75
