"""The four geometric views draw something, or say why not, on awkward data."""

from dataclasses import replace

import numpy as np
import pytest

from svmgui.explain.catalogue import views
from svmgui.explain.snapshot import Photographer
from svmgui.figure.page import Page
from svmgui.formats.opening import open_source
from svmgui.scene.edits import configure, set_scaling
from svmgui.scene.examples import blank
from svmgui.scene.points import drawn_data
from tests.driver import CASES

VIEWS = [("your-line", {"revealed": True}), ("hulls", {}), ("prediction", {"listed": True})]
VIEWS += [("feature-space", {"map": name, "rise": 1.0}) for name in ("kernel", "paraboloid")]
VIEWS += [("feature-space", {"map": "monomials", "terms": ["x", "y", "xy", "y³"], "rise": 1.0})]
SETTINGS = [{}, {"hard_margin": True}, {"task": "nu-svc", "nu": 0.9}]


def awkward_scenes():
    yield blank()
    yield replace(blank(), data=drawn_data(np.array([(0, 0), (1, 0)]), np.array([0, 1])))
    for path in sorted(CASES.glob("*.csv")):
        yield set_scaling(open_source(path).scene, "none")


@pytest.mark.parametrize(("name", "options"), VIEWS)
def test_awkward_data_gets_a_picture_or_a_reason(name, options):
    view, page = views()[name], Page(400, 300, live=True, draft=True)
    for scene in awkward_scenes():
        for settings in SETTINGS:
            shown = replace(configure(scene, kernel="linear", **settings), explain=name)
            shown = replace(shown, picked=(0, 1)[: len(scene.data)])
            snapshot = Photographer().take(view.set(shown, **options))
            if snapshot.obstacle is None:
                assert snapshot.canvas(page).plots and snapshot.explanation(page).plots
                assert view.caption(snapshot.subject) and view.controls(snapshot.subject)
