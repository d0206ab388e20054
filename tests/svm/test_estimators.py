import pickle
import subprocess
import sys

import numpy as np
import pytest
import sklearn.svm
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import svmgui.svm
from svmgui.svm import SVC, SVR, NuSVC, OneClassSVM
from svmgui.svm.estimator_base import ConvergenceWarning
from svmgui.svm.settings import Settings
from tests.svm.reference import case, sample

NAMES = svmgui.svm.__all__


def data(name, classes=2):
    task = "epsilon-svr" if "SVR" in name else "one-class" if name == "OneClassSVM" else "c-svc"
    X, y = sample(Settings(task), 93, 3, classes)
    return X, np.array(["b", "猫", "a", "10"])[y] if task == "c-svc" else y


@pytest.mark.parametrize("name", NAMES)
def test_defaults_are_scikit_learns(name):
    ours, theirs = (getattr(library, name)().get_params() for library in (svmgui.svm, sklearn.svm))
    theirs = {key: value for key, value in theirs.items() if value != "deprecated"}
    assert {key: ours[key] for key in theirs} == theirs


@pytest.mark.parametrize(("name", "classes"), [*((name, 2) for name in NAMES), ("SVC", 4), ("NuSVC", 3)])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("weighted", [False, True])
def test_attributes_and_methods_are_scikit_learns(name, classes, kernel, weighted):
    X, y = data(name, classes)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(X)) if weighted else None
    ours, theirs = (
        getattr(library, name)(kernel=kernel, tol=1e-9).fit(X, y, sample_weight=weights)
        for library in (svmgui.svm, sklearn.svm)
    )
    for attribute in (
        "support_",
        "support_vectors_",
        "n_support_",
        "classes_",
        "n_features_in_",
        "shape_fit_",
    ):
        assert np.array_equal(getattr(ours, attribute, 0), getattr(theirs, attribute, 0)), attribute
    for attribute in ("dual_coef_", "intercept_", "coef_", "offset_"):
        np.testing.assert_allclose(
            getattr(ours, attribute, 0), getattr(theirs, attribute, 0), atol=2e-3, strict=True
        )
    probes = X * 1.1
    for method in ("decision_function", "score_samples"):
        if hasattr(theirs, method):
            np.testing.assert_allclose(
                getattr(ours, method)(probes), getattr(theirs, method)(probes), atol=1e-3
            )
    assert ours.predict(probes).tolist() == pytest.approx(theirs.predict(probes).tolist(), abs=1e-3)
    if name != "OneClassSVM":
        assert ours.score(X, y, weights) == pytest.approx(theirs.score(X, y, weights), abs=1e-4)
    assert ours.status_ == "converged"


@pytest.mark.parametrize(
    "options",
    [
        {"class_weight": "balanced"},
        {"class_weight": {"a": 5}},
        {"decision_function_shape": "ovo"},
        {"gamma": "auto"},
        {"break_ties": True},
    ],
)
def test_classifier_options_are_scikit_learns(options):
    X, y = data("SVC", 3)
    y[:20] = "b"
    ours, theirs = (kind(tol=1e-8, **options).fit(X, y) for kind in (SVC, sklearn.svm.SVC))
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-4)
    assert (ours.predict(X) == theirs.predict(X)).all()


@pytest.mark.parametrize(
    "labels", [(-1, 1), (0, 5), (10**12, 3), (True, False), (2.0, 7.0), np.int8([-90, 9])]
)
def test_labels_come_back_as_given(labels):
    X, y = case("timestamp_offset")
    y = np.array(labels)[y]
    np.testing.assert_array_equal(SVC(kernel="linear").fit(X.tolist(), y).predict(X), y, strict=True)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_search_over_a_pipeline_agrees_on_the_cancer_data(kernel):
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), kind(kernel=kernel)), {"svc__C": [0.1, 10]}, cv=3)
        .fit(*load_breast_cancer(return_X_y=True))
        .cv_results_["mean_test_score"]
        for kind in (SVC, sklearn.svm.SVC)
    )
    np.testing.assert_allclose(ours, theirs, atol=0.002)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_cloning_pickling_and_warm_starts(name, kernel):
    X, y = data(name)
    model = getattr(svmgui.svm, name)(kernel=kernel, warm_start=True, tol=1e-8, gamma=0.5).fit(X, y)
    copy = pickle.loads(pickle.dumps(model))
    assert np.array_equal(copy.predict(X), model.predict(X))
    assert is_classifier(model) == name.endswith("SVC")
    np.testing.assert_allclose(
        copy.fit(X[1:], y[1:]).intercept_, clone(model).fit(X[1:], y[1:]).intercept_, atol=1e-4
    )
    assert not np.any(model.fit(X, y).n_iter_)


