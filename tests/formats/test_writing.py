import csv
import errno
import io
import os

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

from svmgui.formats.atomic import write_atomically
from svmgui.formats.errors import FormatError
from svmgui.formats.writing import csv_bytes, libsvm_bytes
from svmgui.scene.data import UNLABELLED, Column, Data

AWKWARD = (
    "=1+1",
    "01",
    "1",
    "1.0",
    "-1",
    "+1",
    "TRUE",
    "猫",
    "a, b",
    "NA",
    "@x",
    "'q'",
    'a "b"',
    "Mar-1",
    "1,5",
)
posix_only = pytest.mark.skipif(os.name != "posix", reason="POSIX permissions and links")


def points(names=("x", "y"), classes=(), label_name="label", rows=30):
    random = np.random.default_rng(0)
    columns = tuple(
        Column(name, random.normal(size=rows) * 10.0 ** random.integers(-20, 20, rows)) for name in names
    )
    labels = np.resize([*range(len(classes)), UNLABELLED], rows)
    return Data(columns, labels, classes, np.zeros(rows, int), label_name)


def label_texts(data):
    return [(*data.classes, None)[label] for label in data.labels]


@pytest.mark.parametrize("with_results", [False, True])
@pytest.mark.parametrize(
    "data",
    [
        points(classes=AWKWARD),
        points(classes=("a", "b"), rows=1),
        points(classes=("0", "1"), rows=8000),
        points(("class", "f", "alpha"), ("m", "f"), "sex"),
        points(("=cmd()", "2020", "a;b"), ("only",), "Région"),
        points(),
        points(label_name="y"),
        points(("price", "target", "f"), label_name="price"),
    ],
)
def test_csv_comes_back_unchanged(read, data, with_results):
    numbers = np.linspace(-1, 1, len(data))
    results = {"prediction": np.resize(data.classes or numbers, len(data)), "f": numbers, "alpha": numbers}
    reading = read(csv_bytes(data, results if with_results else {}))
    assert reading.data.names == data.names
    for column, original in zip(reading.data.columns, data.columns, strict=True):
        assert np.array_equal(column.values, original.values)
    assert label_texts(reading.data) == label_texts(data)
    assert reading.regression == (not data.classes)
    assert reading.label == (data.label_name if data.classes or data.label_name in data.names else "y")


def test_a_spreadsheet_finds_text_and_no_formula():
    data = points(("=x", "y"), AWKWARD)
    content = csv_bytes(data, {"prediction": np.resize(AWKWARD, len(data)), "xi": np.full(len(data), np.nan)})
    assert content.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert header == ["'=x", "y", "label", "prediction", "xi"]
    bare = {cell for row in rows for cell in row[2:] if not cell.startswith("'")}
    assert bare == {"", "猫", "a, b", 'a "b"'}


def test_scikit_learn_reads_the_libsvm_file():
    features, targets = np.array([[0.1, 0.0], [-1e-30, 0.0], [3.0, 0.0]]), np.array([1, -1, 2])
    read_features, read_targets = load_svmlight_file(io.BytesIO(libsvm_bytes(features, targets)))
    assert np.array_equal(read_features.toarray(), features)
    assert np.array_equal(read_targets, targets)
    with pytest.raises(FormatError, match="missing value"):
        libsvm_bytes(features * np.nan, targets)


@posix_only
def test_saving_follows_a_link_and_keeps_permissions(tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    write_atomically(real, b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o640, True)


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "read-only")])
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, code, cause):
    def fail(_descriptor):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "points.csv"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FormatError, match=cause):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@pytest.mark.parametrize(("name", "cause"), [(".", "is a folder"), ("absent/points.csv", "does not exist")])
def test_places_that_cannot_be_saved_to(tmp_path, name, cause):
    with pytest.raises(FormatError, match=cause):
        write_atomically(tmp_path / name, b"new")
