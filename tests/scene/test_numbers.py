import pytest

from svmgui.scene.numbers import counted, number, percent


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0, "0"),
        (-0.0, "0"),
        (-1.2345, "−1.23"),
        (1234.5, "1230"),
        (1e6, "1,000,000"),
        (2.5e-7, "2.5×10⁻⁷"),
        (1e9, "10⁹"),
    ],
)
def test_numbers_read_naturally(value, text):
    assert number(value) == text


def test_a_percentage_is_never_rounded_to_perfection():
    assert [percent(share) for share in (1, 0.99999, 0.5, 0)] == ["100%", "99.9%", "50%", "0%"]


def test_plurals():
    assert [counted(1, "row"), counted(2000, "row"), counted(2, "class")] == [
        "1 row",
        "2,000 rows",
        "2 classes",
    ]