def test_probabilities():
    X, y = load_iris(return_X_y=True)
    model = SVC(probability=True).fit(X, y)
    assert (model.predict_proba(X).argmax(axis=1) == y).mean() > 0.95
    np.testing.assert_allclose(np.exp(model.predict_log_proba(X)).sum(axis=1), 1)
    assert not hasattr(SVC(), "predict_proba")
    X, y = case("proba_tiny")
    with pytest.raises(ValueError, match="no probabilities"):
        SVC(probability=True).fit(X, y).predict_proba(X)


def test_rows_of_zero_weight_are_as_good_as_absent():
    X, y = data("SVC")
    weighted = SVC(gamma=1, tol=1e-9).fit(X, y, np.arange(len(X)) >= 30)
    plain = SVC(gamma=1, tol=1e-9).fit(X[30:], y[30:])
    np.testing.assert_allclose(weighted.decision_function(X), plain.decision_function(X), atol=1e-6)


@pytest.mark.parametrize(
    ("model", "name", "message"),
    [
        (SVC(C=np.inf, kernel="linear"), "huge_c_xor", "not separable"),
        (NuSVC(), "nu_infeasible", "infeasible"),
        (NuSVC(), "opposite_duplicates", "margin is zero"),
        (SVC(), "one_label", "two classes"),
        (OneClassSVM(kernel="chi2"), "oneclass_nu", "negative"),
        (SVC(C=0), "huge_c_xor", "C must"),
        (SVR(C=np.inf), "huge_c_xor", "C must"),
        (SVC(gamma=-1), "huge_c_xor", "gamma must"),
        (SVC(degree=2.5), "huge_c_xor", "degree must"),
        (NuSVC(nu=1.5), "huge_c_xor", "nu must"),
        (SVC(kernel="precomputed"), "huge_c_xor", "kernel must"),
        (SVC(class_weight={9: 1}), "huge_c_xor", "class_weight"),
    ],
)
def test_fits_that_cannot_be_made_say_why(model, name, message):
    with pytest.raises(ValueError, match=message):
        model.fit(*case(name))
    with pytest.raises(ValueError, match="not fitted"):
        model.predict([[0, 0]])


def test_bad_data_is_refused():
    X, y = case("huge_c_xor")
    for bad, message in [
        ((X * np.nan, y), "NaN"),
        ((X[:, 0], y), "two dimensions"),
        ((X, y[1:]), "one value"),
        ((X, y + 0.5), "continuous"),
        ((X[:0], y[:0]), "empty"),
    ]:
        with pytest.raises(ValueError, match=message):
            SVC().fit(*bad)
    with pytest.raises(ValueError, match="3 features"):
        SVC().fit(X, y).predict([[1, 2, 3]])


def test_a_fit_that_does_not_converge_warns():
    X, y = sample(Settings(), 60)
    with pytest.warns(ConvergenceWarning, match="scale the data"):
        model = SVC(kernel="spline", C=1e6).fit(np.abs(X) + 1e4, y)
    assert model.status_ == "not converged" and np.isfinite(model.decision_function(np.abs(X))).all()
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        SVC(C=10, gamma=30, tol=1e-9, max_iter=10).fit(*sample(Settings(), 3000))


def test_estimators_import_neither_qt_nor_scikit_learn():
    code = (
        "import sys; from svmgui.svm import SVC; SVC().fit([[0], [1]], [0, 1]).predict([[2]]);"
        "print({'sklearn', 'PySide6'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
