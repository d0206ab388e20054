"""Small inputs that break other SVM tools. The optima come from an interior-point solver."""

import numpy as np
import pytest

from svmgui.svm.kernels import automatic_gamma
from svmgui.svm.plane import Plane
from svmgui.svm.settings import Settings
from svmgui.svm.status import Status
from svmgui.svm.tasks import largest_nu
from svmgui.svm.trainer import train
from tests.svm.reference import case, kkt_violation


def picture(model, low=-5, high=10):
    ticks = np.linspace(low, high, 31)
    return model.grid(Plane(np.zeros(2), *np.eye(2)), ticks, ticks)


def test_linear_unscaled():
    model = train(*case("linear_unscaled"), Settings(kernel="linear"))
    np.testing.assert_allclose(model.machines[0].weights, [0.093220, 5.2966e-7], rtol=1e-4)
    assert (model.machines[0].bias, model.objective) == pytest.approx((-4.1282, 6.4376), abs=1e-4)
    assert model.iterations < 200


@pytest.mark.parametrize("C", [1e3, 1e6])
def test_huge_c_xor(C):
    model = train(*case("huge_c_xor"), Settings(kernel="linear", C=C))
    assert (*model.machines[0].weights, model.machines[0].bias) == pytest.approx(
        (-0.64516, 0.77419, -1), abs=1e-5
    )
    assert model.iterations < 200


@pytest.mark.parametrize(
    ("name", "kernel"),
    [("huge_c_xor", "linear"), ("linear_unscaled", "linear"), ("opposite_duplicates", "rbf")],
)
def test_a_hard_margin_says_when_it_cannot_be_had(name, kernel):
    model = train(*case(name), Settings(kernel=kernel, hard_margin=True))
    assert (model.status, model.machines) == (Status.NOT_SEPARABLE, ())


def test_a_hard_margin_is_found_through_a_feature_of_tiny_scale():
    X, y = case("linear_unscaled")
    X[:, 0] = 1e-3 * (y + 0.01 * X[:, 0])
    model = train(X, y, Settings(kernel="linear", hard_margin=True))
    assert model.status is Status.CONVERGED and kkt_violation(model, X, y) < 1e-3


@pytest.mark.parametrize("degree", [2, 3])
def test_poly_offset(degree):
    X, y = case("poly_offset")
    model = train(X, y, Settings(kernel="poly", degree=degree))
    assert model.status is Status.CONVERGED and kkt_violation(model, X, y) < 1e-5
    assert np.isfinite(picture(model)).all()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_timestamp_offset(kernel):
    (X, y), settings, offset = (
        case("timestamp_offset"),
        Settings(kernel=kernel, gamma=0.5),
        np.array([1.7e9, 0]),
    )
    model, ticks = train(X, y, settings), np.linspace(-5, 10, 31)
    drawn = model.grid(Plane(np.zeros(2), *np.eye(2)), ticks + 1.7e9, ticks)
    np.testing.assert_allclose(drawn, picture(train(X - offset, y, settings)), atol=1e-6)
    assert (model.predict(X) == y).all()


@pytest.mark.parametrize(
    ("nu", "status"), [(0.5, Status.NU_INFEASIBLE), (0.21, Status.NU_INFEASIBLE), (0.2, Status.CONVERGED)]
)
def test_nu_infeasible(nu, status):
    (X, y), settings = case("nu_infeasible"), Settings("nu-svc", nu=nu)
    model = train(X, y, settings)
    assert largest_nu(y, settings) == 0.2
    assert model.status is status and np.isfinite(picture(model)).all()


