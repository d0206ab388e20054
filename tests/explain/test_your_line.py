from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from svmgui.analysis.margins import best_norm, score
from svmgui.explain.snapshot import Photographer
from svmgui.explain.your_line import VIEW
from svmgui.scene.edits import configure, set_scaling, set_split
from svmgui.scene.examples import example
from svmgui.scene.projection import embedding, positions


def attempt_at(scene, **options):
    return Photographer().take(VIEW.set(replace(scene, explain=VIEW.name), **options))


@pytest.mark.parametrize("seed", range(5))
def test_the_best_norm_minimises_the_objective(seed):
    rng = np.random.default_rng(seed)
    clearances, costs = rng.normal(seed / 2 - 0.3, 1, 30), rng.uniform(0.1, 5, 30)
    found = minimize_scalar(
        lambda s: s * s / 2 + costs @ np.maximum(0, 1 - s * clearances),
        bounds=(0, 50),
        options={"xatol": 1e-9},
    )
    assert score(clearances, costs, best_norm(clearances, costs)).objective == pytest.approx(found.fun)


def test_rescaling_changes_the_functional_margin_alone():
    scene = example("separable")
    small, large = (attempt_at(scene, ends=[(-1, 1), (1, -1)], norm=norm).study.yours for norm in (1, 5))
    nearest = np.abs(positions(scene).sum(axis=1)).min() / 2**0.5
    assert small.geometric == large.geometric == pytest.approx(nearest)
    assert large.functional == pytest.approx(5 * small.functional)


@pytest.mark.parametrize("settings", [{}, {"balanced": True}, {"task": "nu-svc", "nu": 0.15}])
def test_the_optimal_line_scores_the_optimum(settings):
    scene = configure(set_scaling(set_split(example("imbalanced"), 0.3, 1), "standard"), **settings)
    machine = attempt_at(scene).fit.model.machines[0]
    w = machine.weights
    foot = -machine.bias * w / (w @ w)
    study = attempt_at(
        scene, ends=embedding(scene).positions_of(foot + np.outer([0, 1], (w[1], -w[0])))
    ).study
    assert study.yours.objective == pytest.approx(study.best.objective, rel=1e-5)
    assert study.yours.geometric == pytest.approx(study.best.geometric, rel=1e-5)
    assert study.yours.errors == study.best.errors


def test_drag_a_handle_turn_by_keyboard_and_reveal(launch):
    app = launch("separable").explain("your-line")
    data, first = app.scene.data, app.session.snapshot.study.ends
    assert app.session.snapshot.visible_scene.model_hidden
    app.drag(first[0], (-2, 2))
    np.testing.assert_allclose(app.session.snapshot.study.ends, [(-2, 2), first[1]], atol=0.03)
    assert app.scene.data is data
    app.type("line-angle", 90).type("line-shift", 0)
    np.testing.assert_allclose(app.session.snapshot.study.ends[:, 0], 0, atol=1e-9)
    app.push("line-reveal")
    assert not app.session.snapshot.visible_scene.model_hidden
