"""Draws the user's line: on the canvas, and side on with its scores."""

from dataclasses import dataclass

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.analysis.margins import Score
from svmgui.explain.linking import linked_points, sample_stamps
from svmgui.figure.axes import Axis, linear_axis
from svmgui.figure.figure import Figure, Plot
from svmgui.figure.layout import Layout
from svmgui.figure.legend import data_keys
from svmgui.figure.lines import line_across
from svmgui.figure.marks import (
    DOTTED,
    Area,
    Curves,
    Key,
    Label,
    Mark,
    Marker,
    Markers,
    Segments,
    Stroke,
    rectangle,
)
from svmgui.figure.page import Frame, Page, Rect
from svmgui.figure.points import marker_size
from svmgui.figure.style import Style
from svmgui.scene.numbers import number
from svmgui.scene.projection import embedding, positions
from svmgui.scene.scene import Scene
from svmgui.scene.view import Box

_TABLE_WIDTH = 330.0
_TABLE_ROWS = 5


@dataclass(frozen=True, eq=False)
class Attempt:
    ends: np.ndarray
    """On the canvas. Everything else is as the model sees it."""
    middle: np.ndarray
    normal: np.ndarray
    """Of length 1, towards the positive class."""
    yours: Score
    best: Score
    rows: np.ndarray
    """The scene rows on show, over which the next two run."""
    spots: np.ndarray
    """Distances across the line and along it."""
    clearances: np.ndarray


def line_keys(attempt: Attempt, style: Style) -> list[Key]:
    keys = [Key("your line", _line(style)), Key("your f = ±1", _level(style))]
    if attempt.yours.errors:
        return [*keys, Key("on the wrong side", _wrong(style, 8))]
    return [*keys, Key("your margin", style.accent.faded(0.14))]


def line_marks(scene: Scene, attempt: Attempt, frame: Frame, style: Style) -> list[Mark]:
    plane, yours = embedding(scene), attempt.yours

    def parallel(distance: float) -> np.ndarray:
        return line_across(plane, frame, attempt.middle + distance * attempt.normal, attempt.normal)

    marks: list[Mark] = []
    if not yours.errors:
        band = np.concatenate([parallel(yours.geometric), parallel(-yours.geometric)[::-1]])
        marks.append(Area([band], style.accent.faded(0.14)))
    if yours.norm:
        marks.append(Curves([parallel(side / yours.norm) for side in (-1, 1)], _level(style)))
    wrong = positions(scene)[attempt.rows[attempt.clearances <= 0]]
    return [
        *marks,
        Curves([parallel(0)], _line(style)),
        Markers(wrong, _wrong(style, marker_size(len(scene.data)))),
    ]


def attempt_figure(scene: Scene, fit: Fit, attempt: Attempt, hidden: bool, page: Page) -> Figure:
    layout = Layout(
        page, () if page.live else [*data_keys(scene, page.style), *line_keys(attempt, page.style)]
    )
    body = layout.body
    if body.width > 2 * _TABLE_WIDTH:
        table = Rect(body.right - _TABLE_WIDTH, body.top + body.height / 2 - 90, _TABLE_WIDTH, 150)
        side_on = body.inset(right=_TABLE_WIDTH + 24)
    else:
        height = _TABLE_ROWS * float(np.clip(body.height / 14, 17, 25))
        table, side_on = body._replace(height=height), body.inset(top=height + 8)
    return layout.figure(
        _side_on(scene, fit, attempt, side_on.inset(6, 0, 6, 40), page.style),
        _scores(attempt, hidden, table, page.style),
    )


def _side_on(scene: Scene, fit: Fit, attempt: Attempt, rect: Rect, style: Style) -> Plot:
    spots, yours, around = attempt.spots, attempt.yours, Box.around(attempt.spots)
    reach = max(abs(around.left), abs(around.right))
    top = around.top + around.size[1] * 18 / max(rect.height - 18, 18)
    frame = Frame(rect, Box(-reach, reach, around.bottom, top))

    def upright(distance: float) -> np.ndarray:
        return np.array([(distance, around.bottom), (distance, top)])

    marks: list[Mark] = []
    if not yours.errors:
        band = Box(-yours.geometric, yours.geometric, around.bottom, top)
        marks.append(Area([rectangle(band)], style.accent.faded(0.14)))
    marks.append(Curves([upright(0)], _line(style)))
    for side, text in ((-1, "f = −1"), (1, "f = +1")) if yours.norm else ():
        at = side / yours.norm
        marks.append(Curves([upright(at)], _level(style)))
        marks.append(
            Label((at, top), text, style.accent, 12, "left" if side > 0 else "right", (5 * side, 11))
        )
    size = 0.8 * marker_size(len(spots))
    points, grip = linked_points(scene, attempt.rows, spots, style)
    marks += [Markers(spots[attempt.clearances <= 0], _wrong(style, size)), *points]
    axes = linear_axis("distance from your line", -reach, reach, rect.width / 60), Axis()
    return Plot(frame, marks, axes, stamps=sample_stamps(len(spots), len(fit.rows)), grips=[grip])


def _scores(attempt: Attempt, hidden: bool, rect: Rect, style: Style) -> Plot:
    def entries(score: Score) -> list[str]:
        margins = (number(score.geometric), number(score.functional))
        return [f"{score.errors:,}", *margins, number(score.objective, 4)]

    columns = [
        (0.02, style.ink, ["", "Errors", "Geometric margin", "Functional margin", "Objective"]),
        (0.68, style.accent, ["Yours", *entries(attempt.yours)]),
        (0.98, style.ink, ["Optimum", *(["?"] * 4 if hidden else entries(attempt.best))]),
    ]
    marks: list[Mark] = [Segments(np.array([(0.0, -1.0)]), np.array([(1.0, -1.0)]), Stroke(style.faint))]
    for across, colour, texts in columns:
        marks += [
            Label(
                (across, -0.5 - row),
                text,
                colour,
                13,
                "right" if across > 0.5 else "left",
                bold=row in (0, 4),
            )
            for row, text in enumerate(texts)
        ]
    return Plot(Frame(rect, Box(0, 1, -_TABLE_ROWS, 0)), marks)


def _line(style: Style) -> Stroke:
    return Stroke(style.accent, 2.8, (14.0, 4.0) if style.greyscale else ())


def _level(style: Style) -> Stroke:
    return Stroke(style.accent, 1.6, DOTTED)


def _wrong(style: Style, size: float) -> Marker:
    return Marker("square", 1.9 * size, None, Stroke(style.accent, min(1.5, size / 6)))
