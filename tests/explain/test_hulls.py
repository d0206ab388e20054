from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from svmgui.analysis.hulls import reduced_hull
from svmgui.explain.snapshot import Photographer
from svmgui.scene.edits import configure, set_scaling
from svmgui.scene.examples import blank, example
from svmgui.scene.points import drawn_data
from svmgui.scene.projection import embedding


def look(scene, **settings):
    return Photographer().take(replace(configure(scene, **settings), explain="hulls"))


def test_the_whole_hull_is_qhulls():
    points = np.random.default_rng(0).normal(size=(200, 2))
    found, known = reduced_hull(points).corners, points[ConvexHull(points).vertices]
    np.testing.assert_allclose(np.unique(found, axis=0), np.unique(known, axis=0))


@pytest.mark.parametrize("cap", [0.6, 0.25, 0.07, 1 / 40])
@pytest.mark.parametrize("on_a_grid", [False, True])
def test_a_reduced_hull_reaches_as_far_as_a_linear_programme(cap, on_a_grid):
    rng = np.random.default_rng(1)
    points = rng.integers(0, 4, (40, 2)).astype(float) if on_a_grid else rng.normal(size=(40, 2))
    hull = reduced_hull(points, cap)
    assert hull.complete
    for direction in rng.normal(size=(12, 2)):
        best = linprog(-points @ direction, A_eq=np.ones((1, 40)), b_eq=[1], bounds=(0, cap))
        assert (hull.corners @ direction).max() == pytest.approx(-best.fun, abs=1e-9)


@pytest.mark.parametrize("settings", [{}, {"class_weights": (1.0, 3.0)}, {"task": "nu-svc"}])
def test_the_closest_points_are_the_ends_of_the_gap_between_the_polygons(settings):
    snapshot = look(set_scaling(example("overlapping"), "standard"), **settings)
    inputs = embedding(snapshot.scene).features_at
    first, second = inputs(snapshot.study.closest)
    gap = second - first
    assert (inputs(snapshot.study.sides[0].reduced.corners) @ gap).max() == pytest.approx(
        first @ gap, abs=1e-6
    )
    assert (inputs(snapshot.study.sides[1].reduced.corners) @ gap).min() == pytest.approx(
        second @ gap, abs=1e-6
    )


def test_the_bisector_is_not_the_boundary():
    data = drawn_data(np.array([(1, 0), (5, 0), (-1, 0), (-2, 0)]), np.array([1, 1, 0, 0]))
    snapshot = look(replace(blank(), data=data), kernel="linear", task="nu-svc", nu=2 / (0.6 * 4))
    machine = snapshot.fit.model.machines[0]
    assert snapshot.study.cap == pytest.approx(0.6)
    assert snapshot.study.closest[:, 0].mean() == pytest.approx(0.6)
    assert -machine.bias / machine.weights[0] == pytest.approx(1.5)


def test_the_cap_nu_and_c_all_steer_the_canvas(launch):
    app = launch("overlapping").explain("hulls").type("hull-cap", 1)
    assert app.scene.settings.hard_margin and app.session.snapshot.study.closest is None
    app.type("hull-cap", 0.05)
    assert (app.scene.settings.task, app.scene.settings.nu) == ("nu-svc", pytest.approx(0.5))
    weights = app.fit.model.machines[0].weights
    app.type("hull-C", app.session.snapshot.study.penalty)
    assert app.scene.settings.task == "c-svc"
    assert app.session.snapshot.study.cap == pytest.approx(0.05, rel=1e-4)
    np.testing.assert_allclose(app.fit.model.machines[0].weights, weights, rtol=1e-4)
