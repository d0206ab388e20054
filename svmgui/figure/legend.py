"""The canvas's legend."""

from collections.abc import Iterator

from svmgui.analysis.fit import Fit
from svmgui.figure.layout import shortened
from svmgui.figure.marks import Key, Stroke
from svmgui.figure.novelty import ellipse_stroke
from svmgui.figure.points import cross, ring
from svmgui.figure.regions import undecided_colour
from svmgui.figure.style import Style
from svmgui.scene.rows import class_counts
from svmgui.scene.scene import Scene

_WORDS = {
    "classification": {"boundary": "boundary", "margins": "margins", "errors": "misclassified"},
    "novelty": {"boundary": "boundary", "errors": "outlier"},
    "regression": {"boundary": "f(x)", "margins": "f(x) ± ε"},
}
_SAMPLE_SIZE = 8.0


def data_keys(scene: Scene, style: Style) -> Iterator[Key]:
    if scene.kind == "classification":
        for code in class_counts(scene):
            yield Key(shortened(scene.data.classes[code]), style.class_marker(code))
    if scene.data.held_out is not None:
        yield Key("test point", style.class_marker(0, hollow=True))


def model_keys(scene: Scene, fit: Fit, style: Style) -> Iterator[Key]:
    layers, words, voting = scene.layers, _WORDS[scene.kind], fit.focus(scene) is None
    samples = (
        {"boundary": style.boundary} if voting else {"boundary": style.boundary, "margins": style.margin}
    )
    yield from (
        Key(words[name], stroke) for name, stroke in samples.items() if name in layers and name in words
    )
    if "support" in layers:
        yield Key("free support vector", ring(style, _SAMPLE_SIZE, free=True))
        if not scene.settings.has_hard_margin:
            yield Key("bound", ring(style, _SAMPLE_SIZE, free=False))
    if "errors" in layers and "errors" in words:
        yield Key(words["errors"], cross(style, _SAMPLE_SIZE))
    if "slack" in layers and "margins" in words and not voting:
        yield Key("slack", Stroke(style.muted if style.greyscale else style.class_colour(1), 1.3))
    if "ties" in layers and voting:
        yield Key("undecided", undecided_colour(style))
    if "ellipse" in layers and scene.kind == "novelty":
        yield Key("Gaussian ellipse", ellipse_stroke(style))
    if "probability" in layers and fit.calibration:
        yield Key("deeper is more probable", style.class_colour(fit.model.classes[0]).faded(style.shading))
