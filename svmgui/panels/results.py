"""The fit's numbers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from svmgui.analysis.readouts import readouts
from svmgui.scene.controls import Button, Control, Note, Row, Section
from svmgui.session.pipeline import Activity
from svmgui.session.session import Session

_NEXT_STEPS = Row(
    "next-steps",
    "",
    [
        Button(f"open-{view}", label, partial(replace, explain=view), help=purpose, undoable=False)
        for view, label, purpose in (
            ("scores", "More scores", "See where the model goes wrong, and how it does on unseen points."),
            ("search", "Tune", "Search for the best settings by cross-validation."),
        )
    ],
)


def result_controls(session: Session) -> Iterator[Control]:
    snapshot = session.snapshot
    fit, scene = snapshot.current_fit, snapshot.visible_scene
    if session.only_controls is not None and snapshot.fit and (scene.model_hidden or not fit):
        # A lesson's few readouts keep their places while they wait.
        waiting = [replace(line, text="?", help="") for line in readouts(snapshot.fit.scene, snapshot.fit)]
        content: Control = Row("readouts", "", waiting, columns=1)
    elif scene.model_hidden:
        content = Note("hidden", "The model is hidden for now.")
    elif fit and (lines := list(readouts(scene, fit))):
        content = Row("readouts", "", lines, columns=1)
    elif session.pipeline.activity in (Activity.SOLVING, Activity.COMPILING):
        content = Note("waiting", "Solving…")
    else:
        content = Note("none", "There is no finished model.")
    onward = session.only_controls is None and not scene.model_hidden and scene.kind != "novelty"
    yield Section("results", "Result", [content, _NEXT_STEPS] if onward and fit and fit.solved else [content])
