import copy
import json
from dataclasses import MISSING, fields, replace
from pathlib import Path

import numpy as np
import pytest

from svmgui.app.main import main
from svmgui.app.sources import open_checked
from svmgui.explain.snapshot import Photographer
from svmgui.figure.page import Page
from svmgui.formats.errors import FormatError
from svmgui.formats.opening import EXAMPLE_TITLES, open_example, open_source
from svmgui.formats.reading import ReadOptions
from svmgui.formats.scene_file import read_scene, scene_bytes
from svmgui.scene import edits, points
from svmgui.scene.examples import blank, example
from svmgui.scene.scene import Scene, Slice
from svmgui.svm.kernels import KERNELS
from svmgui.svm.tasks import TASKS

TESTS = Path(__file__).parents[1]
FIXTURE = TESTS / "fixtures" / "version-1.svmgui"


def reopened(scene, folder):
    path = folder / "scene.svmgui"
    path.write_bytes(scene_bytes(scene))
    return open_source(path).scene


def assert_same(first, second):
    for field in fields(Scene):
        if field.name not in ("data", "ghosts"):
            assert getattr(first, field.name) == getattr(second, field.name), field.name
    for ours, theirs in zip(first.data.columns, second.data.columns, strict=True):
        np.testing.assert_array_equal(ours.values, theirs.values)
    assert scene_bytes(first) == scene_bytes(second)


def holds(written, original):
    if isinstance(original, dict):
        return all(holds(written[key], value) for key, value in original.items())
    return written == original


def test_the_version_1_fixture_opens_whole():
    scene, original = read_scene(FIXTURE), json.loads(FIXTURE.read_bytes())
    assert holds(json.loads(scene_bytes(scene))["scene"], original["scene"])
    for name in original["scene"]:
        field = Scene.__dataclass_fields__[name]
        default = field.default if field.default_factory is MISSING else field.default_factory()
        assert getattr(scene, name) != default, f"the fixture does not exercise {name}"
    assert scene.data.columns[0].values[-1] == 0.1 + 0.2
    assert np.isnan(scene.data.columns[1].values[9])
    assert scene.data.held_out.dtype == bool
    assert Photographer().take(scene).fit.solved


@pytest.mark.parametrize("name", EXAMPLE_TITLES)
def test_examples_come_back_exactly(name, tmp_path):
    scene = open_example(name).scene
    assert_same(scene, reopened(scene, tmp_path))


def test_whatever_edits_can_make_can_be_opened_again(tmp_path):
    rng = np.random.default_rng(0)
    moves = [
        lambda s: edits.configure(s, task=str(rng.choice(list(TASKS)))),
        lambda s: edits.configure(s, kernel=str(rng.choice(list(KERNELS)))),
        lambda s: edits.set_scaling(s, str(rng.choice(list(edits.SCALING_TITLES)))),
        lambda s: edits.set_split(s, 0.3, 5),
        lambda s: edits.set_slice(s, Slice(principal=bool(rng.integers(2)))),
        lambda s: edits.plot_columns(s, s.y, s.x),
        lambda s: points.add(s, rng.normal(size=(2, 2)), int(rng.integers(4))),
        lambda s: points.delete(s, np.arange(len(s.data))[:: int(rng.integers(1, 4))]),
    ]
    starts = [open_source(path).scene for path in sorted((TESTS / "cases").glob("*.csv"))]
    for scene in (blank(), open_example("penguins").scene, *starts):
        for _ in range(15):
            assert_same(scene, reopened(scene, tmp_path))
            scene = moves[rng.integers(len(moves))](scene)


def test_a_long_table_and_an_undecodable_name(tmp_path):
    scene = example("moons", size=45_001)
    assert_same(scene, reopened(scene, tmp_path))
    named = replace(scene, data=replace(scene.data, source="caf\udce9.csv"))
    assert reopened(named, tmp_path).data.source == "caf?.csv"


def test_a_scene_is_recognised_under_any_name(tmp_path):
    (tmp_path / "scene.txt").write_bytes(FIXTURE.read_bytes())
    assert open_source(tmp_path / "scene.txt").scene.seed == 7


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (FIXTURE.read_bytes()[:900], "cut short"),
        (b"\xff\xfe\x00", "not JSON"),
        (b"[" * 100_000, "damaged"),
        (b'{"format": "other", "version": 1}', "not an svmgui scene"),
        (b'{"format": "svmgui scene", "version": 2, "scene": 5}', "newer"),
        (FIXTURE.read_bytes().replace(b'"version": 1', b'"version": 2'), "newer"),
        (FIXTURE.read_bytes().replace(b'"explain": "gram"', b'"explain": "tarot"'), "no Explain view"),
    ],
    ids=range(8),
)
def test_bad_files_get_one_sentence(content, words, tmp_path, capsys):
    (tmp_path / "bad.svmgui").write_bytes(content)
    assert main(["fit", str(tmp_path / "bad.svmgui")]) == 2
    error = capsys.readouterr().err
    assert words in error and error.count("\n") == 1


def places(value, trail=()):
    yield trail
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(1, len(value))):
            yield from places(value[key], (*trail, key))


def test_any_one_wrong_value_is_refused_or_harmless(tmp_path):
    original, path = json.loads(FIXTURE.read_bytes()), tmp_path / "mutant.svmgui"
    original["scene"]["model_hidden"] = False
    refused = 0
    for *trail, last in list(places(original))[1:]:
        for wrong in (None, -1, 0, 10**30, "inf", [], [[1]]):
            mutant = holder = copy.deepcopy(original)
            for key in trail:
                holder = holder[key]
            holder[last] = wrong
            path.write_text(json.dumps(mutant))
            try:
                scene = open_checked(path, ReadOptions()).scene
            except FormatError:
                refused += 1
            else:
                Photographer().take(scene).canvas(Page(200, 150, draft=True))
    assert refused > 400


def test_options_apply_on_top_only_when_given(tmp_path, capsys):
    scene = edits.configure(edits.set_split(open_example("iris").scene, 0.2, 3), C=7.0, gamma=0.3)
    path = tmp_path / "iris.svmgui"
    path.write_bytes(scene_bytes(scene))
    reports = []
    for options in ([], ["-C", "2"]):
        assert main(["fit", str(path), "--json", *options]) == 0
        reports.append(json.loads(capsys.readouterr().out))
    assert [report["parameters"] for report in reports] == [{"C": 7, "gamma": 0.3}, {"C": 2, "gamma": 0.3}]
    assert reports[0]["test_rows"] == reports[1]["test_rows"] == np.flatnonzero(scene.data.held_out).tolist()
    assert main(["fit", str(path), "--label", "2"]) == 2


def test_the_manual_names_every_field_and_its_example_opens(tmp_path):
    manual = (TESTS.parent / "docs" / "scenes.md").read_text(encoding="utf-8")
    assert [field.name for field in fields(Scene) if f"`{field.name}`" not in manual] == []
    (tmp_path / "example.svmgui").write_text(manual.split("```json")[1].split("```")[0])
    assert read_scene(tmp_path / "example.svmgui").settings.C == 10
