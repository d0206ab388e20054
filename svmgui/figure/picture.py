"""The canvas's picture: a Scene and its Fit as one Figure."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from svmgui.analysis.fit import Fit
from svmgui.analysis.readouts import machine_name
from svmgui.figure.axes import linear_axes
from svmgui.figure.classifier import sketch_classifier
from svmgui.figure.figure import Figure, Plot
from svmgui.figure.ghosts import boundary_of, ghost_stroke
from svmgui.figure.layout import LINE_HEIGHT, Layout, inside_axes
from svmgui.figure.legend import data_keys, model_keys
from svmgui.figure.marks import Curves, Key, Mark, Stroke
from svmgui.figure.novelty import sketch_novelty
from svmgui.figure.page import Frame, Page
from svmgui.figure.points import (
    CROWD,
    class_markers,
    marker_size,
    picked_markers,
    verdict_markers,
    verdict_stride,
)
from svmgui.figure.regions import sketch_regions
from svmgui.figure.regression import sketch_regression
from svmgui.figure.sketch import Sketch
from svmgui.scene.projection import axis_names, is_principal, positions
from svmgui.scene.scene import Scene
from svmgui.svm.status import Status

_STEADY_LEGEND_HEIGHT = LINE_HEIGHT + 5
_KEYS_SHARING_A_LINE = 4
_STATUS_STAMPS = {
    Status.RUNNING: "Not converged: the model so far",
    Status.ILL_CONDITIONED: "Not converged",
    Status.NOT_SEPARABLE: "Not separable",
    Status.NU_INFEASIBLE: "No model: ν is too large",
    Status.ZERO_MARGIN: "No model: the margin is zero",
    Status.OVERFLOW: "No model: the kernel overflows",
    Status.UNDEFINED_KERNEL: "No model: the kernel is undefined",
}


@dataclass(frozen=True)
class Overlay:
    """An Explain view's layer on the canvas."""

    sketch: Callable[[Frame], Sketch]
    keys: Sequence[Key] = ()


def picture(scene: Scene, fit: Fit | None, page: Page, overlay: Overlay | None = None) -> Figure:
    """A fit that is not of this scene is never drawn as if it were: it leaves only a faint trace."""
    style = page.style
    current = fit if fit and fit.serves(scene) and not scene.model_hidden else None
    drawn = current if current and current.model.machines else None
    lasting = list(data_keys(scene, style))
    keys = [*lasting, *(model_keys(scene, drawn, style) if drawn else ())]
    keys += [Key(ghost.label, ghost_stroke(index, style)) for index, ghost in enumerate(scene.ghosts)]
    keys += overlay.keys if overlay else ()
    layout = Layout(replace(page, legend=page.legend and "legend" in scene.layers), keys)
    frame = _frame(scene, layout, lasting)

    model = sketch_model(scene, drawn, frame, page) if drawn else Sketch()
    if fit and not current and not scene.model_hidden and _comparable(fit.scene, scene):
        trace = boundary_of(fit.scene, fit.model, frame, replace(page, draft=True))
        model.under.append(Curves(trace, Stroke(style.faint, 1.5)))
    extra = overlay.sketch(frame) if overlay else Sketch()
    places, size = positions(scene), marker_size(len(scene.data), frame)
    if len(places) > CROWD:
        model.raise_curves()
    marks: list[Mark] = [*model.under]
    marks += [Curves(ghost.paths, ghost_stroke(index, style)) for index, ghost in enumerate(scene.ghosts)]
    marks += [
        *extra.under,
        picked_markers(scene, places, style, size),
        *class_markers(scene, places, style, size),
    ]
    if drawn and drawn.solved:
        marks += verdict_markers(scene, drawn, places, style, size)
    marks += model.over + extra.over
    axes = linear_axes(frame, *axis_names(scene))
    return layout.figure(
        Plot(frame, marks, axes, stamps=list(_stamps(scene, current)), grips=extra.grips + model.grips)
    )


def sketch_model(scene: Scene, fit: Fit, frame: Frame, page: Page) -> Sketch:
    if scene.kind == "regression":
        return sketch_regression(scene, fit, frame, page)
    if scene.kind == "novelty":
        return sketch_novelty(scene, fit, frame, page)
    focus = fit.focus(scene)
    if focus is None:
        return sketch_regions(scene, fit, frame, page)
    return sketch_classifier(scene, fit, focus, frame, page)


def _frame(scene: Scene, layout: Layout, lasting: Sequence[Key]) -> Frame:
    """On screen, the mapping allows only for a table's classes and one line of legend, so nothing jumps."""
    rect = inside_axes(layout.body)
    if not layout.page.live:
        return Frame.showing(rect, scene.view.box, scene.view.aspect)
    room = _STEADY_LEGEND_HEIGHT
    if scene.data.source and len(lasting) > _KEYS_SHARING_A_LINE:
        room += Layout(layout.page, lasting).legend_height
    steady = rect.inset(top=room - layout.legend_height)
    return Frame.showing(steady, scene.view.box, scene.view.aspect).cropped(rect)


def _comparable(old: Scene, new: Scene) -> bool:
    return old.axes == new.axes and old.kind == new.kind


def _stamps(scene: Scene, fit: Fit | None) -> Iterator[str]:
    if len(scene.features) > (1 if scene.kind == "regression" else 2):
        where = "points are projected onto it" if is_principal(scene) else "the others are held fixed"
        yield f"A slice through {len(scene.features)} features; {where}"
    if fit is None:
        return
    focus = fit.focus(scene)
    if focus is not None and len(fit.model.machines) > 1:
        yield f"One of {len(fit.model.machines)} machines: {machine_name(scene, fit.model.machines[focus])}"
    if (
        (stride := verdict_stride(len(scene.data))) > 1
        and fit.solved
        and scene.layers & {"support", "errors"}
    ):
        yield f"Rings and crosses mark one point in {stride}"
    if fit.model.status in _STATUS_STAMPS:
        yield _STATUS_STAMPS[fit.model.status]
