from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.analysis.lifts import project
from svmgui.explain.feature_space import VIEW
from svmgui.explain.snapshot import Photographer
from svmgui.figure.marks import Area, Markers
from svmgui.figure.page import Page
from svmgui.figure.space import Camera, edge_on
from svmgui.scene.edits import configure
from svmgui.scene.examples import example
from svmgui.scene.projection import positions
from tests.driver import wait_until


def look(scene, **options):
    return Photographer().take(VIEW.set(replace(scene, explain=VIEW.name), **options))


@pytest.mark.parametrize(
    ("options", "kernel"),
    [
        ({"map": "quadratic"}, lambda a, b: (a @ b.T) ** 2),
        ({"map": "paraboloid"}, lambda a, b: a @ b.T + np.outer((a**2).sum(1), (b**2).sum(1))),
        ({"map": "monomials", "terms": ["x²", "y²"]}, lambda a, b: a**2 @ (b**2).T),
        ({"map": "monomials", "terms": ["x", "y", "x²", "y²"]}, lambda a, b: a @ b.T + a**2 @ (b**2).T),
        ({"map": "kernel"}, "rbf"),
    ],
)
def test_the_plane_is_that_of_the_svm_in_the_space(options, kernel):
    scene = example("circles")
    lift, points, settings = look(scene, **options).study, positions(scene), scene.settings
    known = SVC(C=settings.C, gamma=settings.gamma, kernel=kernel, tol=1e-8).fit(points, scene.data.labels)
    np.testing.assert_allclose(
        lift.risen @ lift.normal + lift.offset, known.decision_function(points), atol=2e-3
    )


def test_the_projection_is_onto_w_and_the_leading_directions_across_it():
    rng = np.random.default_rng(0)
    points, unit = rng.normal(size=(60, 12)) * 0.8 ** np.arange(12), np.full(12, 12**-0.5)
    found = project(points @ points.T, points @ unit, points[:, :2])
    across = points - np.outer(points @ unit, unit)
    left, sizes, _ = np.linalg.svd(across - across.mean(axis=0), full_matrices=False)
    known = left[:, :2] * sizes[:2]
    np.testing.assert_allclose(found[:, :2] @ found[:, :2].T, known @ known.T, atol=1e-6)


@pytest.mark.parametrize("tilt", [40, -40])
def test_the_far_side_is_drawn_before_the_plane(tilt):
    snapshot = look(example("moons"), rise=1.0, tilt=tilt)
    marks = snapshot.explanation(Page(400, 400)).plots[0].marks
    plane = max(index for index, mark in enumerate(marks) if isinstance(mark, Area))
    before = np.concatenate([m.points for m in marks[:plane] if isinstance(m, Markers) and m.marker.fill])
    far = snapshot.study.risen[snapshot.fit.values[0] * tilt < 0]
    np.testing.assert_allclose(np.sort(before, axis=0), np.sort(Camera(30, tilt).flatten(far), axis=0))


def test_edge_on_looks_along_the_plane():
    for normal in np.random.default_rng(0).normal(size=(9, 3)):
        assert edge_on(normal, 30).towards @ normal == pytest.approx(0, abs=1e-12)


def test_an_indefinite_kernel_is_offered_an_explicit_map():
    obstacle = look(scene := configure(example("moons"), kernel="sigmoid"), map="kernel").obstacle
    assert VIEW.obstacle(obstacle.mends[0].edit(VIEW.set(scene, map="kernel"))) is None


def test_it_rises_by_itself_turns_and_shows_the_kernel_trick(launch):
    app = launch(VIEW.set(example("circles"), map="quadratic", rise=0.9)).explain("feature-space")
    wait_until(lambda: not VIEW.playing(app.scene))
    view, lift = app.settle().window.explain.figure_view, app.session.snapshot.study
    rows = lift.risen[:, 0].argmax(), lift.risen[:, 2].argmax()
    for row in rows:
        app.click(Camera(30, 18).flatten(lift.risen[row]), view=view)
    assert app.scene.picked == rows
    long_way, short_way = app.control("space-trick").control.label.splitlines()
    p, q = positions(app.scene)[list(rows)]
    for line in (long_way, short_way):
        assert float(line.split()[-1]) == pytest.approx((p @ q) ** 2, rel=1e-3)
    app.drag((-1.3, -1.1), (-0.8, -1.1), view=view)
    assert VIEW.options(app.scene).turn < 15
    app.choose("space-map", "monomials").push("term-y²")
    assert app.session.snapshot.study.explicit.names == ("x", "y", "xy", "y²")
