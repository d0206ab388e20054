from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC, SVR, NuSVC

from svmgui.analysis.resamples import resampling
from svmgui.explain.resamples import VIEW
from svmgui.explain.snapshot import Photographer
from svmgui.figure.page import Frame, Page, Rect
from svmgui.formats.opening import open_example
from svmgui.scene.edits import configure
from svmgui.scene.examples import example
from svmgui.scene.projection import embedding
from svmgui.scene.rows import scaled_features, targets
from svmgui.svm.work import finish


@pytest.mark.parametrize(
    ("name", "task", "peer"),
    [
        ("five-classes", "c-svc", SVC(C=2)),
        ("moons", "nu-svc", NuSVC()),
        ("wave", "epsilon-svr", SVR(C=2)),
    ],
)
def test_bias_and_variance_are_those_of_fits_to_repeated_rows(name, task, peer):
    scene = configure(example(name, 60, 0.7), task=task, C=2.0, gamma=1.0, epsilon=0.1)
    resamples = finish(resampling(scene, 0))
    features, actual = scaled_features(scene, resamples.rows), targets(scene, resamples.rows)
    assert (resamples.counts.sum(axis=1) == 60).all() and len(resamples.models) == 20
    peer.set_params(gamma=1.0, tol=1e-8)
    predicted = np.array(
        [peer.fit(features.repeat(n, axis=0), actual.repeat(n)).predict(features) for n in resamples.counts]
    )
    for row, left_out in enumerate(resamples.counts.T == 0):
        votes = predicted[left_out, row]
        if scene.kind == "regression":
            error, variance = np.mean((votes - actual[row]) ** 2), votes.var()
        else:
            error, variance = np.mean(votes != actual[row]), np.mean(votes[:, None] != votes) / 2
        assert resamples.variance[row] == pytest.approx(variance, abs=1e-4)
        assert resamples.bias[row] + resamples.variance[row] == pytest.approx(error, abs=1e-4)


def test_a_larger_gamma_trades_bias_for_variance():
    stiff, supple = (finish(resampling(configure(example("moons"), gamma=g), 0)) for g in (0.01, 10.0))
    assert np.nanmean(stiff.bias) > np.nanmean(supple.bias)
    assert np.nanmean(stiff.variance) < np.nanmean(supple.variance)


def test_boundaries_are_in_original_units_and_traced_again_only_at_rest():
    scene = configure(open_example("breast-cancer").scene, kernel="linear")
    scene = replace(scene, explain=VIEW.name)
    boundaries, page = Photographer().take(scene).study, Page(600, 400, live=True)
    frame = Frame(Rect(0, 0, 600, 400), scene.view.box)
    paths = boundaries.within(scene, frame, page)
    for path, model in zip(paths, boundaries.resamples.models, strict=True):
        np.testing.assert_allclose(model.decision(embedding(scene).features_at(path)), 0, atol=1e-6)
    panned = replace(frame, box=frame.box.shifted(frame.box.size / 3))
    assert boundaries.within(scene, panned, replace(page, draft=True)) is paths
    assert boundaries.within(scene, panned, page) is not paths


def test_a_bar_picks_its_point_and_the_button_draws_again(launch):
    app = launch("overlapping").explain("resamples")
    first = app.session.snapshot.study.resamples
    app.click((0, 0.5), view=app.window.explain.figure_view, plot=1)
    assert (first.bias + first.variance)[list(app.scene.picked)] == pytest.approx([1])
    assert (app.push("resample").session.snapshot.study.resamples.counts != first.counts).any()


def test_the_boundaries_do_not_give_a_hidden_model_away(launch):
    def keys(app):
        return [key.text for key in app.canvas.picture.figure.keys]

    app = launch("separable").explain("resamples")
    assert "resampled" in keys(app) and "resampled" not in keys(app.run("hide"))
