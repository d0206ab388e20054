import csv
import io
from functools import partial

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from svmgui.explain.snapshot import Photographer
from svmgui.export.choices import Choices
from svmgui.export.pictures import figure_of
from svmgui.paint.figure import render
from svmgui.scene.edits import configure
from svmgui.scene.examples import example
from tests.driver import LEFT, pixels, wait_until


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    yield
    QGuiApplication.clipboard().clear()


def open_dialog(app):
    return app.press("Ctrl+E").window.exporter.dialog


def click(button):
    QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))


def save(app, dialog, *answers):
    app.answering(partial(click, dialog.save), *answers)


def test_the_preview_follows_the_choices_and_the_scene_and_is_what_is_saved(launch, tmp_path):
    app = launch()
    dialog = open_dialog(app)
    assert not dialog.isModal()
    assert dialog.width() <= 1280
    assert dialog.height() <= 680
    seen = [dialog.preview.content]
    for act in (
        partial(QTest.keyClicks, dialog.title, "Gone"),
        partial(click, dialog.ticks["greyscale"]),
        partial(QTest.keyClick, dialog.preset, Qt.Key.Key_Down),
        partial(app.click, (2.8, 2.2)),
    ):
        act()
        app.settle()
        assert dialog.preview.content not in seen
        seen.append(dialog.preview.content)
    assert app.scene.settings == example("moons").settings
    save(app, dialog, tmp_path / "figure")
    saved, preview = Image.open(tmp_path / "figure.png"), pixels(seen[-1])[..., :3]
    assert saved.size == (1440, 1080)
    assert np.abs(np.asarray(saved.resize(preview.shape[1::-1]), float) - preview).mean() < 3
    assert app.notice == "Saved “figure.png”."
    assert not dialog.isVisible()


def test_an_appended_suffix_never_overwrites_unasked(launch, tmp_path):
    app, old = launch(), tmp_path / "C=0.5.png"
    old.write_bytes(b"old")
    dialog = open_dialog(app)
    save(app, dialog, tmp_path / "C=0.5", "No")
    assert old.read_bytes() == b"old"
    save(app, dialog, tmp_path / "C=0.5", "Yes")
    assert old.read_bytes().startswith(b"\x89PNG")


def test_a_failure_is_one_sentence_and_keeps_the_dialog(launch, tmp_path):
    app = launch()
    dialog = open_dialog(app)
    for side in dialog.sides:
        side.selectAll()
        QTest.keyClicks(side, "16000")
    assert dialog.preset.currentText() == "Custom"
    save(app, dialog, tmp_path / "huge.png")
    assert app.notice == dialog.preview.content == "A PNG can have at most 100 million pixels."
    assert dialog.isVisible()
    assert dialog.save.isEnabled()
    assert not (tmp_path / "huge.png").exists()


def test_a_gif_shows_progress_and_can_be_cancelled(launch, tmp_path, monkeypatch):
    app = launch()
    dialog = open_dialog(app)
    QTest.keyClicks(dialog.format, "G")
    app.settle()
    assert [dialog.animation.itemData(k) for k in range(dialog.animation.count())] == ["C", "gamma"]
    assert isinstance(dialog.preview.content, QImage)
    monkeypatch.setattr("svmgui.app.exporting.choose_file_to_write", lambda *_: tmp_path / "a.gif")
    click(dialog.save)
    wait_until(lambda: dialog.progress.value() > 0)
    click(dialog.cancel)
    monkeypatch.setattr("svmgui.app.exporting.choose_file_to_write", lambda *_: tmp_path / "b.gif")
    click(dialog.save)
    app.settle()
    assert not (tmp_path / "a.gif").exists()
    with Image.open(tmp_path / "b.gif") as gif:
        assert (gif.size, gif.n_frames) == ((960, 540), 60)


def test_the_views_own_button_exports_that_view(launch):
    app = launch().explain("gram").push("export-view")
    assert app.window.exporter.dialog.choices().part == "explain"


def test_a_copy_is_of_the_finished_current_model_even_if_the_solver_was_stopped(launch):
    app = launch()
    app.session.commit(configure(app.scene, gamma=9.0), "Change γ")
    assert app.session.pipeline.stop()
    app.press("Ctrl+C")
    expected = render(figure_of(Photographer().take(app.scene), Choices()))
    assert np.array_equal(pixels(QGuiApplication.clipboard().image()), pixels(expected))
    assert app.notice == "Copied the picture."


def test_code_is_copied_or_refused_in_a_sentence(launch):
    app = launch(configure(example("moons"), kernel="laplace")).run("code-python")
    script = QGuiApplication.clipboard().text()
    assert "SVC(kernel=kernel" in script
    assert "no laplace kernel" in app.notice
    assert app.run("code-libsvm").notice.startswith("LIBSVM has no Laplace kernel")
    assert QGuiApplication.clipboard().text() == script


def test_code_for_many_points_reads_a_file(launch, tmp_path):
    app = launch(example("separable", size=6000))
    app.answering(partial(app.run, "code-r"), tmp_path / "many")
    assert 'many.csv")' in QGuiApplication.clipboard().text()
    assert len((tmp_path / "many.csv").read_text().splitlines()) == 6001


def test_points_are_saved_with_their_results(launch, tmp_path):
    app = launch()
    app.answering(partial(app.run, "save-results"), tmp_path / "points")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "points.csv").read_text("utf-8-sig"))))
    assert list(rows[0]) == ["x", "y", "label", "prediction", "f", "alpha", "xi"]
    np.testing.assert_array_equal([float(row["f"]) for row in rows], app.fit.values[0])
    app.answering(partial(app.run, "save-libsvm"), tmp_path / "points")
    assert len((tmp_path / "points.libsvm").read_text().splitlines()) == len(rows)
