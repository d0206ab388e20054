"""The solver's views and the loss view on awkward data: a picture or a reason, never an error."""

from dataclasses import replace

import numpy as np
import pytest

from svmgui.analysis import smo_run
from svmgui.explain.catalogue import views
from svmgui.explain.snapshot import Photographer
from svmgui.figure.page import Page
from svmgui.formats.opening import open_source
from svmgui.scene.edits import configure, set_scaling
from svmgui.widgets.formula import typeset
from tests.driver import CASES

SETTINGS = [
    {"kernel": "linear", "C": 1e6},
    {"kernel": "linear", "hard_margin": True},
    {"kernel": "sigmoid"},
]


@pytest.mark.parametrize("path", sorted(CASES.glob("*.csv")), ids=lambda path: path.stem)
def test_awkward_data(path, monkeypatch):
    monkeypatch.setattr(smo_run, "MOST_STEPS", 100)
    loaded, page, photographer = set_scaling(open_source(path).scene, "none"), Page(400, 300), Photographer()
    for settings in SETTINGS:
        for name in ("smo", "duality", "descent", "loss"):
            for step in (0, 1, -1):
                view, scene = (
                    views()[name],
                    replace(configure(loaded, **settings), explain=name, picked=(0, 1)),
                )
                snapshot = photographer.take(view.set(scene, step=step))
                if snapshot.obstacle:
                    continue
                subject = snapshot.subject
                assert (
                    view.caption(subject)
                    and view.controls(subject)
                    and typeset(view.formula(subject), "black")
                )
                for plot in (*snapshot.explanation(page).plots, *snapshot.canvas(page).plots):
                    assert np.isfinite(plot.frame.scale).all()
