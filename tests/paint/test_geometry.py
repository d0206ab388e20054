import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from svmgui.analysis.fit import solve
from svmgui.figure.marks import Colour, Marker
from svmgui.figure.page import Page, Rect
from svmgui.figure.picture import picture
from svmgui.paint.figure import render
from svmgui.paint.geometry import drawable_runs
from svmgui.paint.markers import draw_stamps
from svmgui.scene.examples import example
from tests.driver import pixels


def test_a_path_that_leaves_the_page_keeps_its_direction_and_its_gaps():
    spots = np.array([[-1e7, -5e6], [50, 25], [60, 30], [np.nan, np.nan], [10, 10], [10, 1e9]])
    first, second = drawable_runs(spots, Rect(0, 0, 100, 100))
    np.testing.assert_allclose(first, [[-20, -10], [50, 25], [60, 30]], atol=1e-6)
    np.testing.assert_allclose(second, [[10, 10], [10, 120]])


@pytest.mark.parametrize("zoom", [1, 1.5, 2.25])
def test_a_stamped_marker_lands_within_a_third_of_a_pixel(zoom, qapp):
    for spot in np.random.default_rng(0).uniform(12, 18, (8, 2)):
        image = QImage(70, 70, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            painter.scale(zoom, zoom)
            draw_stamps(painter, spot[None], Marker("circle", 10, Colour(0, 0, 0)))
        ink, centres = pixels(image)[..., 3].astype(float), np.arange(70) + 0.5
        centre = np.array([ink.sum(axis=0) @ centres, ink.sum(axis=1) @ centres]) / ink.sum()
        np.testing.assert_allclose(centre, spot * zoom, atol=0.33)


def test_a_draft_looks_like_the_full_picture(qapp):
    scene = example("moons")
    fit = solve(scene)
    draft, full = (
        pixels(render(picture(scene, fit, Page(800, 600, live=True, draft=d)))) for d in (True, False)
    )
    assert np.abs(draft.astype(int) - full).mean() < 0.5
