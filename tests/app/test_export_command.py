import os
import subprocess
import sys

import pytest
from PIL import Image

from svmgui.app.main import main
from tests.driver import CASES

pytestmark = pytest.mark.usefixtures("qapp")


def export(path, *options):
    return main(["export", "--example", "moons", "-o", str(path), *options])


def test_it_needs_no_display_and_says_nothing(tmp_path):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    command = [sys.executable, "-m", "svmgui", "export", "--example", "iris", "-o", tmp_path / "a.PNG"]
    result = subprocess.run(command, env=environment | {"QT_QPA_PLATFORM": "xcb"}, capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
    with Image.open(tmp_path / "a.PNG") as image:
        assert image.size == (1920, 1080)


@pytest.mark.parametrize(("name", "start"), [("a.Svg", b"<?xml"), ("a.pdf", b"%PDF"), ("a.GIF", b"GIF89a")])
def test_the_suffix_chooses_the_format(tmp_path, name, start):
    assert export(tmp_path / name, "--size", "160x120") == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_options_reach_the_picture(tmp_path):
    path = tmp_path / "a.svg"
    export(path, "--title", "Moons", "--caption", "--no-legend", "--explain", "gram", "--picture", "canvas")
    svg = path.read_text("utf-8")
    assert [">Moons</text>" in svg, "C = 3" in svg, "boundary" in svg] == [True, True, False]
    assert svg.count("<image") == 1
    export(tmp_path / "a.png", "--dark", "--size", "paper")
    image = Image.open(tmp_path / "a.png")
    assert image.width / image.info["dpi"][0] == pytest.approx(3.4, abs=0.01)
    assert max(image.getpixel((0, 0))) < 50


@pytest.mark.parametrize(
    "words",
    [
        "a.jpg",
        "a.png --size big",
        "a.png --size 0x10",
        "a.png --size 16000x16000",
        "a.gif --size 5000x5000",
        "a.png --sweep C",
        "a.gif --sweep nu",
        "a.gif --transparent",
        "a.png --picture explain",
        "missing/a.png",
    ],
)
def test_bad_input_is_one_line_and_no_file(tmp_path, capsys, words):
    name, *options = words.split()
    assert export(tmp_path / name, *options) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not list(tmp_path.iterdir())


def test_a_failed_fit_is_drawn_with_a_warning(tmp_path, capsys):
    path = tmp_path / "a.svg"
    assert export(path, "--kernel", "linear", "--hard-margin") == 0
    assert "warning: The classes are not separable" in capsys.readouterr().err
    assert "Not separable" in path.read_text("utf-8")


@pytest.mark.parametrize("case", sorted(CASES.glob("*.csv")), ids=lambda path: path.stem)
def test_degenerate_data_exports(tmp_path, case):
    assert main(["export", str(case), "-o", str(tmp_path / "a.svg"), "--size", "320x200"]) == 0
    assert b"nan" not in (tmp_path / "a.svg").read_bytes().split(b"base64")[0]
