import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmgui.scene.rows import held_out_rows, raw_features
from svmgui.svm.kernels import KERNELS
from svmgui.widgets.inputs import entry_text, typed_number
from tests.driver import CASES, LEFT, PLAIN, pixels


def test_only_the_controls_that_apply_are_shown(launch):
    app = launch()
    names = ("C", "nu", "epsilon", "gamma", "degree", "coef0")
    for key, value, expected in [
        ("kernel", "linear", ["C"]),
        ("kernel", "poly", ["C", "gamma", "degree", "coef0"]),
        ("task", "nu-svc", ["nu", "gamma", "degree", "coef0"]),
        ("task", "epsilon-svr", ["C", "epsilon", "gamma"]),
    ]:
        app.choose(key, value)
        assert [name for name in names if app.control(name)] == expected


def test_a_slider_drag_is_logarithmic_and_one_undo_step(launch):
    app = launch()
    track = app.control("C").track
    QTest.mousePress(track, LEFT, PLAIN, QPoint(0, 5))
    assert app.scene.settings.C == 1e-3
    QTest.mouseMove(track, QPoint(track.width(), 5))
    QTest.mouseRelease(track, LEFT, PLAIN, QPoint(track.width(), 5))
    assert app.settle().fit.model.settings.C == 1e6
    assert app.press("Ctrl+Z").scene.settings.C == 3
    app.type("C", 1)
    QTest.keyClick(track, Qt.Key.Key_Right)
    assert app.scene.settings.C == 1.12


def test_nonsense_typed_into_a_box_changes_nothing(launch):
    app = launch().type("gamma", "0,25").type("gamma", "lots").type("gamma", "nan")
    assert (app.scene.settings.gamma, app.control("gamma").entry.text()) == (0.25, "0.25")


@pytest.mark.parametrize(
    ("text", "value"), [("1e3", 1000), ("1,000", 1000), ("0,001", 0.001), ("2,5", 2.5), ("−1", -1)]
)
def test_numbers_are_taken_as_people_type_them(text, value):
    assert typed_number(text) == value


def test_a_hard_margin_says_not_separable_and_offers_the_way_back(launch):
    app = launch("overlapping").push("more").push("hard-margin")
    assert "not separable" in app.notice
    assert app.push("mend").fit.solved


def test_one_machine_can_be_shown_alone(launch):
    app = launch("three-classes").choose("multiclass", "ovr").choose("solo", (2, None))
    assert app.canvas.picture.figure.plots[0].stamps == ["One of 3 machines: C against the rest"]
    assert app.control("margin")


def test_the_cancer_study_agrees_with_scikit_learn(launch):
    app = launch().choose("example", "breast-cancer").choose("all-features", True).type("split", 30)
    for kernel, scaling in [("rbf", "standard"), ("rbf", "none"), ("linear", "standard")]:
        scene = app.choose("kernel", kernel).choose("scaling", scaling).scene
        train, test = app.fit.rows, held_out_rows(scene)
        peer = make_pipeline(*[StandardScaler()] * (scaling == "standard"), SVC(kernel=kernel, tol=1e-7))
        peer.fit(raw_features(scene, train), scene.data.labels[train])
        np.testing.assert_allclose(
            app.fit.values[0, test], peer.decision_function(raw_features(scene, test)), atol=2e-3
        )
        score = peer.score(raw_features(scene, test), scene.data.labels[test])
        assert app.control("Test accuracy").value.text() == f"{score:.1%}".replace(".0%", "%")


def test_guesses_can_be_changed_and_skipped_rows_are_listed(launch):
    app = launch(CASES / "nan_cells.csv").push("skipped")
    assert [line for line, _ in app.control("skipped-rows").control.rows] == ["10", "11", "12", "13"]
    app.push("reading").choose("read-label", "y")
    assert (app.scene.kind, app.scene.data.names[app.scene.y]) == ("regression", "y")


def test_everything_fits_a_small_screen_and_has_a_name(launch):
    app = launch("penguins")
    for kernel in KERNELS:
        app.run(f"kernel-{kernel}")
        assert app.window.minimumSizeHint().width() <= 1024
        assert app.window.size().toTuple() == (1280, 720)
        for panel in (app.window.data_panel, app.window.model_panel):
            assert panel.widget().width() <= panel.viewport().width()
    inputs = [
        w for kind in (QSlider, QLineEdit, QComboBox) for w in app.window.findChildren(kind) if w.isVisible()
    ]
    assert all(widget.accessibleName() for widget in inputs)
    buttons = [button for button in app.window.findChildren(QAbstractButton) if button.isVisible()]
    assert all(button.text() or button.accessibleName() for button in buttons)


def test_tab_walks_down_a_panel_also_after_its_controls_change(launch):
    app = launch().choose("kernel", "linear").choose("kernel", "poly")
    panel, heights = app.window.model_panel, []
    app.control("task").list.setFocus()
    while panel.isAncestorOf(focused := app.window.focusWidget()):
        heights.append(focused.mapTo(panel, focused.rect().center()).y() // 8)
        QTest.keyClick(focused, Qt.Key.Key_Tab)
    assert len(heights) == 13
    assert (np.diff(heights) >= -1).all()


def test_the_dark_theme_reaches_the_canvas(launch):
    app = launch().run("theme-dark")
    assert pixels(app.canvas.picture.image)[2, 2, :3].max() < 50


def test_entering_a_value_keeps_the_keyboard_in_its_place_and_gives_back_the_letter_keys(launch):
    app = launch().type("C", 5)
    assert app.control("C").track.hasFocus()
    assert app.press("K").scene.settings.kernel == "sigmoid"


@pytest.mark.parametrize(
    ("value", "text"),
    [(1 / 999, "0.001"), (1 / 30, "0.03333"), (1e6, "1e6"), (1 / 99_900, "1e-5"), (1234, "1234")],
)
def test_a_value_is_written_to_fit_its_box(value, text):
    assert entry_text(value) == text


def test_only_the_layers_that_would_show_are_offered(launch):
    app = launch("iris").push("layers")
    assert app.control("layer-ties")
    assert not app.control("layer-margins")
    app.choose("solo", app.control("solo").control.options[1][0])
    assert app.control("layer-margins")
    assert not app.control("layer-ties")


def test_the_result_leads_on_to_the_scores_and_the_search(launch):
    app = launch()
    assert app.push("open-scores").scene.explain == "scores"
    assert app.push("open-search").scene.explain == "search"
