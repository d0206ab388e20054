from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.analysis.fit import solve
from svmgui.analysis.readouts import probe
from svmgui.figure.axes import linear_axis
from svmgui.figure.marks import Area, Arrow, Curves, Field, Markers, Segments
from svmgui.figure.novelty import gaussian_ellipse
from svmgui.figure.page import Page
from svmgui.figure.picture import picture
from svmgui.figure.style import Style
from svmgui.formats.opening import open_example, open_source
from svmgui.paint.figure import render
from svmgui.scene import edits, points
from svmgui.scene.examples import example
from svmgui.scene.layers import LAYERS
from svmgui.scene.projection import positions
from svmgui.scene.view import View
from tests.driver import CASES, pixels

PAGE = Page(900, 700, live=True)
STYLE = Style()


def plot_of(scene, page=PAGE):
    fit = solve(scene)
    return fit, picture(scene, fit, page).plots[0]


def paths(plot, stroke):
    return [
        p for mark in plot.marks if isinstance(mark, Curves) and mark.stroke == stroke for p in mark.paths
    ]


def distance_to(spot, lines):
    starts, ends = np.concatenate([line[:-1] for line in lines]), np.concatenate([line[1:] for line in lines])
    along = ends - starts
    share = (((spot - starts) * along).sum(axis=1) / (along**2).sum(axis=1).clip(1e-30)).clip(0, 1)
    return np.hypot(*(starts + share[:, None] * along - spot).T).min()


def unscaled(name, **settings):
    return edits.configure(edits.set_scaling(open_source(CASES / f"{name}.csv").scene, "none"), **settings)


@pytest.mark.parametrize(
    "settings",
    [
        {"gamma": 0.5},
        {"gamma": 30.0},
        {"gamma": 1000.0},
        {"kernel": "laplace"},
        {"kernel": "poly", "coef0": 1.0},
    ],
)
def test_free_support_vectors_sit_on_the_drawn_margin(settings):
    scene = edits.configure(example("moons"), C=10.0, **settings)
    fit, plot = plot_of(scene)
    margins = [plot.frame.to_page(path) for path in paths(plot, STYLE.margin)]
    free = plot.frame.to_page(positions(scene)[fit.model.machines[0].free])
    assert len(free) > 2
    assert max(distance_to(spot, margins) for spot in free) < 0.5


@pytest.mark.parametrize("zoom", [1, 30, 1e4])
def test_the_boundary_is_scikit_learns_and_smooth_at_any_zoom(zoom):
    scene = example("moons")
    on_boundary = max(paths(plot_of(scene)[1], STYLE.boundary), key=len)[300]
    scene = replace(scene, view=View(scene.view.box.zoomed(zoom, on_boundary)))
    plot = plot_of(scene)[1]
    boundary = max(paths(plot, STYLE.boundary), key=len)
    peer = SVC(C=3, gamma=0.5, tol=1e-9).fit(positions(scene), scene.data.labels)
    assert np.abs(peer.decision_function(boundary)).max() < 1e-3
    assert np.hypot(*np.diff(plot.frame.to_page(boundary), axis=0).T).max() < 3


def test_slack_sticks_end_on_the_margin_and_w_is_perpendicular():
    scene = edits.show_layer(example("overlapping"), "slack", True)
    fit, plot = plot_of(scene)
    sticks = [mark for mark in plot.marks if isinstance(mark, Segments)]
    for side, stick in zip((-1, 1), sticks, strict=True):
        np.testing.assert_allclose(fit.model.decision(stick.ends)[0], side, atol=1e-6)
    arrow = next(mark for mark in plot.marks if isinstance(mark, Arrow))
    direction = np.diff(plot.frame.to_page(np.array([arrow.start, arrow.end])), axis=0)[0]
    along = np.diff(plot.frame.to_page(paths(plot, STYLE.boundary)[0][[0, -1]]), axis=0)[0]
    assert abs(direction @ along) < 1e-6 * np.hypot(*direction) * np.hypot(*along)
    assert fit.model.decision(arrow.end[None])[0, 0] > 0


@pytest.mark.parametrize("name", LAYERS)
def test_every_layer_changes_the_picture(name, qapp):
    source = {"ties": "three-classes", "ellipse": "anomalies", "clusters": "anomalies"}.get(
        name, "overlapping"
    )
    scene = edits.configure(example(source), multiclass="ovr")
    on, off = (edits.show_layer(scene, name, shown) for shown in (True, False))
    images = [pixels(render(picture(each, solve(each), Page(400, 300)))) for each in (on, off)]
    assert (images[0] != images[1]).any()


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
def test_every_region_has_the_colour_of_its_prediction(scheme, qapp):
    scene = replace(edits.configure(example("five-classes"), multiclass=scheme), layers=frozenset({"field"}))
    fit = solve(scene)
    figure = picture(scene, fit, Page(500, 400))
    plot = replace(figure.plots[0], marks=[m for m in figure.plots[0].marks if isinstance(m, Area)])
    image = pixels(render(replace(figure, plots=[plot])))
    spots = np.random.default_rng(0).integers((80, 20), (470, 340), (400, 2))
    tints = np.array(
        [STYLE.paper.mixed(STYLE.class_colour(code), 0.6 * STYLE.shading)[:3] for code in range(5)]
    )
    seen = np.abs(image[spots[:, 1], spots[:, 0], None, :3] - tints).sum(axis=2).argmin(axis=1)
    assert np.mean(seen == fit.model.predict(plot.frame.to_data(spots + 0.5))) > 0.985


