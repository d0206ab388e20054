"""The views that score and retrain the model, on data that is out to break them."""

from dataclasses import replace

import numpy as np
import pytest

from svmgui.explain.snapshot import Photographer
from svmgui.figure.page import Page
from svmgui.figure.style import Style
from svmgui.formats.opening import open_source
from svmgui.paint.figure import render
from svmgui.scene import points
from svmgui.scene.edits import configure, set_split
from svmgui.scene.examples import blank, example
from tests.driver import CASES, pixels

SCENES = {path.stem: open_source(path).scene for path in sorted(CASES.glob("*.csv"))} | {
    "twelve_string_classes": configure(
        open_source(CASES / "twelve_string_classes.csv").scene, kernel="linear"
    ),
    "blank": blank(),
    "two points": points.delete(example("moons"), np.arange(2, 100)),
    "not separable": configure(example("overlapping", 30), hard_margin=True, kernel="poly", degree=1),
    "indefinite": configure(example("moons", 30), kernel="sigmoid"),
    "undefined on test rows": configure(set_split(example("moons", 30), 0.5, 0), kernel="chi2"),
    "novelty": example("anomalies", 30),
    "ν-SVR": configure(example("trend", 20), task="nu-svr"),
}


@pytest.mark.parametrize("case", SCENES)
def test_each_view_draws_something_or_says_why_not(case, qapp):
    photographer = Photographer()
    for name in ("scores", "search", "gallery", "path", "resamples"):
        scene = replace(SCENES[case], explain=name, picked=(0,) * bool(len(SCENES[case].data)))
        snapshot = photographer.take(scene)
        if snapshot.obstacle:
            assert snapshot.obstacle.text.endswith(".")
            continue
        view, subject, page = snapshot.view, snapshot.subject, Page(300, 240, Style(greyscale=True))
        assert view.caption(subject).endswith(".") and view.formula(subject)
        assert all(control.key for control in view.controls(subject))
        for drawing in (snapshot.explanation, snapshot.canvas):
            assert np.ptp(pixels(render(drawing(page))))
