import numpy as np
import pytest

from svmgui.formats.errors import FormatError

ROWS = 60
RANDOM = np.random.default_rng(0)
COLUMNS = {
    "u": RANDOM.normal(size=ROWS).round(4),
    "v": RANDOM.normal(size=ROWS).round(4),
    "w": RANDOM.normal(size=ROWS).round(4),
    "word": np.resize(["cat", "dog", "eel"], ROWS),
    "flag": np.resize([0, 1, 1], ROWS),
    "grade": np.resize([3, 5, 4, 6, 5], ROWS),
    "count": np.arange(1, ROWS + 1),
    "serials": RANDOM.permutation(np.geomspace(9e3, 9e8, ROWS).astype(int)),
    "area": RANDOM.integers(40_000, 90_000, ROWS),
    "shuffled": RANDOM.permutation(ROWS) + 101,
    "town": np.array([f"town {n}" for n in range(ROWS)]),
    "year": np.resize([2007, 2008, 2009], ROWS),
    "same": np.full(ROWS, 7),
    "blank": np.full(ROWS, ""),
}


def table(kinds, header=""):
    rows = zip(*(COLUMNS[kind] for kind in kinds.split()), strict=True)
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("kinds", "label", "features"),
    [
        ("u v word", 3, [1, 2]),
        ("word u v", 1, [2, 3]),
        ("u word v", 2, [1, 3]),
        ("flag u v", 1, [2, 3]),
        ("u flag v w", 2, [1, 3, 4]),
        ("u v grade", 3, [1, 2]),
        ("word u v year", 1, [2, 3, 4]),
        ("u word v flag", 4, [1, 3]),
        ("town u v word", 4, [2, 3]),
        ("count u v flag", 4, [2, 3]),
        ("serials word u v", 2, [3, 4]),
        ("area u v word", 4, [1, 2, 3]),
        ("count u word", 3, [1, 2]),
    ],
)
def test_roles_without_a_header(read, kinds, label, features):
    reading = read(table(kinds))
    assert (reading.label, reading.regression) == (f"column {label}", False)
    assert reading.data.names == tuple(f"column {number}" for number in features)


@pytest.mark.parametrize(
    ("kinds", "header", "label", "regression", "plotted"),
    [
        ("u v", "dose,effect", "effect", True, "dose effect"),
        ("count u", "t,level", "level", True, "t level"),
        ("u v", "y,x", "y", True, "x y"),
        ("u v w", "target,a,b", "target", True, "a target"),
        ("u v blank", "x,y,label", "y", True, "x y"),
        ("u v flag", "x1,x2,y", "y", False, "x1 x2"),
        ("count grade flag", "x,y,c", "c", False, "x y"),
        ("w v u word", "z,Y,X,pet", "pet", False, "X Y"),
        ("area flag u v word", "PassengerId,Survived,age,fare,port", "Survived", False, "age fare"),
        ("count u v word", "plant,a,b,pet", "pet", False, "a b"),
        ("grade same year u v flag", "Day,k,year,a,b,fire", "fire", False, "a b"),
        ("town u v word", "label,a,b,pet", "pet", False, "a b"),
        ("u v word", "ant,bee,cat", "cat", False, "ant bee"),
        ("u flag v w", "age,sex,bmi,Y", "Y", True, "age Y"),
        ("shuffled u v word", "plant,a,b,pet", "pet", False, "a b"),
        ("u v word", "a,a,", "column 3", False, "a a (2)"),
        ("u v w flag", "NO,f,alpha,class", "class", False, "NO f"),
    ],
)
def test_roles_with_a_header(read, kinds, header, label, regression, plotted):
    reading = read(table(kinds, header))
    names = reading.data.names
    assert (reading.label, reading.data.label_name, reading.regression) == (label, label, regression)
    assert f"{names[reading.x]} {names[reading.y]}" == plotted
    assert bool(reading.data.classes) != regression


WINE = table("count u v grade", "id,acid,Sugar,quality")


@pytest.mark.parametrize(
    ("options", "label", "regression", "plotted"),
    [
        ({}, "quality", False, ("acid", "Sugar")),
        ({"regression": True}, "quality", True, ("acid", "quality")),
        ({"regression": True, "y": "acid"}, "acid", True, ("Sugar", "acid")),
        ({"label": "sugar"}, "Sugar", True, ("acid", "Sugar")),
        ({"label": "4", "x": "3", "y": "1"}, "quality", False, ("Sugar", "id")),
        ({"x": "Sugar"}, "quality", False, ("Sugar", "acid")),
        ({"label": ""}, "", False, ("acid", "Sugar")),
    ],
)
def test_options(read, options, label, regression, plotted):
    reading = read(WINE, **options)
    names = reading.data.names
    assert (reading.label, reading.regression) == (label, regression)
    assert (names[reading.x], names[reading.y]) == plotted


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"label": "colour"}, "no column “colour”: the columns are name, a, b, pet"),
        ({"x": "5"}, "no column “5”"),
        ({"x": "pet"}, "does not hold numbers"),
        ({"label": "pet", "regression": True}, "cannot be the target"),
        ({"x": "a", "y": "a"}, "both axes"),
        ({"label": "name"}, "more classes than the limit of 20"),
        ({"label": "a", "regression": False}, "more classes than the limit of 20"),
    ],
)
def test_impossible_options(read, options, cause):
    with pytest.raises(FormatError, match=cause):
        read(table("town u v word", "name,a,b,pet"), **options)


@pytest.mark.parametrize("kind", ["town", "area"])
def test_too_many_classes(read, kind):
    with pytest.raises(FormatError, match="“class” has more classes"):
        read(table(f"u v {kind}", "a,b,class"))


@pytest.mark.parametrize("kinds", ["u word", "u flag"])
def test_one_feature_gets_a_constant_second(read, kinds):
    reading = read(table(kinds, "size,pet"))
    assert reading.data.names == ("size", "constant")
    assert (reading.x, reading.y, reading.label) == (0, 1, "pet")
    assert "only column" in reading.notes[-1]


def test_columns_left_out_are_named(read):
    notes = read(table("area town u v word", "id,name,a,b,pet")).notes
    assert notes == ("Left out as an id or row number: id.", "Left out as text: name.")


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        ("10 2 -1 100", ("-1", "2", "10", "100")),
        ("c10 c2 B a", ("a", "B", "c2", "c10")),
        ("01 1 None TRUE NA ?", ("01", "1", "None", "TRUE")),
        ("1 1.0 +1 1.000e+00 2", ("1", "2")),
        ("1.1 1.10 1.1 1.1 1.1 1.1 1.1 1.1", ("1.1", "1.10")),
        ("+ - +", ("+", "-")),
        ("0 1 -", ("0", "1")),
        ("e\u0301 \xe9", ("é",)),
    ],
)
def test_classes(read, cells, classes):
    text = "x,y,label\n" + "".join(f"{n},{n * n}, {cell} \n" for n, cell in enumerate(cells.split()))
    assert read(text).data.classes == classes


@pytest.mark.parametrize(
    ("cells", "classes"),
    [("YES yes no", ("no", "yes")), ("A a b", ("A", "a", "b")), ("AA Aa aa", ("AA", "Aa", "aa"))],
)
def test_words_in_another_case_are_one_class_but_codes_stay_apart(read, cells, classes):
    reading = read("x,y,label\n1,2,{}\n2,3,{}\n3,1,{}\n".format(*cells.split()))
    assert reading.data.classes == classes
    assert "letter case" in reading.notes[0]
