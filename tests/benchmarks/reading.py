"""Opening data files: against pandas, and each reader against itself at ten times the size."""

import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas

from svmgui.formats.reading import read_file

TEXT_FORMS = {
    "CSV": ("x,y,label\n", "{},{},{}\n"),
    "whitespace": ("", "{}  {}  {}\n"),
    "LIBSVM": ("", "{2} 1:{0} 2:{1}\n"),
    "ARFF": ("@relation r\n@attribute x real\n@attribute y real\n@attribute c {0,1}\n@data\n", "{},{},{}\n"),
}


def run(quick: bool) -> Iterator[tuple[str, float, float, float]]:
    """Yields the case, our seconds, the reference's seconds and the target for reference/ours."""
    repeat = 2 if quick else 5
    usual = 2_000 if quick else 10_000
    with tempfile.TemporaryDirectory() as folder:
        path = _write(Path(folder), "CSV", 100_000)
        allowance = 3 * _seconds(partial(pandas.read_csv, path), repeat) + 0.5
        yield (
            "open 100,000 rows, against 3 × pandas + 0.5 s",
            _seconds(partial(read_file, path), repeat),
            allowance,
            1,
        )

        for form in (*TEXT_FORMS, "decimal commas", "xlsx"):
            small, large = (
                _seconds(partial(read_file, _write(Path(folder), form, rows)), repeat)
                for rows in (usual, 10 * usual)
            )
            yield f"open {form}, {10 * usual:,} rows against 10 × {usual:,}", large, 10 * small, 0.7


def _seconds(action: Callable[[], object], repeat: int) -> float:
    return min(timeit.repeat(action, "gc.enable()", number=1, repeat=repeat))


def _write(folder: Path, form: str, count: int) -> Path:
    points = np.random.default_rng(0).normal(size=(count, 2)).round(6).tolist()
    rows = [(x, y, int(x > y)) for x, y in points]
    path = folder / f"{form} {count}"
    if form == "xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
    else:
        header, line = TEXT_FORMS.get(form, TEXT_FORMS["CSV"])
        text = header + "".join(line.format(*row) for row in rows)
        path.write_text(text.replace(",", ";").replace(".", ",") if form == "decimal commas" else text)
    return path
