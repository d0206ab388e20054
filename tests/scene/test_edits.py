from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from svmgui.analysis.fit import solve
from svmgui.formats.opening import open_example, open_source
from svmgui.scene import edits, points
from svmgui.scene.examples import EXAMPLES, example, switch_example, switch_task
from svmgui.scene.projection import embedding, positions
from svmgui.scene.rows import held_out_rows, raw_features, scaled_features, skipped_rows, training_rows
from svmgui.scene.scene import Slice
from tests.driver import CASES


@pytest.fixture(scope="module")
def cancer():
    return edits.use_all_features(open_example("breast-cancer").scene, True)


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_are_seeded_and_mostly_in_view(name):
    first, again, other = example(name, 200), example(name, 200), example(name, 200, seed=1)
    assert len(first.data) == 200
    assert np.array_equal(positions(first), positions(again))
    assert not np.array_equal(positions(first), positions(other))
    assert first.view.box.contains(positions(first)).mean() > 0.95


@pytest.mark.parametrize("seed", range(5))
def test_separable_blobs_are_separable_at_any_noise(seed):
    fit = solve(edits.configure(example("separable", 300, 1.0, seed), hard_margin=True))
    assert fit.model.status == "converged"
    assert not fit.wrong.any()


@pytest.mark.parametrize(("method", "scaler"), [("standard", StandardScaler), ("minmax", MinMaxScaler)])
def test_scaling_comes_from_the_training_rows_alone(cancer, method, scaler):
    scene = edits.set_split(edits.set_scaling(cancer, method), 0.3, 4)
    train, test = training_rows(scene), held_out_rows(scene)
    expected = scaler().fit(raw_features(scene, train)).transform(raw_features(scene, test))
    np.testing.assert_allclose(scaled_features(scene, test), expected, atol=1e-11)


def test_the_split_is_stratified_and_survives_edits(cancer):
    scene = edits.set_split(cancer, 0.25, 0)
    assert np.bincount(scene.data.labels[held_out_rows(scene)]).tolist() == [89, 53]
    lines = set(scene.data.lines[held_out_rows(scene)])
    edited = points.add(points.delete(scene, training_rows(scene)[:5]), np.array([[15.0, 20.0]]), 0)
    assert set(edited.data.lines[held_out_rows(edited)]) == lines


def test_moving_a_point_that_is_no_support_vector_leaves_the_model_alone():
    scene = open_example("penguins").scene
    before = solve(scene)
    scene = points.delete(scene, np.setdiff1d(before.rows, before.rows[before.model.support])[:40])
    probes = np.random.default_rng(0).normal(size=(50, 2))
    np.testing.assert_allclose(solve(scene).model.decision(probes), before.model.decision(probes), atol=1e-4)


def test_principal_components_match_scikit_learn_and_can_be_drawn_on(cancer):
    scene = edits.set_slice(cancer, Slice(principal=True))
    expected = PCA(2).fit_transform(scaled_features(scene, training_rows(scene)))
    np.testing.assert_allclose(np.abs(positions(scene)), np.abs(expected), atol=1e-8)
    edited = points.move(points.add(scene, np.array([[1.0, 2.0]]), 0), [569], np.array([0.5, -1.0]))
    np.testing.assert_allclose(positions(edited)[569], [1.5, 1.0])
    on_plane = embedding(scene).features_at(np.array([[1.5, 1.0]]))
    np.testing.assert_allclose(scaled_features(edited, np.array([569])), on_plane, atol=1e-9)


def test_a_slice_passes_through_the_held_values(cancer):
    scene = edits.hold_feature(cancer, 7, 0.15)
    raw = (
        embedding(scene).features_at(np.array([[14.0, 22.0]]))[0] * scene.scaling.spreads
        + scene.scaling.offsets
    )
    np.testing.assert_allclose(raw[[0, 1, 7]], [14, 22, 0.15])
    assert scene.problem == cancer.problem


@pytest.mark.parametrize("kernel", ["chi2", "spline"])
def test_kernels_for_positive_inputs_force_min_max_only_while_they_are_chosen(kernel):
    scene = edits.configure(example("moons"), kernel=kernel)
    scene = points.add(scene, np.array([[-9.0, -9.0]]), 0)
    assert scene.scaling.method == "minmax"
    assert solve(scene).model.status == "converged"
    assert edits.configure(scene, kernel="rbf").scaling.method == "none"


def test_rows_are_skipped_only_for_columns_in_use_and_each_has_its_reason():
    scene = open_source(CASES / "nan_cells.csv").scene
    assert [(entry.line, entry.reason.split("“")[1]) for entry in skipped_rows(scene)] == [
        (10, "x”"),
        (11, "y”"),
        (12, "x”"),
        (13, "label”"),
    ]
    assert len(training_rows(edits.configure(scene, task="one-class"))) == 9


def test_a_new_task_swaps_an_untouched_example_but_never_the_users_points():
    assert switch_task(example("moons"), "epsilon-svr").recipe.name == "wave"
    mine = points.add(example("moons"), np.zeros((1, 2)), 0)
    assert switch_task(mine, "epsilon-svr").data is mine.data


def test_a_new_example_keeps_settings_that_the_user_chose():
    assert switch_example(example("moons"), "spirals").settings == EXAMPLES["spirals"].settings
    tuned = edits.configure(example("moons"), C=77.0)
    assert switch_example(tuned, "spirals").settings == replace(EXAMPLES["moons"].settings, C=77.0)


@pytest.mark.parametrize("kernel", ["chi2", "spline"])
def test_passing_through_a_kernel_for_positive_inputs_leaves_gamma_as_it_was(kernel):
    scene = edits.configure(edits.configure(example("moons"), gamma=0.7), kernel=kernel)
    assert scene.settings.gamma > 7
    assert edits.configure(scene, kernel="rbf").settings.gamma == pytest.approx(0.7)
