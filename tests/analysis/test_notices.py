"""The awkward cases, as the user meets them: what is said, and whether the mend works."""

import numpy as np
import pytest

from svmgui.analysis.fit import solve
from svmgui.analysis.notices import notices
from svmgui.analysis.scores import accuracy
from svmgui.figure.marks import Curves
from svmgui.figure.page import Page
from svmgui.figure.picture import picture
from svmgui.formats.opening import open_source
from svmgui.scene.edits import configure, set_scaling, show_layer
from svmgui.scene.examples import example
from tests.driver import CASES


def case(name, **settings):
    return configure(set_scaling(open_source(CASES / f"{name}.csv").scene, "none"), **settings)


def curves(scene):
    marks = picture(scene, solve(scene), Page(400, 300, draft=True)).plots[0].marks
    return [path for mark in marks if isinstance(mark, Curves) for path in mark.paths]


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("huge_c_xor", {"kernel": "linear", "hard_margin": True}, "not separable"),
        ("nu_infeasible", {"task": "nu-svc", "nu": 0.5}, "largest usable ν is 0.2"),
        ("nu_infeasible", {"task": "nu-svc", "nu": 0.21}, "largest usable ν is 0.2"),
        ("one_label", {}, "second class"),
        ("poly_offset", {"kernel": "poly", "gamma": 1e40, "degree": 10}, "overflow"),
    ],
)
def test_a_failure_draws_no_boundary_names_its_cause_and_is_mended_by_its_button(name, settings, words):
    scene = case(name, **settings)
    notice = notices(scene, solve(scene))[0]
    assert words in notice.text
    assert curves(scene) == []
    for _ in range(2):
        if solve(scene).model.status != "converged":
            scene = notices(scene, solve(scene))[0].mends[0].edit(scene)
    assert solve(scene).model.status == "converged"


def test_a_zero_margin_asks_for_a_larger_nu():
    scene = case("nu_overlap_order", task="nu-svc", nu=0.1, kernel="linear")
    notice = notices(scene, solve(scene))[0]
    assert "ν must rise" in notice.text
    assert notice.mends[0].edit(scene).settings.nu > 0.1


@pytest.mark.parametrize("task", ["c-svc", "nu-svc"])
def test_opposite_duplicates_draw_no_speckle(task):
    scene = case("opposite_duplicates", task=task)
    assert "f = 0 everywhere" in notices(scene, solve(scene))[0].text
    assert curves(scene) == []


@pytest.mark.parametrize("task", ["c-svc", "one-class"])
def test_identical_points_get_a_note_a_sane_gamma_and_a_usable_view(task):
    scene = case("all_identical", task=task)
    assert "coincide" in notices(scene, solve(scene))[0].text
    assert scene.settings.gamma == 1
    assert (scene.view.box.size > 1).all()


def test_a_saturated_sigmoid_is_mended_by_scaling():
    scene = case("sigmoid_uncentred", kernel="sigmoid")
    before = solve(scene)
    notice = notices(scene, before)[0]
    assert "saturated" in notice.text
    after = solve(notice.mends[0].edit(scene))
    assert (accuracy(before, before.rows), accuracy(after, after.rows)) == (0, 1)


def test_a_tube_with_no_support_vectors_is_drawn_and_explained():
    scene = case("svr_no_sv", epsilon=0.1, C=1.0)
    assert "no support vectors" in notices(scene, solve(scene))[0].text
    assert sorted(round(float(np.mean(path[:, 1])), 6) for path in curves(scene)) == [1.905, 2.005, 2.105]


def test_probabilities_are_withheld_for_three_points():
    scene = show_layer(case("proba_tiny"), "probability", True)
    assert "withheld" in notices(scene, solve(scene))[0].text


def test_a_one_class_model_with_no_region_says_why_and_is_mended():
    scene = configure(example("moons"), task="one-class", kernel="linear", nu=0.1)
    notice = notices(scene, solve(scene))[0]
    assert "no region" in notice.text
    assert curves(scene) == []
    assert curves(notice.mends[0].edit(scene))
