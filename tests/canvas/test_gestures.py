import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.scene import points
from svmgui.scene.edits import configure
from svmgui.scene.examples import blank
from svmgui.scene.projection import positions
from tests.driver import LEFT, MIDDLE, PLAIN, RIGHT, SHIFT

PIXEL = 0.012


def four_points():
    scene = points.add(configure(blank(), kernel="linear"), np.array([[-2.0, 0], [-2, 1]]), 0)
    return points.add(scene, np.array([[2.0, 0], [2, 1]]), 1)


@pytest.fixture
def app(launch):
    return launch(four_points())


def test_an_empty_canvas_leads_the_user_to_a_first_model(launch):
    app = launch(blank())
    assert "Click to place" in app.notice
    assert "second class" in app.click((-1, 1)).notice
    app.click((1, 1), RIGHT)
    assert (app.notice, app.scene.data.labels.tolist()) == ("", [0, 1])
    np.testing.assert_allclose(positions(app.scene), [[-1, 1], [1, 1]], atol=PIXEL)
    assert app.fit.model.predict(np.array([[-0.2, 1], [0.2, 1]])).tolist() == [0, 1]


def test_one_drag_is_one_undo_step_and_the_view_stays(app):
    before = app.scene
    app.drag((2, 0), (0, -1))
    np.testing.assert_allclose(positions(app.scene)[2], (0, -1), atol=2 * PIXEL)
    moved = app.scene
    assert moved.view == before.view
    assert app.press("Ctrl+Z").scene.data is before.data
    assert app.press("Ctrl+Y").scene.data is moved.data


def test_a_click_on_a_point_selects_it_without_moving_it(app):
    app.click((2.02, 0.02)).click((-2, 1), modifier=SHIFT)
    assert (app.scene.picked, app.session.history.done) == ((2, 1), [])
    assert positions(app.press("Del").scene).tolist() == [[-2, 0], [2, 1]]


def test_number_keys_choose_the_class(app):
    app.press("3").click((0, -2))
    assert app.scene.data.classes == ("A", "B", "C")
    assert len(app.fit.model.machines) == 3


def test_spray_erase_and_relabel_are_one_step_each(app):
    app.press("S").drag((-1, -1.5), (1, -1.5))
    sprayed = positions(app.scene)[4:]
    assert len(sprayed) > 15
    assert np.abs(sprayed[:, 1] + 1.5).max() < 0.7
    app.press("2", "R").drag((-1.2, -1.5), (1.2, -1.5))
    assert app.scene.data.labels[4:].mean() > 0.8
    app.press("X").drag((-2, -0.5), (-2, 1.5), steps=1)
    assert not (positions(app.scene)[:, 0] == -2).any()
    assert [step.label for step in app.session.history.done] == [
        "Spray points",
        "Relabel points",
        "Erase points",
    ]


def test_a_rectangle_selects_and_its_points_move_together(app):
    app.press("M").drag((1, -1), (3, 2)).drag((2, 1), (1, 0))
    np.testing.assert_allclose(positions(app.scene), [[-2, 0], [-2, 1], [1, -1], [1, 0]], atol=2 * PIXEL)


def test_pan_zoom_and_fit_are_not_undone(app):
    app.click((0, 2)).drag((0, 0), (1, 0), MIDDLE)
    np.testing.assert_allclose(app.scene.view.box.centre, (-1, 0), atol=2 * PIXEL)
    spot = app.pixel((2, 1))
    wheel = QPointF(spot), QPointF(spot), QPoint(), QPoint(0, 360), Qt.MouseButton.NoButton, PLAIN
    QApplication.sendEvent(app.canvas, QWheelEvent(*wheel, Qt.ScrollPhase.NoScrollPhase, False))
    assert (app.settle().pixel((2, 1)) - spot).manhattanLength() <= 2
    view = app.scene.view
    assert view.box.size[0] == pytest.approx(6.6 / 1.2**3)
    assert app.press("Ctrl+Z").scene.view == view
    assert app.press("F").canvas.frame.box.contains(positions(app.scene)).all()


def test_hovering_reads_out_f_and_on_a_point_alpha_and_xi(launch):
    scene = points.add(
        points.add(configure(blank(), kernel="linear"), np.array([[-1.0, 0]]), 0), np.array([[1.0, 0]]), 1
    )
    app = launch(scene)
    value, predicted = app.hover((2, 1))
    assert (float(value.removeprefix("f(x) = ")), predicted) == (pytest.approx(2, abs=PIXEL), "Predicted B")
    assert app.hover((1, 0))[-2:] == ["α = 0.5,  ξ = 0", "Free support vector"]


def test_epsilon_is_dragged_on_the_tube(launch):
    app = launch(
        configure(points.add(blank(), np.array([[-3.0, 0], [3, 0]]), 0), task="epsilon-svr", epsilon=0.5)
    )
    app.drag((0, 0.5), (0, 1.2))
    assert (len(app.scene.data), app.scene.settings.epsilon) == (2, pytest.approx(1.2, abs=PIXEL))


def test_points_are_placed_and_moved_with_the_keyboard_alone(launch):
    app = launch(blank()).press("Left", "Left", "Return", *["Right"] * 6, "Shift+Return")
    assert app.scene.data.labels.tolist() == [0, 1]
    before = positions(app.scene)
    shift = positions(app.press("N", "Up").scene) - before
    assert shift[0, 1] > 0
    assert np.count_nonzero(shift) == 1


def test_a_finger_draws_and_drags(app):
    screen = QTest.createTouchDevice()
    window = app.window.windowHandle()
    start, end = (app.canvas.mapTo(app.window, app.pixel(place)) for place in ((0, -1), (1, -2)))
    QTest.touchEvent(window, screen).press(0, start, window).commit()
    QTest.touchEvent(window, screen).move(0, end, window).commit()
    QTest.touchEvent(window, screen).release(0, end, window).commit()
    np.testing.assert_allclose(positions(app.settle().scene)[4], (1, -2), atol=2 * PIXEL)


def test_an_undo_in_the_middle_of_a_drag_ends_the_drag(app):
    QTest.mousePress(app.canvas, LEFT, PLAIN, app.pixel((0, -1)))
    app.press("Ctrl+Z")
    QTest.mouseMove(app.canvas, app.pixel((1, -1)))
    QTest.mouseRelease(app.canvas, LEFT, PLAIN, app.pixel((1, -1)))
    assert len(app.settle().scene.data) == 4


def test_the_point_selected_with_the_keyboard_can_be_read_as_it_moves(app):
    assert any("α" in line for line in app.press("N").canvas.readout)
    assert any("α" in line for line in app.press(*["Up"] * 4).canvas.readout)


def test_tabbing_to_the_canvas_shows_the_cross_hair_until_it_is_left(app):
    assert app.press("Tab").canvas.readout == []
    assert app.press("Shift+Backtab").canvas.readout[0].startswith("f(x)")
    assert app.press("Tab").canvas.readout == []
