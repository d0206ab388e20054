import subprocess
import sys

import numpy as np
import pytest

from svmgui.svm.kernels import KERNELS, automatic_gamma, kernel_matrix
from svmgui.svm.settings import Settings
from svmgui.svm.sums import add_kernel_sums
from svmgui.svm.work import finish
from tests.svm.reference import gram


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("d", "m"), [(1, 3), (2, 61), (9, 50)])
@pytest.mark.parametrize(("gamma", "degree"), [(0.01, 17), (0.7, 3), (40, 1)])
def test_values_follow_the_formula(kernel, d, m, gamma, degree):
    settings = Settings(kernel=kernel, gamma=gamma, degree=degree, coef0=0.5)
    rng = np.random.default_rng(0)
    A, B = rng.uniform(0, 2, (7, d)), rng.uniform(0, 2, (m, d))
    A[0], B[0] = 0, 0
    if not KERNELS[kernel].needs_nonnegative:
        A[3:] -= 1
    np.testing.assert_allclose(kernel_matrix(settings, A, B), gram(settings, A, B), rtol=1e-12, atol=2e-14)


@pytest.mark.parametrize("kernel", KERNELS)
def test_kernels_called_semidefinite_are(kernel):
    settings, X = Settings(kernel=kernel, coef0=1.0), np.random.default_rng(0).uniform(0, 3, (80, 3))
    eigenvalues = np.linalg.eigvalsh(kernel_matrix(settings, X, X))
    assert (eigenvalues[0] > -1e-12 * eigenvalues[-1]) == KERNELS[kernel].is_psd(settings, 3)


@pytest.mark.parametrize("kernel", ["chi2", "spline"])
def test_negative_inputs_have_no_value(kernel):
    values = kernel_matrix(
        Settings(kernel=kernel), np.array([[1.0, 1], [1, -1]]), np.array([[2.0, 0], [-3, 1]])
    )
    assert np.isnan(values).tolist() == [[False, True], [True, True]]


@pytest.mark.parametrize(("d", "gamma"), [(1, 3), (2, 0.01), (2, 20), (2, 1e7), (12, 0.1)])
def test_large_sums_are_exact_by_every_route(d, gamma):
    rng, settings = np.random.default_rng(0), Settings(gamma=gamma)
    sources, targets = rng.normal(size=(903, d)) + 1e6, rng.normal(size=(3001, d)) + 1e6
    coefs, sums = rng.normal(size=(2, 903)), np.zeros((2, 3001))
    finish(
        add_kernel_sums((KERNELS["rbf"].code, gamma, 0.0, 0), sources.T.copy(), coefs, targets.T.copy(), sums)
    )
    np.testing.assert_allclose(sums[:, ::7], coefs @ gram(settings, sources, targets[::7]), atol=1e-12)


def test_automatic_gamma():
    X = np.random.default_rng(0).normal(size=(30, 4))
    assert automatic_gamma(X) == pytest.approx(1 / (4 * X.var()))
    assert automatic_gamma(np.full((6, 2), 0.1)) == automatic_gamma(np.empty((0, 2))) == 1


def test_the_catalogues_and_models_load_without_numba():
    modules = "kernels, model, plane, probability, settings, status, tasks, warmup"
    code = (
        f"import sys; from svmgui.svm import {modules}; warmup.is_compiled(); print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
