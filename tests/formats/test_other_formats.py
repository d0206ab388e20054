import io

import numpy as np
import openpyxl
import pytest
from sklearn.datasets import dump_svmlight_file

from svmgui.formats.errors import FormatError


def workbook(corner=(1, 1), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows, corner[0]):
            for column, cell in enumerate(cells, corner[1]):
                sheet.cell(row, column, cell)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


CELLS = [["x", "y", "label"], [1.234, "2,5", True], [2.345, "3,5", False], [3, "#DIV/0!", True]]


def test_workbook(read, rows_of):
    reading = read(workbook((3, 2), Empty=[], Notes=[["Made in", 2024]], Points=CELLS))
    assert rows_of(reading) == [(1.234, 2.5, "TRUE"), (2.345, 3.5, "FALSE"), (3, None, "TRUE")]
    assert (reading.sheets, reading.sheet) == (("Empty", "Notes", "Points"), "Points")
    assert reading.data.lines.tolist() == [4, 5, 6]


def test_sheet_on_request(read, rows_of):
    content = workbook(First=CELLS, Second=[[1, 2, "a"], [3, 4, "b"]], Empty=[])
    assert (
        rows_of(read(content, sheet="second"))
        == rows_of(read(content, sheet="2"))
        == [(1, 2, "a"), (3, 4, "b")]
    )
    with pytest.raises(FormatError, match="has First, Second"):
        read(content, sheet="Third")
    with pytest.raises(FormatError, match="no rows"):
        read(content, sheet="Empty")


def test_damaged_workbook(read):
    with pytest.raises(FormatError, match="damaged workbook"):
        read(workbook(Points=CELLS)[:900])


def test_a_stray_far_cell_is_refused_before_it_fills_the_memory(read):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ100000"] = 1
    book.save(content := io.BytesIO())
    with pytest.raises(FormatError, match="ZZ100000"):
        read(content.getvalue())


@pytest.mark.parametrize("zero_based", [False, True])
def test_libsvm_as_scikit_learn_writes_it(read, zero_based):
    random = np.random.default_rng(1)
    features = random.normal(size=(700, 6)).round(5) * (random.random((700, 6)) < 0.4)
    features[:450, [0, 5]] = 0
    targets = random.choice([-1, 1], 700)
    dump_svmlight_file(features, targets, content := io.BytesIO(), zero_based=zero_based, comment="made up")
    data = read(content.getvalue()).data
    np.testing.assert_allclose(np.transpose([column.values for column in data.columns]), features, rtol=1e-14)
    assert [int(data.classes[label]) for label in data.labels] == targets.tolist()


def test_libsvm_odd_lines(read, rows_of):
    reading = read("+1 qid:3 1:0.5 3:2 # first\n-1\n1 2:7 \n-1 1:2 oops\n")
    assert rows_of(reading) == [(0.5, 0, 2, "1"), (0, 0, 0, "-1"), (0, 7, 0, "1")]
    assert [skipped.line for skipped in reading.data.unreadable] == [4]


def test_libsvm_regression(read):
    reading = read("0.5 1:1\n1.7 1:2\n2.1 1:3\n")
    assert reading.regression
    assert reading.data.columns[reading.y].values.tolist() == [0.5, 1.7, 2.1]


def test_a_libsvm_feature_as_the_label(read):
    assert read("1 1:0.5 2:1\n2 1:0.7\n1 1:0.9 2:1\n", label="feature 2").data.classes == ("0", "1")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 1:0.100000 2:0.202000\n2 1:0.500000 2:0.900000\n", [(0.1, 0.798, "1"), (0.5, 0.1, "2")]),
        ("0.202000 1:0.100000\n0.900000 1:0.500000\n", [(0.798, 0.1), (0.1, 0.5)]),
        ("1 1:0.1 2:0.202\n2 1:0.5 2:0.9\n", [(0.1, 0.202, "1"), (0.5, 0.9, "2")]),
        ("1 1:0.101000 2:0.202000\n2 1:0.500000 2:0.900000\n", [(0.101, 0.202, "1"), (0.5, 0.9, "2")]),
    ],
)
def test_only_svm_toy_files_are_turned_over(read, rows_of, text, rows):
    assert rows_of(read(text)) == rows


def test_times_of_day_are_not_libsvm_pairs(read):
    assert read("1,2,2024-01-05 12:30,a\n3,4,2024-01-05 12:45,b\n").data.classes == ("a", "b")


ARFF = """% Made up, for a test
@RELATION pets
@ATTRIBUTE 'body mass' REAL
@attribute age\tnumeric % years
@attribute pet {cat, 'big, bad dog', eel}
@DATA
1.5,2,cat
% a comment, with commas
?, 3, 'big, bad dog' % another
{0 4.5, 2 'big, bad dog'}
{1 7}
5,6,?
1,2
"""


def test_arff(read, rows_of):
    reading = read(ARFF)
    dog = "big, bad dog"
    assert rows_of(reading) == [(1.5, 2, "cat"), (None, 3, dog), (4.5, 0, dog), (0, 7, "cat"), (5, 6, None)]
    assert reading.all_columns == ("body mass", "age", "pet")
    assert [skipped.line for skipped in reading.data.unreadable] == [13]


def test_arff_without_data(read):
    with pytest.raises(FormatError, match="no @data"):
        read(ARFF.partition("@DATA")[0])
