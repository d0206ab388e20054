import threading
from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, NuSVC

from svmgui.analysis.fit import last_result
from svmgui.analysis.search import deal_folds, searching
from svmgui.scene import points
from svmgui.scene.edits import configure, set_scaling, set_split
from svmgui.scene.examples import example
from svmgui.scene.rows import raw_features, targets, training_rows
from tests.driver import wait_until


@pytest.mark.parametrize(
    ("scene", "peer", "scoring"),
    [
        (example("moons", 63, 0.5), SVC(), "accuracy"),
        (configure(example("xor", 41, 0.2), hard_margin=True), SVC(C=1e12), "accuracy"),
        (
            configure(example("three-classes", 61, 1.0), class_weights=(1.0, 1.37, 0.61)),
            SVC(kernel="linear", class_weight={1: 1.37, 2: 0.61}),
            "accuracy",
        ),
        (configure(example("separable", 43, 1.0), task="nu-svc"), NuSVC(kernel="linear"), "accuracy"),
        (configure(example("wave", 40), epsilon=0.3), SVR(epsilon=0.3), "neg_root_mean_squared_error"),
    ],
)
def test_the_scores_are_those_of_grid_search_on_the_same_folds(scene, peer, scoring):
    scene = set_split(set_scaling(scene, "standard"), 0.2, 1)
    search, rows = last_result(searching(scene)), training_rows(scene)
    # Every other rung keeps the reference quick.
    grid = {f"svm__{ladder.name}": ladder.values[::2] for ladder in search.ladders}
    pipeline = Pipeline([("scale", StandardScaler()), ("svm", peer.set_params(tol=1e-7))])
    reference = GridSearchCV(pipeline, grid, scoring=scoring, cv=PredefinedSplit(deal_folds(scene, rows)))
    scores = reference.fit(raw_features(scene, rows), targets(scene, rows)).cv_results_["mean_test_score"]
    ours = search.errors[(slice(None, None, 2),) * len(grid)].ravel()
    np.testing.assert_allclose(ours, (scoring == "accuracy") - scores, atol=1e-3)
    assert search.errors[search.best] == pytest.approx(search.errors.min())


def test_the_test_rows_make_no_difference():
    scene = set_split(set_scaling(example("overlapping"), "standard"), 0.3, 0)
    held_out, data = scene.data.held_out, scene.data
    columns = tuple(replace(column, values=column.values + 100 * held_out) for column in data.columns)
    spoilt = replace(scene, data=replace(data, columns=columns, labels=data.labels ^ held_out))
    np.testing.assert_array_equal(last_result(searching(spoilt)).errors, last_result(searching(scene)).errors)


def test_folds_are_seeded_and_stratified():
    scene = example("imbalanced")
    rows = training_rows(scene)
    folds = deal_folds(scene, rows)
    for code in (0, 1):
        assert np.ptp(np.bincount(folds[scene.data.labels == code], minlength=5)) <= 1
    assert (folds == deal_folds(scene, rows)).all()
    assert (folds != deal_folds(replace(scene, seed=1), rows)).any()


def test_a_class_of_one_point_is_missed_when_it_is_held_out():
    scene = example("separable")
    scene = points.delete(scene, np.flatnonzero(scene.data.labels == 1)[1:])
    search = last_result(searching(scene))
    assert search.errors.min() == pytest.approx(1 / 5 / 5)


def test_abandoning_a_search_ends_its_threads():
    before, job = threading.active_count(), searching(example("moons", 1000))
    assert not next(job).done.all()
    assert threading.active_count() > before
    job.close()
    assert threading.active_count() == before


def test_a_click_applies_a_cell_without_searching_again(launch):
    app = launch().explain("search")
    search = app.session.snapshot.study
    penalties, gammas = (ladder.values for ladder in search.ladders)
    app.click((8, 3), view=app.window.explain.figure_view)
    assert (app.scene.settings.C, app.scene.settings.gamma) == (penalties[8], gammas[3])
    app.push("apply-best")
    assert (app.scene.settings.C, app.scene.settings.gamma) == (
        penalties[search.best[0]],
        gammas[search.best[1]],
    )
    assert app.session.snapshot.study is search


def test_escape_stops_the_search_and_keeps_its_cells(launch):
    app = launch(example("checkerboard", 2000, 1.0))
    app.session.commit(replace(app.scene, explain="search"))
    wait_until(lambda: (study := app.session.snapshot.study) and study.done.any())
    done = app.press("Esc").session.snapshot.study.done
    assert done.any() and not done.all()
