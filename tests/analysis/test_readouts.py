import itertools

import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.analysis.best_pair import best_pair
from svmgui.analysis.fit import solve
from svmgui.analysis.readouts import line_equation, probe, readouts
from svmgui.formats.opening import open_example
from svmgui.scene import points
from svmgui.scene.edits import configure, set_scaling, use_all_features
from svmgui.scene.examples import blank, example
from svmgui.scene.projection import positions
from svmgui.scene.rows import scaled_features


def texts(scene):
    return {line.key: line.text for line in readouts(scene, solve(scene))}


@pytest.mark.parametrize("method", ["none", "standard"])
def test_the_line_is_written_in_the_columns_own_units(method):
    scene = configure(blank(), kernel="linear", C=1000.0)
    scene = points.add(points.add(scene, np.array([[1.0, 5.0]]), 0), np.array([[5.0, 5.0]]), 1)
    scene = set_scaling(scene, method)
    assert line_equation(scene, solve(scene).model.machines[0]) == "0.5 x + 0 y − 1.5 = 0"


def test_the_readouts_agree_with_scikit_learn():
    scene = example("overlapping")
    X, y = positions(scene), scene.data.labels
    peer = SVC(kernel="linear", tol=1e-8).fit(X, y)
    shown = texts(scene)
    assert shown["support"] == f"{len(peer.support_)} of 80"
    assert float(shown["margin"]) == pytest.approx(2 / np.linalg.norm(peer.coef_), rel=5e-3)
    assert float(shown["accuracy"].rstrip("%")) == pytest.approx(100 * peer.score(X, y), abs=0.06)


@pytest.mark.parametrize("task", ["nu-svc", "one-class", "nu-svr"])
def test_nu_is_shown_between_its_two_fractions(task):
    errors, nu, support = map(
        float, texts(configure(example("moons"), task=task, nu=0.3))["nu-bounds"].split("≤")
    )
    assert errors <= nu == 0.3 <= support


def test_the_probe_of_a_point_in_many_features_asks_the_full_model():
    scene = use_all_features(open_example("breast-cancer").scene, True)
    fit = solve(scene)
    features = scaled_features(scene, fit.rows)
    expected = SVC(tol=1e-8).fit(features, scene.data.labels).decision_function(features[[40]])[0]
    line = next(line for line in probe(scene, fit, positions(scene)[40], 40) if line.startswith("f(x)"))
    assert float(line.split("= ")[1].replace("−", "-")) == pytest.approx(expected, abs=2e-3)


def test_the_best_pair_is_found_among_noise_even_when_neither_column_separates_alone():
    rng = np.random.default_rng(0)
    values, labels = rng.normal(size=(300, 6)), np.arange(300) % 2
    values[:, 4] = values[:, 1] + 0.3 * labels + rng.normal(0, 0.03, 300)
    values[:, 0] += labels
    scores = {
        p: SVC(kernel="linear").fit(values[:, p], labels).score(values[:, p], labels)
        for p in itertools.combinations(range(6), 2)
    }
    assert best_pair(values, labels) == max(scores, key=scores.get) == (1, 4)
