"""How the file was read: its preview, the guesses that can be changed, and the rows left out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmgui.formats.opening import Origin
from svmgui.formats.reading import ReadOptions
from svmgui.scene.controls import Choice, Control, Note, Section, Setter, Table
from svmgui.scene.numbers import counted
from svmgui.scene.rows import skipped_count, skipped_rows
from svmgui.scene.scene import Scene
from svmgui.session.session import Session

_LISTED_SKIPS = 500
_ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1250", "cp1251", "mac_roman", "shift_jis", "gb18030")

Reread = Callable[[Path | str, ReadOptions], None]


def reading_controls(session: Session, reread: Reread) -> Iterator[Control]:
    if count := skipped_count(session.scene):
        rows = [
            (str(entry.line or "drawn"), entry.reason) for entry in skipped_rows(session.scene, _LISTED_SKIPS)
        ]
        listed: list[Control] = [Table("skipped-rows", "Skipped rows", ("Line", "Reason"), rows)]
        if count > len(rows):
            listed.append(Note("more-skipped", f"These are the first {len(rows)}."))
        yield Section("skipped", f"{counted(count, 'row')} skipped", listed, folded=True)
    if session.origin:
        yield Section("reading", "How the file was read", list(_guesses(session.origin, reread)), folded=True)


def _guesses(origin: Origin, reread: Reread) -> Iterator[Control]:
    reading = origin.reading

    def choice(
        option: str, label: str, value: Any, options: list[tuple[Any, str]], /, **resets: Any
    ) -> Choice:
        return Choice(
            f"read-{option}", label, value, options, _rereader(origin, reread, option, resets), immediate=True
        )

    columns_unknown = {"x": None, "y": None, "label": None, "regression": None}
    yield Table("preview", "The file's first rows", reading.all_columns, reading.preview)
    if len(reading.sheets) > 1:
        yield choice(
            "sheet", "Sheet", reading.sheet, [(name, name) for name in reading.sheets], **columns_unknown
        )
    yield choice(
        "header", "Header", reading.header, [(True, "First row"), (False, "None")], **columns_unknown
    )
    labels = [("", "None"), *((name, name) for name in reading.all_columns)]
    yield choice("label", "Label", reading.label, labels, x=None, y=None, regression=None)
    if reading.label:
        yield choice(
            "regression", "It holds", reading.regression, [(False, "Classes"), (True, "A quantity")], y=None
        )
    marks = [(None, "As guessed"), ("point", "Point: 1.5"), ("comma", "Comma: 1,5")]
    yield choice("decimal", "Decimals", origin.options.decimal, marks)
    if reading.encoding and isinstance(origin.source, Path):
        names = dict.fromkeys((reading.encoding, *_ENCODINGS))
        encodings = [(name, name.replace("_", "-").upper()) for name in names]
        yield choice("encoding", "Encoding", reading.encoding, encodings, **columns_unknown)
    yield from (Note(f"note-{index}", note) for index, note in enumerate(reading.notes))


def _rereader(origin: Origin, reread: Reread, option: str, resets: dict[str, Any]) -> Setter:
    def read_again(scene: Scene, value: Any) -> Scene:
        reread(origin.source, replace(origin.options, **resets, **{option: value}))
        return scene

    return read_again