@pytest.mark.parametrize("multiclass", ["ovo", "ovr"])
def test_largest_nu_is_the_edge_for_many_classes(multiclass):
    y = np.repeat([0, 3, 7], [3, 7, 19])
    X, nu = np.c_[y, np.arange(len(y)) / 30], largest_nu(y, Settings("nu-svc", multiclass=multiclass))
    assert train(X, y, Settings("nu-svc", nu=nu, multiclass=multiclass)).status is Status.CONVERGED
    assert (
        train(X, y, Settings("nu-svc", nu=nu * 1.0001, multiclass=multiclass)).status is Status.NU_INFEASIBLE
    )


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_nu_overlap_order(kernel):
    (X, y), settings = case("nu_overlap_order"), Settings("nu-svc", kernel, nu=0.1, gamma=0.5)
    forward, backward = train(X, y, settings), train(X[::-1], y[::-1], settings)
    assert forward.status is backward.status
    assert forward.status in (Status.ZERO_MARGIN, Status.CONVERGED)
    np.testing.assert_allclose(picture(forward, 0, 1), picture(backward, 0, 1), rtol=1e-2, atol=1e-2)


@pytest.mark.parametrize("nu", [1e-5, 0.01, 0.1, 1.0])
def test_oneclass_nu(nu):
    X, y = case("oneclass_nu")
    model = train(X, y, Settings("one-class", gamma=0.5, nu=nu))
    assert (model.predict(X) < 0).sum() <= nu * len(X)
    assert kkt_violation(model, X, y) < 1e-5 and np.isfinite(model.machines[0].bias) and not model.flat


def test_too_little_data():
    assert train(*case("one_label"), Settings()).status is Status.ONE_CLASS
    empty = train(np.empty((0, 2)), np.empty(0, int), Settings())
    assert (empty.status, empty.machines, len(empty.support)) == (Status.NO_DATA, (), 0)


def test_opposite_duplicates():
    model = train(*case("opposite_duplicates"), Settings())
    assert model.flat and model.machines[0].norm == 0 and not picture(model).any()
    assert train(*case("opposite_duplicates"), Settings("nu-svc")).status is Status.ZERO_MARGIN


def test_a_line_that_cannot_help_is_flat():
    ring = np.array([[np.cos(a), np.sin(a)] for a in np.arange(12) * np.pi / 6])
    model = train(np.vstack([2 * ring, ring[::3] / 3]), np.repeat([0, 1], [12, 4]), Settings(kernel="linear"))
    assert model.flat and np.ptp(picture(model)) == 0 and model.machines[0].bias == pytest.approx(-1)


@pytest.mark.parametrize("task", ["c-svc", "one-class"])
def test_all_identical(task):
    X, y = case("all_identical")
    model = train(X, y, Settings(task, gamma=automatic_gamma(X)))
    assert model.status is Status.CONVERGED and model.flat == (task == "c-svc")


def test_sigmoid_uncentred():
    X, y = case("sigmoid_uncentred")
    assert train(X, y, Settings(kernel="sigmoid", gamma=automatic_gamma(X))).status is Status.CONVERGED
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    assert (train(X, y, Settings(kernel="sigmoid", gamma=automatic_gamma(X))).predict(X) == y).all()


def test_svr_no_sv():
    table, _ = case("svr_no_sv")
    model = train(table[:, :1], table[:, 1], Settings("epsilon-svr"))
    assert model.flat and len(model.support) == 0
    assert model.predict(np.array([[-9.0], [2.0]])) == pytest.approx(2.005)


def test_vote_tie():
    model = train(*case("vote_tie"), Settings(kernel="linear", C=100))
    values = model.grid(Plane(np.zeros(2), *np.eye(2)), np.array([3.8]), np.array([2.8]))
    assert model.votes(values).ravel().tolist() == [1, 1, 1]
    assert model.decide(values).item() == model.predict(np.array([[3.8, 2.8]])).item() == 0


def test_inputs_that_a_kernel_cannot_take():
    X, y = case("huge_c_xor")
    assert train(X - 1, y, Settings(kernel="chi2")).status is Status.UNDEFINED_KERNEL
    assert train(X * 1e40, y, Settings(kernel="poly", degree=10)).status is Status.OVERFLOW
    assert train(X, y, Settings(kernel="linear", C=1e300)).status in (Status.OVERFLOW, Status.ILL_CONDITIONED)
    assert train(X * np.nan, y, Settings()).status is Status.OVERFLOW
