import pytest

from svmgui.formats.reading import ReadOptions, read_file


@pytest.fixture
def read(tmp_path):
    """Writes text or bytes to a file and opens it with the given options."""

    def write_and_read(content, **options):
        path = tmp_path / "points.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(path, ReadOptions(**options))

    return write_and_read


@pytest.fixture
def rows_of():
    """A reading as rows of its numbers, None where one is missing, followed by the class name if any."""

    def rows(reading):
        data = reading.data
        columns = [[None if value != value else value for value in c.values.tolist()] for c in data.columns]
        if data.classes:
            columns.append([data.classes[label] if label >= 0 else None for label in data.labels])
        return list(zip(*columns, strict=True))

    return rows
