import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from tests.driver import CASES, LEFT, PLAIN


def drop(app, path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    app.window.dropEvent(QDropEvent(QPointF(500, 300), Qt.DropAction.CopyAction, content, LEFT, PLAIN))
    return app.settle()


def test_a_dropped_file_is_fitted_standardised_remembered_and_can_be_undone(launch):
    app = launch()
    before = app.scene
    drop(app, CASES / "nan_cells.csv")
    assert (len(app.fit.rows), app.scene.scaling.method) == (8, "standard")
    assert app.notice.startswith("4 rows could not be used")
    assert app.window.opener.recent == [CASES / "nan_cells.csv"]
    app.press("Ctrl+Z")
    assert (app.scene.data, app.scene.view, app.session.origin) == (before.data, before.view, None)


def test_a_failed_load_names_the_cause_and_changes_nothing(launch, tmp_path):
    app = launch()
    before = app.scene
    (tmp_path / "empty.csv").touch()
    assert "is empty" in drop(app, tmp_path / "empty.csv").notice
    assert "empty.csv" in app.notice
    assert app.scene is before


def test_pasted_cells_open_with_their_names_on_the_axes(launch):
    app = launch()
    QGuiApplication.clipboard().setText("height\tweight\tkind\n1,5\t20\t<b>\n1,7\t25\t<b>\n2,5\t40\tdog\n")
    figure = app.press("Ctrl+V").canvas.picture.figure
    assert [axis.label for axis in figure.plots[0].axes] == ["height", "weight"]
    assert [key.text for key in figure.keys[:2]] == ["<b>", "dog"]


def test_an_ambiguous_file_asks_with_buttons(launch, tmp_path):
    (tmp_path / "which.csv").write_text(
        'a,b,label\n"1,234","2,500",p\n"3,100","4,750",q\n"5,125","1,750",q\n'
    )
    app = drop(launch(), tmp_path / "which.csv")
    first, second = (button.key for button in app.canvas.banner.notice.mends[:2])
    value = app.push(first).scene.data.columns[0].values[0]
    assert {value, drop(app, tmp_path / "which.csv").push(second).scene.data.columns[0].values[0]} == {
        1.234,
        1234,
    }


def test_a_score_that_opened_as_classes_is_offered_as_the_target_of_a_regression(launch, tmp_path):
    file = tmp_path / "wine.csv"
    file.write_text("acid,sugar,quality\n" + "".join(f"{i / 7},{i * i / 9},{3 + i % 4}\n" for i in range(40)))
    app = launch(file)
    assert not app.control("predict-label")
    scene = app.choose("task", "epsilon-svr").push("predict-label").scene
    assert (scene.kind, scene.data.names[scene.y]) == ("regression", "quality")
    assert not app.control("predict-label")


def test_changing_a_guess_keeps_the_columns_the_model_and_the_split(launch, tmp_path):
    file = tmp_path / "birds.csv"
    rows = (f"{i / 7},{i * i / 9},{i % 11 / 3},{'NS'[i % 2]},{'ab'[i // 20]}\n" for i in range(40))
    file.write_text("bill,wing,mass,island,species\n" + "".join(rows))
    app = launch(file).choose("x", 2).choose("kernel", "poly").type("C", 8).type("split", 30)
    plotted = app.scene.data.names[app.scene.x]
    scene = app.push("reading").choose("read-label", "island").scene
    assert scene.data.classes == ("N", "S")
    assert (scene.data.names[scene.x], scene.settings.kernel, scene.settings.C) == (plotted, "poly", 8)
    assert scene.data.held_out.mean() == pytest.approx(0.3, abs=0.01)
