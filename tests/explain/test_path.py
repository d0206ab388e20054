import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.analysis.fit import last_result, solve
from svmgui.analysis.path import margin_width, tracing
from svmgui.scene.edits import configure, set_split
from svmgui.scene.examples import example
from svmgui.scene.rows import held_out_rows, scaled_features, targets


def test_the_path_is_that_of_separate_fits():
    scene = configure(set_split(example("overlapping", 81), 0.3, 0), class_weights=(1.0, 1.7))
    path = last_result(tracing(scene))
    train, test = ((scaled_features(scene, r), targets(scene, r)) for r in (path.rows, held_out_rows(scene)))
    for step in range(13, 50, 6):
        penalty = 10 ** path.log_c[step]
        peer = SVC(kernel="linear", C=penalty, class_weight={1: 1.7}, tol=1e-9).fit(*train)
        alpha = np.zeros(len(path.rows))
        alpha[peer.support_] = np.abs(peer.dual_coef_[0])
        np.testing.assert_allclose(path.shares[:, step], alpha / penalty / (1 + 0.7 * train[1]), atol=1e-3)
        assert path.widths[step] == pytest.approx(2 / np.linalg.norm(peer.coef_), rel=1e-3)
        assert path.support[step] == len(peer.support_)
        assert path.training_errors[step] == pytest.approx(1 - peer.score(*train))
        assert path.test_errors[step] == pytest.approx(1 - peer.score(*test))


def test_a_sample_keeps_the_meaning_of_c():
    scene = configure(example("overlapping", 10_000), C=1e-3)
    path, whole = last_result(tracing(scene)), solve(scene).model
    assert len(path.rows) == 2000
    assert path.widths[0] == pytest.approx(margin_width(whole), rel=0.1)
    assert path.support[0] == pytest.approx(len(whole.support), rel=0.1)


def test_scrubbing_moves_c_in_one_undo_step_and_keeps_the_path(launch):
    app = launch().explain("path")
    path = app.session.snapshot.study
    app.drag((-2, 0.5), (2, 0.5), view=app.window.explain.figure_view)
    assert pytest.approx(100, rel=0.05) == app.fit.model.settings.C
    assert app.session.snapshot.study is path
    assert app.press("Ctrl+Z").scene.settings.C == 3


def test_a_hard_margin_offers_a_soft_one(launch):
    app = launch(configure(example("separable"), hard_margin=True)).explain("path")
    assert app.session.snapshot.obstacle
    assert app.push("mend").session.snapshot.subject
