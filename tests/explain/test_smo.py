from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from svmgui.analysis import smo_run
from svmgui.explain.smo import VIEW
from svmgui.explain.snapshot import Photographer
from svmgui.explain.transport import END, position
from svmgui.figure.page import Page
from svmgui.scene import points
from svmgui.scene.edits import configure, set_scaling, set_split
from svmgui.scene.examples import example
from svmgui.scene.projection import positions
from tests.driver import SHIFT, wait_until


def subject_of(scene, **options):
    return Photographer().take(VIEW.set(replace(scene, explain="smo"), **options)).subject


def shown_step(app):
    subject = app.session.snapshot.subject
    return position(subject.options, subject.study)


def last_two_classes():
    scene = example("three-classes")
    return points.delete(scene, np.flatnonzero(scene.data.labels == 0))


@pytest.mark.parametrize(
    "scene",
    [
        example("moons"),
        configure(example("separable"), hard_margin=True),
        configure(example("imbalanced"), balanced=True),
        set_split(set_scaling(example("circles"), "minmax"), 0.3, 1),
        configure(last_two_classes(), C=0.1, class_weights=(1.0, 5.0, 0.5)),
    ],
)
def test_the_run_ends_at_the_fit(scene):
    subject = subject_of(scene)
    run, fitted = subject.study, subject.fit.model.machines[0]
    assert run.converged
    np.testing.assert_allclose(run.machine(run.length).values, fitted.values, atol=1e-4)


def test_every_moment_is_feasible_and_the_dual_rises_to_scikit_learns():
    scene = example("moons")
    run, X, signs = subject_of(scene).study, positions(scene), 2.0 * scene.data.labels - 1
    gram = rbf_kernel(X, gamma=scene.settings.gamma)
    for taken in range(0, run.length + 1, 7):
        alpha = run.alpha(taken)
        assert abs(alpha @ signs) < 1e-9 and alpha.min() >= 0 and alpha.max() <= scene.settings.C
        assert run.dual[taken] == pytest.approx(alpha.sum() - (alpha * signs) @ gram @ (alpha * signs) / 2)
    np.testing.assert_allclose(np.diff(run.dual), [step.gain for step in run.steps], atol=1e-10)
    reference = SVC(C=scene.settings.C, gamma=scene.settings.gamma, tol=1e-8).fit(X, signs)
    np.testing.assert_allclose(run.machine(run.length).values, reference.decision_function(X), atol=1e-4)


def test_the_caption_and_the_formula_say_what_the_solver_does():
    scene = example("moons")
    run, C = subject_of(scene).study, scene.settings.C
    gram = rbf_kernel(positions(scene), gamma=scene.settings.gamma)
    for taken, step in enumerate(run.steps[:30]):
        alpha, y = run.alpha(taken), run.stepper.signs
        errors, i, j = gram @ (alpha * y) - y, step.i, step.j
        assert errors[i] == pytest.approx(errors[np.where(y > 0, alpha < C, alpha > 0)].min())
        best = alpha[j] + y[j] * (errors[i] - errors[j]) / (2 - 2 * gram[i, j])
        assert (step.unclipped, step.clipped) == pytest.approx((best, np.clip(best, step.low, step.high)))


def test_the_transport_steps_scrubs_and_plays_without_touching_the_history(launch):
    app = launch("separable").explain("smo")
    length, history = app.session.snapshot.study.length, len(app.session.history.done)
    assert shown_step(app) == 0 and app.session.snapshot.visible_scene.model_hidden
    assert shown_step(app.push("step-on").push("step-on").push("step-back")) == 1
    assert shown_step(app.type("step", 5)) == 5
    assert shown_step(app.push("to-end")) == length
    assert shown_step(app.push("step-back")) == length - 1
    assert shown_step(app.push("to-start")) == 0
    app.type("speed", 200).push("play")
    wait_until(lambda: not VIEW.playing(app.scene))
    assert shown_step(app.settle()) == length and len(app.session.history.done) == history


@pytest.mark.parametrize("with_shift", [True, False])
def test_the_user_chooses_a_pair_and_the_run_still_ends_at_the_fit(launch, with_shift):
    app = launch("separable").explain("smo")
    pair, places = [int(np.argmax(app.scene.data.labels == code)) for code in (0, 1)], positions(app.scene)
    if with_shift:
        app.click(places[pair[0]]).click(places[pair[1]], modifier=SHIFT)
    else:
        app.push("choosing").click((-3, 2)).click(places[pair[0]]).click(places[pair[1]])
    run = app.push("step-on").session.snapshot.study
    assert len(app.scene.data) == len(places) and app.scene.picked == () and shown_step(app) == 1
    assert np.flatnonzero(run.alpha(1)).tolist() == sorted(pair)
    assert run.alpha(1)[pair] == pytest.approx(2 / np.sum((places[pair[0]] - places[pair[1]]) ** 2))
    np.testing.assert_allclose(run.machine(run.length).values, app.fit.values[0], atol=1e-4)
    assert VIEW.options(app.push("forget-pairs").scene).pairs == ()


def test_a_pair_from_one_class_cannot_start_the_run():
    scene = example("separable")
    subject = subject_of(points.pick(scene, np.flatnonzero(scene.data.labels == 0)[:2]))
    assert not subject.study.alpha(1).any() and "cannot" in VIEW.caption(subject)


def test_one_alpha_alone_breaks_the_constraint():
    subject = subject_of(example("overlapping"), alone=True)
    assert VIEW.figure(subject, Page(400, 400)).plots[0].title == "Alone: Σαy = −0.5, not 0"


def test_options_that_no_longer_fit_are_ignored():
    plain = subject_of(example("separable")).study
    subject = subject_of(example("separable"), step=9999, pairs=[(0, 1, 500), (1, 2, 2)])
    assert subject.study.steps == plain.steps and position(subject.options, subject.study) == plain.length


def test_a_long_run_exports_its_first_steps_and_its_end():
    frames = VIEW.frames(subject_of(configure(example("overlapping"), C=100)))
    steps = [VIEW.options(frame).step for frame in frames]
    assert len(set(steps)) == 120 and steps[:5] == [0, 1, 2, 3, 4] and steps[-1] == END


def test_a_sample_and_a_run_cut_short_say_so(monkeypatch):
    monkeypatch.setattr(smo_run, "MOST_STEPS", 50)
    subject = subject_of(example("moons", 2500))
    assert len(subject.study.rows) == 2000
    words = [key.text for key in VIEW.figure(subject, Page(400, 400)).keys]
    assert words == ["A sample: 2,000 of 2,500 points", "Cut short at 50 steps"]
