import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris

from svmgui.formats.errors import FormatError
from svmgui.formats.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from svmgui.formats.reading import read_file

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
PUBLISHED = ROOT.parent / "shared" / "files"
PUMPKINS = {"Çerçevelik": 1300, "Ürgüp Sivrisi": 1200}
WINES = {"3": 10, "4": 53, "5": 681, "6": 638, "7": 199, "8": 18}


def class_counts(data):
    return Counter(data.classes[label] for label in data.labels if label >= 0)


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="these files belong to others and are not in the project")
@pytest.mark.parametrize(
    ("name", "rows", "columns", "label", "classes"),
    [
        ("iris.data", 150, 4, "column 5", {f"Iris-{kind}": 50 for kind in load_iris().target_names}),
        ("data.csv", 569, 30, "diagnosis", {"B": 357, "M": 212}),
        ("ex2data2.txt", 118, 2, "column 3", {"0": 60, "1": 58}),
        ("penguins.csv", 344, 5, "species", {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124}),
        ("mcycle.csv", 133, 2, "accel", {}),
        ("mixture.txt", 200, 2, "y", {"0": 100, "1": 100}),
        ("seeds_dataset.txt", 210, 7, "column 8", {"1": 70, "2": 70, "3": 70}),
        ("winequality-red.csv", 1599, 11, "quality", WINES),
        ("pumpkin_semicolon_decimal_comma.csv", 2500, 12, "Class", PUMPKINS),
        ("pumpkin_thousands.csv", 2500, 12, "Class", PUMPKINS),
        ("heart_scale", 270, 13, "label", {"-1": 150, "1": 120}),
        ("flame.arff", 240, 2, "class", {"1": 87, "2": 153}),
        ("Raisin_Dataset.xlsx", 900, 7, "Class", {"0": 450, "1": 450}),
        ("Algerian_forest_fires_dataset_UPDATE.csv", 244, 13, "Classes", {"0": 106, "1": 137}),
        ("temperat.csv", 35, 16, "Région", {"Est": 8, "Nord": 8, "Ouest": 9, "Sud": 10}),
    ],
)
def test_published_files(name, rows, columns, label, classes):
    reading = read_file(PUBLISHED / name)
    assert (len(reading.data), len(reading.data.columns), reading.label) == (rows, columns, label)
    assert class_counts(reading.data) == classes


@pytest.mark.parametrize("path", sorted(CASES.glob("*.csv")), ids=lambda path: path.stem)
def test_small_cases_keep_their_columns_and_rows(path):
    reading = read_file(path)
    assert (reading.data.names, reading.x, reading.y) == (("x", "y"), 0, 1)
    assert reading.regression == (path.stem == "svr_no_sv")
    assert reading.data.lines.tolist() == list(range(2, len(path.read_bytes().splitlines()) + 1))


@pytest.mark.parametrize(
    ("name", "load"), [("iris.csv", load_iris), ("breast-cancer.csv", load_breast_cancer)]
)
def test_bundled_data_equals_scikit_learns(name, load):
    data, expected = read_file(ROOT / "resources" / "data" / name).data, load()
    assert np.array_equal(np.transpose([column.values for column in data.columns]), expected.data)
    assert [data.classes[label] for label in data.labels] == expected.target_names[expected.target].tolist()


def test_bundled_penguins():
    data = read_file(ROOT / "resources" / "data" / "penguins.csv").data
    assert class_counts(data) == {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124}
    assert [np.isnan(column.values).sum() for column in data.columns] == [2] * 4


REFUSALS = {
    "empty": (b"", "empty"),
    "blank": (" \n\n", "empty"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
    "noise": (random.Random(0).randbytes(5000), "binary"),
    "header only": ("x,y,label\n", "no rows of numbers"),
    "prose": ("Dear all,\nthe data will follow.\n", "no rows of numbers"),
    "json": ('{\n "a": [\n [1, 2, 3],\n [4, 5, 6]\n]}\n', "JSON"),
    "26 classes": ("".join(f"{chr(65 + n % 26)},{n % 13},{n % 7}\n" for n in range(99)), "more classes"),
    "one column": ("x\n1.5\n2.5\n", "only column"),
    "long": ("1,2,a\n" * (MAX_ROWS + 1), "200,000"),
    "wide": (("1," * MAX_COLUMNS + "a\n") * 3, "1,001 columns"),
    "wide and sparse": ("1 1:1 999999999:1\n", "columns"),
    "one endless line": ("1," * 2**20, "too many columns"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(FormatError, match=cause):
        read(content)


def test_paths_that_cannot_be_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    for name, cause in [("absent.csv", "does not exist"), (".", "folder"), ("huge.csv", "200 MB")]:
        with pytest.raises(FormatError, match=cause):
            read_file(tmp_path / name)


def test_the_limits_themselves_are_allowed(read):
    reading = read("x,y,label\n" + "1,2,a\n" * MAX_ROWS)
    assert (len(reading.data), len(reading.preview)) == (MAX_ROWS, 200)
    assert len(read(("1.5," * (MAX_COLUMNS - 1) + "a\n") * 3).all_columns) == MAX_COLUMNS


@pytest.mark.parametrize(
    "sound",
    [
        "id,x,y,label\n1,1.5,2,a\n2,2.5,3,b\n3,4,1,a\n",
        "1\t2,5\n3\t4,5\n",
        "+1 1:0.5 2:1\n-1 2:3\n",
        "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n1,a\n{0 2, 1 b}\n",
    ],
)
def test_a_mangled_file_opens_or_is_refused_with_a_sentence(read, sound):
    chance = random.Random(0)
    for _ in range(200):
        characters = list(sound)
        for _ in range(chance.randint(1, 8)):
            characters[chance.randrange(len(characters))] = chance.choice(["", *",;\t \n\"'#:.-{}a0²é"])
        try:
            reading = read("".join(characters))
        except FormatError as error:
            assert str(error).endswith(".") and "\n" not in str(error)
        else:
            assert reading.x != reading.y
            assert {len(column.values) for column in reading.data.columns} == {len(reading.data)}
