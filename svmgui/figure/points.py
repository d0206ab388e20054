"""The scene's points, with their rings, crosses and halos."""

from collections.abc import Iterator

import numpy as np

from svmgui.analysis.fit import Fit
from svmgui.figure.marks import Marker, Markers, Stroke
from svmgui.figure.page import Frame
from svmgui.figure.style import Style
from svmgui.scene.scene import Scene

_SIZES = ((300, 10.5), (900, 8.5), (2500, 6.5), (8000, 4.8), (40_000, 3.4))
_SMALLEST = 2.2
_USUAL_AREA = 500_000
_ALPHA_STEPS = 12
CROWD = 700
_MOST_JUDGED = 10_000
_SHUFFLED_PASSES = 3
_PASS_SIZE = 2000


def marker_size(count: int, frame: Frame | None = None) -> float:
    """Smaller as the points crowd their frame."""
    roominess = frame.rect.width * frame.rect.height / _USUAL_AREA if frame else 1.0
    return next((size for most, size in _SIZES if count <= most * max(roominess, 0.45)), _SMALLEST)


def ring(style: Style, size: float, free: bool, growth: float = 1.0) -> Marker:
    """Free support vectors get a heavy ring, and bound ones a fine one."""
    weight = min(1.0, size / 9)
    stroke = (
        Stroke(style.ink, 0.4 + 1.6 * weight)
        if free
        else Stroke(style.muted.faded(0.25 + 0.7 * weight), weight)
    )
    return Marker("circle", growth * (1.65 * size + 1), None, stroke)


def cross(style: Style, size: float) -> Marker:
    return Marker(
        "cross", 1.05 * size, style.ink, Stroke(style.paper.faded(0.8), 0.5) if style.greyscale else None
    )


def class_markers(scene: Scene, places: np.ndarray, style: Style, size: float) -> Iterator[Markers]:
    """Every row in its class's colour and shape, at `places`; test rows are hollow."""
    data = scene.data
    groups = 2 * (data.labels if scene.kind == "classification" else np.zeros(len(data), np.int16)).clip(
        min=0
    )
    if data.held_out is not None:
        groups = groups + data.held_out
    # In a crowd, taking turns keeps the last class from burying the others.
    present = np.flatnonzero(np.bincount(groups)).tolist()
    passes = max(_SHUFFLED_PASSES, len(data) // (_PASS_SIZE * len(present))) if len(data) > CROWD else 1
    markers = {group: style.class_marker(group // 2, size, hollow=bool(group % 2)) for group in present}
    for start in range(passes):
        for group, marker in markers.items():
            yield Markers(places[start::passes].compress(groups[start::passes] == group, axis=0), marker)


def verdict_stride(count: int) -> int:
    """Rings and crosses on every row of a very large table would merge into one blot."""
    return 1 if count <= 2 * _MOST_JUDGED else count // _MOST_JUDGED


def verdict_markers(
    scene: Scene, fit: Fit, places: np.ndarray, style: Style, size: float
) -> Iterator[Markers]:
    """Rings on the support vectors and crosses on the errors, as the scene's layers ask."""
    sample = slice(None, None, verdict_stride(len(places)))
    places = places[sample]
    if "support" in scene.layers:
        support = fit.support(fit.machines_shown(scene))
        for free, members in ((False, support.bound[sample]), (True, support.free[sample])):
            if "alpha" not in scene.layers or not members.any():
                yield Markers(places.compress(members, axis=0), ring(style, size, free))
                continue
            steps = np.rint(_ALPHA_STEPS * np.sqrt(support.alpha[sample] / support.alpha.max()))
            for step in np.unique(steps[members]):
                yield Markers(
                    places[members & (steps == step)],
                    ring(style, size, free, 0.8 + 1.1 * step / _ALPHA_STEPS),
                )
    if "errors" in scene.layers:
        yield Markers(places.compress(_errors(scene, fit)[sample], axis=0), cross(style, size))


def picked_markers(scene: Scene, places: np.ndarray, style: Style, size: float) -> Markers:
    return Markers(places[list(scene.picked)], style.highlight(size))


def _errors(scene: Scene, fit: Fit) -> np.ndarray:
    """A sub-classifier shown alone answers only for its own two sides."""
    focus = fit.focus(scene)
    if focus is None or len(fit.model.machines) == 1:
        return fit.wrong
    machine, labels, values = fit.model.machines[focus], scene.data.labels, fit.values[focus]
    positive = labels == machine.positive
    negative = ~positive if machine.negative is None else labels == machine.negative
    return (positive & (values <= 0)) | (negative & (values > 0))