def test_a_tie_goes_the_same_way_in_the_region_the_probe_and_the_prediction(qapp):
    scene, spot = unscaled("vote_tie", kernel="linear", C=100.0), np.array([3.8, 2.8])
    fit = solve(scene)
    figure = picture(scene, fit, PAGE)
    x, y = figure.plots[0].frame.to_page(spot).astype(int)
    assert fit.model.predict(spot[None])[0] == 0
    assert probe(scene, fit, spot, None)[0] == "Predicted a"
    expected = STYLE.paper.mixed(STYLE.class_colour(0), 0.6 * STYLE.shading)
    np.testing.assert_allclose(pixels(render(figure))[y, x], expected, atol=2)


def test_colours_stay_put_when_a_class_goes():
    scene = unscaled("label_colours")
    fewer = points.delete(scene, np.flatnonzero(scene.data.labels == 1))
    before, after = (
        {key.text: key.sample for key in picture(s, solve(s), PAGE).keys} for s in (scene, fewer)
    )
    assert list(before)[:4] == ["-1", "2", "10", "100"]
    assert after == {text: sample for text, sample in before.items() if text != "2"}


def test_twenty_classes_all_look_different_also_in_greyscale():
    for style in (STYLE, Style(greyscale=True)):
        assert len({style.class_marker(code) for code in range(20)}) == 20


def test_a_large_offset_changes_nothing_on_the_page():
    far = unscaled("timestamp_offset", gamma=0.5)
    near = points.move(far, np.arange(8), np.array([-1.7e9, 0]))
    near = replace(near, view=replace(far.view, box=far.view.box.shifted(np.array([-1.7e9, 0]))))
    drawn = [
        [p.frame.to_page(line) for line in paths(p, STYLE.boundary)]
        for p in (plot_of(far)[1], plot_of(near)[1])
    ]
    assert max(distance_to(spot, drawn[1]) for spot in drawn[0][0][::10]) < 0.05


def test_nothing_is_drawn_where_the_kernel_is_undefined():
    scene = edits.configure(example("moons"), kernel="chi2")
    plot = plot_of(scene)[1]
    field = next(mark for mark in plot.marks if isinstance(mark, Field))
    assert not field.pixels[:20, :, 3].any()
    assert (np.concatenate(paths(plot, STYLE.boundary)) >= positions(scene).min(axis=0) - 1e-9).all()


def test_a_stale_fit_leaves_only_a_faint_trace():
    old = example("moons")
    new = points.add(old, np.zeros((1, 2)), 0)
    plot = picture(new, solve(old), PAGE).plots[0]
    assert not paths(plot, STYLE.boundary)
    assert sum(len(mark.points) for mark in plot.marks if isinstance(mark, Markers)) == 101


def test_a_slice_says_so_and_marks_errors_by_the_full_model():
    scene = edits.use_all_features(open_example("breast-cancer").scene, True)
    fit, plot = plot_of(scene)
    crosses = next(mark for mark in plot.marks if isinstance(mark, Markers) and mark.marker.shape == "cross")
    assert "slice through 30 features" in plot.stamps[0]
    assert len(crosses.points) == fit.wrong.sum() == 7


def test_the_frame_holds_still_when_the_legend_grows():
    scene = example("moons")
    crowded = scene
    for code in range(2, 14):
        crowded = points.add(crowded, np.array([[0.1 * code, 2.0]]), code)
    before, after = (plot_of(each)[1].frame.to_page(np.array([1.0, 1.0])) for each in (scene, crowded))
    np.testing.assert_allclose(before, after)


def test_the_gaussian_ellipse_leaves_out_its_share():
    sample = np.random.default_rng(0).multivariate_normal([1, 2], [[2, 1], [1, 1]], 20_000)
    inverse, mean = np.linalg.inv(np.cov(sample.T)), sample.mean(axis=0)
    ring, inside = (
        np.einsum("ij,jk,ik->i", p - mean, inverse, p - mean) for p in (gaussian_ellipse(sample, 0.1), sample)
    )
    assert np.ptp(ring) < 1e-9
    assert np.mean(inside > ring[0]) == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize(
    ("low", "high"), [(-3, 3), (1.7e9, 1.7e9 + 8), (2e5, 1.5e6), (1e-9, 4e-9), (-0.50001, -0.49999)]
)
def test_ticks_are_short_and_distinct(low, high):
    texts = [text for _, text in linear_axis("x", low, high, 8).ticks]
    assert len(set(texts)) == len(texts) >= 3
    assert max(map(len, texts)) <= 6


def test_a_crowd_buries_neither_the_boundary_nor_itself_under_rings():
    scene = edits.configure(example("moons", 30_000), C=0.1)
    fit, plot = plot_of(scene)
    markers = [index for index, mark in enumerate(plot.marks) if isinstance(mark, Markers)]
    assert all(index > max(markers) for index, mark in enumerate(plot.marks) if isinstance(mark, Curves))
    assert plot.stamps == ["Rings and crosses mark one point in 3"]
    np.testing.assert_array_equal(plot.marks[markers[-1]].points, positions(scene)[::3][fit.wrong[::3]])


def test_long_class_names_that_differ_only_at_the_end_differ_in_the_legend():
    scene = example("moons")
    names = tuple(f"Bachelor of Science in Engineering, year {year}" for year in (1, 2))
    keys = picture(replace(scene, data=replace(scene.data, classes=names)), None, PAGE).keys
    assert [key.text[-6:] for key in keys] == ["year 1", "year 2"]


def test_a_legend_of_many_lines_covers_no_point():
    scene = open_source(CASES / "twelve_string_classes.csv").scene
    names = tuple(f"A rather long name for class {code}" for code in range(12))
    scene = replace(scene, data=replace(scene.data, classes=names), view=View(scene.view.box, None))
    fit, plot = plot_of(scene, Page(600, 600, live=True))
    assert all(plot.frame.rect.contains(spot) for spot in plot.frame.to_page(positions(scene)[fit.rows]))
