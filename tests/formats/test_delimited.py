import numpy as np
import pytest

from svmgui.formats.errors import Ambiguous, FormatError
from svmgui.formats.reading import read_text

HEADER = "width,height,kind\n"
BODY = "1.5,20,a\n-2.25,31,b\n3,42.5,a\n0.5,7,b\n"
PLAIN = HEADER + BODY
ROWS = [(1.5, 20, "a"), (-2.25, 31, "b"), (3, 42.5, "a"), (0.5, 7, "b")]


def with_decimal_commas(separator):
    return PLAIN.replace(",", separator).replace(".", ",")


SAME_TABLE = {
    "plain": PLAIN,
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "utf-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "semicolons": PLAIN.replace(",", ";"),
    "bars": PLAIN.replace(",", " | "),
    "spaces": PLAIN.replace(",", "   "),
    "padded": PLAIN.replace(",", " ,\t"),
    "decimal commas, semicolons": with_decimal_commas(";"),
    "decimal commas, tabs": with_decimal_commas("\t"),
    "decimal commas, spaces": with_decimal_commas(" "),
    "decimal commas, quoted": HEADER + '"1,5",20,a\n"-2,25",31,b\n3,"42,5",a\n"0,5",7,b\n',
    "doubled tabs": PLAIN.replace(",", "\t").replace("31", "\t31"),
    "single quotes": PLAIN.replace(",a", ",'a'").replace(",b", ",'b'"),
    "trailing separators": PLAIN.replace("\n", ",\n") + ",,,\n",
    "header ends in a comma": HEADER.replace("\n", ",\n") + BODY,
    "blank lines": "\n" + PLAIN.replace("\n", "\n  \n"),
    "title": "My survey,,\n\n" + PLAIN,
    "prose": "Taken in May, June, and July, by 2 teams, with care.\nSee page 3\n" + PLAIN,
    "title over spaces": "The third survey\n" + PLAIN.replace(",", " "),
    "export details": "Exported,2024-01-05,\nRows,4,\nVersion,2,\nOperator,7,\n" + PLAIN,
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "units": HEADER + "(cm),mm,\n" + BODY,
    "dashes for units": HEADER + "-,-,\n" + BODY,
    "group names": "Size,Size,Group\n" + PLAIN,
    "commented header": "# " + PLAIN.replace(",", " "),
    "code fence": f"```csv\n{PLAIN}```\n",
    "markdown": "".join(
        f"|{line}|\n" for line in (HEADER + "---,---,---\n" + BODY).replace(",", "|").split()
    ),
    "R row names": '"width" "height" "kind"\n'
    + "".join(f'"{n}" {line}\n' for n, line in enumerate(BODY.replace(",", " ").splitlines(), 1)),
    "pandas index": "," + HEADER + "".join(f"{n},{line}\n" for n, line in enumerate(BODY.split())),
}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_one_table_however_it_is_saved(read, rows_of, content):
    reading = read(content)
    assert rows_of(reading) == ROWS
    assert (reading.data.names, reading.label, reading.header) == (("width", "height"), "kind", True)
    assert reading.data.unreadable == ()


@pytest.mark.parametrize("above", ["", "Survey of 2024\n", "# width, then height\n# in cm\n"])
def test_no_header(read, rows_of, above):
    reading = read(above + BODY)
    assert rows_of(reading) == ROWS
    assert reading.all_columns == ("column 1", "column 2", "column 3")
    assert bool(reading.notes) == bool(above)


@pytest.mark.parametrize("first", ["about 2,5,a", "NA,NA,a", "?,5,a"])
def test_a_spoilt_first_row_is_no_header(read, first):
    reading = read(f"{first}\n{BODY}")
    assert not reading.header
    assert len(reading.data) == 5


@pytest.mark.parametrize("header", ["0,1,2", "400,410,class"])
def test_numbers_for_names(read, header):
    reading = read(header + "\n" + BODY.replace("a", "0").replace("b", "1"))
    assert reading.all_columns == tuple(header.split(","))
    assert len(reading.data) == 4


def test_header_on_request(read):
    assert read(BODY, header=True).all_columns == ("1.5", "20", "a")
    reading = read(PLAIN, header=False)
    assert reading.all_columns[0] == "column 1"
    assert [skipped.line for skipped in reading.data.unreadable] == [1]


