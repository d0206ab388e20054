"""What a column's name says about its role."""

import re
from collections.abc import Iterable

LABEL_MARK = " (label)"
TARGET_MARK = " (target)"
RESULT_NAMES = frozenset(["prediction", "f", "alpha", "xi"])

_CLASS_WORDS = {"label", "labels", "class", "classes", "klasse", "classe", "clase"}
_OUTCOME_WORDS = {"target", "species", "diagnosis", "outcome", "survived", "response"}
_HINT_WORDS = {"category", "type", "group", "kind", "variety", "cultivar", "cluster", "quality", "result"}
_ID_NAMES = {"index", "idx", "no", "nr", "num", "row", "rowid", "rowname", "rownames", "obs", "uid", "serial"}
_NUMBERED = {
    "row",
    "serial",
    "sample",
    "case",
    "record",
    "patient",
    "subject",
    "student",
    "code",
    "s",
    "sl",
    "sr",
}
_CALENDAR = {"day", "month", "year", "yr", "week", "weekday", "hour", "minute", "quarter", "date"}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def names_classes(name: str) -> bool:
    return name.lower() in _CLASS_WORDS


def label_rank(name: str) -> int:
    """3 for a name like "class", 2 for "target", 1 for "type" or "wine class", and otherwise 0."""
    if names_classes(name):
        return 3
    if name.lower() in _OUTCOME_WORDS:
        return 2
    return int(name.lower() in _HINT_WORDS or not (_CLASS_WORDS | _OUTCOME_WORDS).isdisjoint(_words(name)))


def names_id(name: str) -> bool:
    words = _words(name)
    if not words:
        return name == "#"
    return (
        "id" in (words[0], words[-1])
        or "".join(words) in _ID_NAMES
        or words == ["unnamed", "0"]
        or (words[0] in _NUMBERED and words[-1] in ("no", "nr", "num", "number", "index"))
    )


def names_calendar_part(name: str) -> bool:
    words = _words(name)
    return bool(words) and words[0] in _CALENDAR and (len(words) == 1 or words[1] == "of")


def unique_names(titles: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, title in enumerate(titles, 1):
        name = stem = title or f"column {number}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)
