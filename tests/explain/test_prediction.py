from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.analysis.fit import solve
from svmgui.analysis.support import keep_support, why_all_rows_count
from svmgui.explain.prediction import VIEW
from svmgui.explain.snapshot import Photographer
from svmgui.scene.edits import configure, set_scaling, set_split
from svmgui.scene.examples import example
from svmgui.scene.projection import positions

PLACES = np.random.default_rng(0).uniform(-2, 2, (50, 2))


def look(scene):
    return Photographer().take(VIEW.set(replace(scene, explain=VIEW.name), probe=(0.4, -0.3)))


def test_the_terms_are_scikit_learns():
    scene = example("moons")
    points, terms = positions(scene), look(scene).study.terms
    known = SVC(C=3, gamma=0.5, tol=1e-8).fit(points, scene.data.labels)
    values = known.dual_coef_[0] * np.exp(-0.5 * ((known.support_vectors_ - (0.4, -0.3)) ** 2).sum(axis=1))
    assert dict(zip(terms.rows, terms.values, strict=True)) == pytest.approx(
        dict(zip(known.support_, values, strict=True)), abs=1e-3
    )


@pytest.mark.parametrize("name", ["overlapping", "five-classes", "anomalies", "wave", "trend"])
def test_the_terms_and_b_add_up_to_f(name):
    verdict = look(set_scaling(set_split(example(name), 0.3, 0), "standard")).study
    assert verdict.terms.values.sum() + verdict.machine.bias == pytest.approx(verdict.value)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("moons", {}),
        ("moons", {"hard_margin": True, "balanced": True}),
        ("moons", {"task": "nu-svc", "nu": 0.3}),
        ("overlapping", {"C": 0.02}),
        ("overlapping", {"C": 0.05}),
        ("overlapping", {"task": "nu-svc", "nu": 0.5}),
        ("imbalanced", {"balanced": True, "class_weights": (2.0,)}),
        ("five-classes", {"balanced": True}),
        ("five-classes", {"multiclass": "ovr", "task": "nu-svc", "nu": 0.1}),
        ("anomalies", {}),
        ("wave", {}),
        ("wave", {"epsilon": 5.0}),
        ("wave", {"task": "nu-svr", "nu": 0.3}),
        ("trend", {"C": 0.01}),
        ("trend", {"task": "nu-svr", "nu": 0.4, "C": 0.01}),
    ],
)
@pytest.mark.parametrize("split", [0, 0.25])
def test_keeping_only_the_support_vectors_moves_nothing(name, settings, split):
    scene = configure(set_split(example(name), split, 0), **settings)
    before = solve(scene)
    after = solve(keep_support(before, scene))
    assert len(after.rows) < len(before.rows)
    inputs = PLACES[:, : len(scene.features)]
    np.testing.assert_allclose(
        after.model.decision(inputs), before.model.decision(inputs), rtol=1e-3, atol=1e-3
    )


@pytest.mark.parametrize("settings", [{"task": "nu-svc"}, {"multiclass": "ovr", "balanced": True}])
def test_it_is_refused_where_no_settings_would_give_the_same_model(settings):
    subject = look(configure(example("three-classes"), **settings)).subject
    keep = next(row for row in VIEW.controls(subject) if row.key == "probe-actions").controls[0]
    assert not keep.enabled and keep.help == why_all_rows_count(subject.fit)


def test_drag_the_probe_pick_a_term_and_keep_the_support_vectors(launch):
    app = launch().explain("prediction")
    app.drag(app.session.snapshot.study.probe, (-1, -1.5))
    verdict = app.session.snapshot.study
    np.testing.assert_allclose(verdict.probe, (-1, -1.5), atol=0.03)
    app.click((0, -0.5), view=app.window.explain.figure_view)
    assert app.scene.picked == (verdict.terms.rows[verdict.terms.values.argmax()],)
    app.push("keep-support")
    assert len(app.scene.data) == len(verdict.terms.rows)
    assert app.session.snapshot.study.value == pytest.approx(verdict.value, abs=1e-4)
