"""The fit's numbers."""

from collections.abc import Iterator

from svmgui.analysis.readouts import readouts
from svmgui.scene.controls import Control, Note, Row, Section
from svmgui.session.pipeline import Activity
from svmgui.session.session import Session


def result_controls(session: Session) -> Iterator[Control]:
    snapshot = session.snapshot
    fit, scene = snapshot.current_fit, snapshot.visible_scene
    if scene.model_hidden:
        content: Control = Note("hidden", "Hidden until the model is revealed.")
    elif fit and (lines := list(readouts(scene, fit))):
        content = Row("readouts", "", lines, columns=1)
    elif session.pipeline.activity in (Activity.SOLVING, Activity.COMPILING):
        content = Note("waiting", "Solving…")
    else:
        content = Note("none", "There is no finished model.")
    yield Section("results", "Result", [content])
