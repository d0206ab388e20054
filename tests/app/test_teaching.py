import numpy as np
import pytest
from PySide6.QtWidgets import QLabel, QToolButton

from svmgui.app import teaching
from svmgui.figure.marks import Curves
from svmgui.panels.keys import KeySheet
from svmgui.scene.projection import positions
from tests.driver import wait_until


def curve_count(app):
    return sum(isinstance(mark, Curves) for mark in app.canvas.picture.figure.plots[0].marks)


def test_a_hidden_model_leaks_nowhere_until_it_is_revealed(launch):
    app = launch().press("V")
    assert (curve_count(app), app.hover((2, -2)), app.control("accuracy")) == (0, [], None)
    assert curve_count(app.press("V")) == 2


def test_a_pinned_boundary_stays_when_the_model_changes(launch):
    app = launch()
    model = app.fit.model
    app.press("B", settle=True).press("G", "G")
    (ghost,) = app.scene.ghosts
    assert "γ = 0.5" in ghost.label
    assert np.abs(model.decision(np.concatenate(ghost.paths))).max() < 2e-3
    assert ghost.label in [key.text for key in app.canvas.picture.figure.keys]
    assert app.press("Shift+B").scene.ghosts == ()


def test_a_sweep_plays_the_last_parameter_changed_and_is_one_undo_step(launch, monkeypatch):
    monkeypatch.setattr(teaching, "SWEEP_SECONDS", 0.3)
    app = launch().press("G")
    gamma = app.scene.settings.gamma
    app.press("W", settle=False)
    wait_until(lambda: not app.window.teaching.sweeper.playing)
    assert app.scene.settings.gamma > 20
    assert app.press("Ctrl+Z").scene.settings.gamma == gamma


def test_projector_mode_hides_the_panels_and_keeps_everything_working(launch):
    app = launch().press("F5")
    app.window.resize(1920, 1080)
    app.settle()
    assert not app.window.data_panel.isVisible()
    assert app.window.appearance.zoom > 2
    assert app.control("C")
    app.press("2", "C", "K").click((2.5, 2))
    assert (app.scene.settings.C, app.scene.settings.kernel) == (pytest.approx(5.62), "sigmoid")
    np.testing.assert_allclose(positions(app.scene)[-1], (2.5, 2), atol=0.01)
    assert app.press("Esc").window.data_panel.isVisible()


def test_a_mouse_reaches_every_menu_while_presenting(launch):
    app = launch().press("F5")
    menu = app.window.overlay.findChildren(QToolButton)[-1].defaultAction().menu()
    assert app.window.commands.menu("Explain") in [action.menu() for action in menu.actions()]
    menu.actions()[-1].trigger()
    assert not app.window.projector.presenting


def test_a_crowded_overlay_cuts_no_words(launch):
    app = launch().press("F5", "Shift+K")
    app.window.showNormal()
    app.window.resize(1024, 768)
    labels = [label for label in app.settle().window.overlay.findChildren(QLabel) if label.isVisible()]
    assert "degree" in [label.text() for label in labels]
    assert all(label.width() >= label.sizeHint().width() for label in labels)


def test_the_question_mark_lists_the_keys_and_no_two_commands_share_one(launch):
    app = launch().press("?")
    assert "Raise γ" in app.window.findChild(KeySheet).table.text()
    keys = [key.toString() for action in app.window.commands.actions.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