def test_every_body_line_is_a_row_or_reported(read, rows_of):
    reading = read(PLAIN + "\nSecond site,,\n" + HEADER + "1,2\n1,2,3,a\n14.6 9,inf,b\n4,4,\nTotal,104.5,\n")
    assert rows_of(reading) == [*ROWS, (None, None, "b"), (4, 4, None)]
    assert reading.data.lines.tolist() == [2, 3, 4, 5, 11, 12]
    assert [(skipped.line, skipped.reason) for skipped in reading.data.unreadable] == [
        (7, "has no numbers"),
        (8, "repeats the header"),
        (9, "has 2 cells where the table has 3"),
        (10, "has 4 cells where the table has 3"),
        (13, "sums up the other rows"),
    ]


def test_lines_are_counted_through_a_cell_with_a_line_break(read):
    assert read('x,y,label\n1,2,"a\nb"\n3,4,c\n').data.lines.tolist() == [2, 4]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,068.15", 1068.15),
        ("1.068,15", 1068.15),
        ("1\xa0068,15", 1068.15),
        ("1'068.15", 1068.15),
        ("1,234,567", 1234567),
        ("−2.5", -2.5),
        ("(2.5)", -2.5),
        ("2.5-", -2.5),
        ("$3.50", 3.5),
        ("12%", 12),
        ("1.5E-3", 0.0015),
        ("０．８１", 0.81),
        *[(cell, None) for cell in ("", "n/a", "#DIV/0!", "-", "1_000", "1e999", "2020-01-05", "1.2.3")],
    ],
)
def test_spellings_of_numbers(read, rows_of, cell, value):
    assert rows_of(read(f"x\ty\tlabel\n1\t1\ta\n2\t2\tb\n3\t{cell}\ta\n"))[2] == (3, value, "a")


def test_another_column_settles_thousands(read, rows_of):
    assert rows_of(read('x,y,label\n"56,276",0.5,a\n"76,631",1.5,b\n'))[0] == (56276, 0.5, "a")
    assert rows_of(read("x;y;label\n56.276;0,5;a\n76.631;1,5;b\n"))[0] == (56276, 0.5, "a")


@pytest.mark.parametrize(("last", "first"), [("2,5", 1.234), ("1,234,567", 1234)])
def test_a_late_cell_settles_the_mark(read, last, first):
    reading = read("x;y;label\n" + "1,234;5;a\n" * 3000 + f"{last};6;b\n")
    assert np.all(reading.data.columns[0].values[:-1] == first)


@pytest.mark.parametrize(("cell", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)])
def test_asks_when_nothing_settles_the_mark(read, cell, point, comma):
    text = f"x;y;label\n7;5;a\n{cell};6;b\n"
    with pytest.raises(Ambiguous, match=f"“{cell}” on line 3.*--decimal") as caught:
        read(text)
    asked = caught.value
    answers = {
        value: read(text, **{asked.option: value}).data.columns[0].values[1] for _, value in asked.choices
    }
    assert answers == {"point": point, "comma": comma}


def test_three_decimals_between_commas_need_no_question(read, rows_of):
    assert rows_of(read("1.234,5.678,a\n2.345,6.789,b\n"))[0] == (1.234, 5.678, "a")


def test_numbers_cut_in_two_are_refused(read):
    with pytest.raises(FormatError, match="decimal commas"):
        read(HEADER + "1,5,20,1,a\n2,25,31,5,b\n3,1,42,5,a\n")


@pytest.mark.parametrize("rows", [5, 20_000])
def test_a_stray_quotation_mark_does_not_swallow_rows(read, rows):
    with pytest.raises(FormatError, match="Line 6 has a quotation mark"):
        read(PLAIN + '1,2,"a\n' + "3.5,4.5,b\n" * rows)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("plain_rows", [0, 9000])
def test_encodings(read, encoding, plain_rows):
    reading = read((HEADER + "1,2,a\n" * plain_rows + "3,4,été\n" * 9000).encode(encoding))
    assert (reading.data.classes[-1], reading.encoding) == ("été", encoding)


def test_encoding_on_request(read):
    content = "x,y,label\n1,2,кот\n".encode("cp1251")
    assert read(content, encoding="cp1251").data.classes == ("кот",)
    for encoding, cause in [("utf-8", "not utf-8 text"), ("klingon", "not a known"), ("hex", "not a known")]:
        with pytest.raises(FormatError, match=cause):
            read(content, encoding=encoding)


def test_pasted_cells(rows_of):
    reading = read_text(with_decimal_commas("\t"))
    assert rows_of(reading) == ROWS
    assert reading.preview[0] == ("1,5", "20", "a")
