import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from svmgui.analysis.fit import last_result
from svmgui.explain.snapshot import Photographer
from svmgui.export.animation import shots
from svmgui.export.choices import Choices, Size
from svmgui.export.job import exporting
from svmgui.formats.errors import FormatError
from svmgui.paint.figure import render
from svmgui.scene.edits import configure
from svmgui.scene.examples import example
from tests.driver import pixels

pytestmark = pytest.mark.usefixtures("qapp")
GIF = Choices(".gif", Size(480, 270))


def frames_of(content):
    image = Image.open(io.BytesIO(content))
    assert image.info["loop"] == 0
    return np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(image)], np.int16)


def test_each_frame_is_the_model_for_its_value_and_what_stands_still_does_not_flicker():
    scene, choices = example("moons"), replace(GIF, sweep="gamma")
    *steps, content = exporting(Photographer(), scene, choices)
    shares = [step for step in steps if step is not None]
    assert shares == sorted(shares)
    assert shares[-1] == 1
    frames, planned = frames_of(content), shots(Photographer().take(scene), choices)
    assert len(frames) == len({shot.page.title for shot in planned}) == 60
    for index in (0, 20, 59):
        shot = planned[index]
        assert float(shot.page.title.removeprefix("γ = ")) == shot.scene.settings.gamma
        exact = pixels(render(Photographer().take(shot.scene).canvas(shot.page)))[..., :3]
        assert np.abs(frames[index] - exact).mean() < 1.2
    assert (frames[:, 0, 0] == 255).all()
    assert (frames[:, -18:] == frames[0, -18:]).all()


def test_the_axes_stay_put_when_some_frames_have_no_model():
    scene = configure(example("overlapping"), task="nu-svc", kernel="linear")
    choices = replace(GIF, size=Size(300, 300, page_area=400 * 400), sweep="nu")
    planned = shots(Photographer().take(scene), choices)
    assert [Photographer().take(planned[k].scene).fit.solved for k in (0, -1)] == [False, True]
    left_axis = frames_of(last_result(exporting(Photographer(), scene, choices)))[:, 75:, :45]
    assert (left_axis == left_axis[0]).all()


def test_a_whole_number_has_one_frame_for_each_value():
    scene = replace(configure(example("xor"), kernel="poly"), model_hidden=True)
    planned = shots(Photographer().take(scene), replace(GIF, sweep="degree", caption=True))
    assert [shot.scene.settings.degree for shot in planned] == list(range(1, 9))
    assert not any(shot.scene.model_hidden or "degree" in shot.page.caption for shot in planned)


def test_with_no_sweep_the_view_plays_or_else_the_first_parameter():
    scene = example("separable", size=12)
    snapshot = Photographer().take(replace(scene, explain="smo"))
    frames = frames_of(last_result(exporting(Photographer(), snapshot.scene, GIF)))
    assert len(frames) == len(snapshot.view.frames(snapshot.subject)) > 1
    assert shots(snapshot, replace(GIF, title="SMO"))[1].page.title.rstrip() == "SMO: Step 1"
    rising = shots(Photographer().take(replace(scene, explain="feature-space")), GIF)
    assert rising[-1].page.title == "Rising into feature space, 100%"
    assert shots(Photographer().take(scene), GIF)[0].page.title.startswith("C = ")


def test_a_model_with_no_parameter_is_refused():
    scene = configure(example("separable"), hard_margin=True)
    with pytest.raises(FormatError, match="no parameter"):
        last_result(exporting(Photographer(), scene, GIF))
