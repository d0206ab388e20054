"""The three still formats, as programs other than Qt draw them."""

import io
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter

from svmgui.explain.catalogue import views
from svmgui.explain.snapshot import Photographer
from svmgui.export.choices import PRESETS, Choices, Size
from svmgui.export.files import pdf_bytes, png_bytes, svg_bytes
from svmgui.export.pictures import figure_of
from svmgui.figure.style import Style
from svmgui.scene.examples import example

pytestmark = pytest.mark.usefixtures("qapp")
needs_renderers = pytest.mark.skipif(
    not (shutil.which("rsvg-convert") and shutil.which("pdftoppm")), reason="needs librsvg and poppler"
)
SIZE = Size(1280, 720)
SVG = "{http://www.w3.org/2000/svg}"


def figure(scene, size=SIZE, **choices):
    return figure_of(Photographer().take(scene), Choices(size=size, **choices))


def piped(content, *command):
    result = subprocess.run(command, input=content, capture_output=True, check=True, timeout=60)
    assert not result.stderr
    return result.stdout


def opened(png):
    return Image.open(io.BytesIO(png))


def assert_alike(drawn):
    """Blurring forgives antialiasing, but not one missing marker or letter."""
    images = [
        png_bytes(drawn),
        piped(svg_bytes(drawn), "rsvg-convert"),
        piped(pdf_bytes([drawn]), "pdftoppm", "-r", "144", "-png"),
    ]
    ours, *others = (
        np.asarray(opened(image).convert("RGB").filter(ImageFilter.GaussianBlur(4)), float)
        for image in images
    )
    for other in others:
        assert np.abs(other - ours).mean() < 2
        assert np.abs(other - ours).max() < 40


@needs_renderers
@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("moons", Style()),
        ("five-classes", Style(greyscale=True)),
        ("three-classes", Style(dark=True)),
        ("anomalies", Style()),
        ("wave", Style()),
    ],
)
def test_the_formats_look_alike(name, style):
    assert_alike(figure(example(name), style=style, title="A title", caption=True))


@needs_renderers
@pytest.mark.parametrize("view", views())
def test_every_view_looks_alike_beside_the_canvas(view):
    assert_alike(figure(replace(example("separable", size=24), explain=view)))


def test_svg_is_vectors_and_keeps_hostile_text_as_text():
    scene = example("moons")
    names = ('<b>&"font-family="x"', "猫\x00\x1b\ufffe")
    svg = svg_bytes(figure(replace(scene, data=replace(scene.data, classes=names)), title="a<i>\x01\udc80"))
    root = ElementTree.fromstring(svg)
    texts = "".join(element.text for element in root.iter(f"{SVG}text"))
    assert all(text in texts for text in (names[0], "猫", "a<i>"))
    assert len(list(root.iter(f"{SVG}image"))) == 1
    assert len([*root.iter(f"{SVG}circle"), *root.iter(f"{SVG}ellipse")]) >= 50
    assert all(e.get("font-family").endswith("', sans-serif") for e in root.iter(f"{SVG}text"))


@needs_renderers
def test_pdf_has_a_page_for_each_figure_with_real_text():
    sizes = {"First": PRESETS["16:9 slide"], "Second": PRESETS["4:3 slide"]}
    pdf = pdf_bytes(figure(example("wave"), size, title=title) for title, size in sizes.items())
    pages = piped(pdf, "pdftotext", "-", "-").decode().split("\f")
    assert [page.split()[0] for page in pages[:-1]] == list(sizes)
    facts = piped(pdf, "pdfinfo", "-l", "2", "-").decode()
    assert "960 x 540 pts" in facts
    assert "720 x 540 pts" in facts


@needs_renderers
def test_a_transparent_background_is_clear():
    drawn = figure(example("moons"), style=Style(transparent=True))
    pdf = piped(pdf_bytes([drawn]), "pdftocairo", "-png", "-transp", "-singlefile", "-", "-")
    for image in (png_bytes(drawn), piped(svg_bytes(drawn), "rsvg-convert"), pdf):
        alpha = np.asarray(opened(image))[..., 3]
        assert (alpha[0, 0], alpha.max()) == (0, 255)
        assert np.median(alpha) < 128


@pytest.mark.parametrize("view", ["", *views()])
def test_greyscale_has_no_colour(view):
    scene = replace(example("separable", size=24) if view else example("five-classes"), explain=view)
    image = opened(png_bytes(figure(scene, Size(640, 360), style=Style(greyscale=True))))
    assert np.ptp(np.asarray(image), axis=2).max() <= 1


def test_a_larger_picture_is_the_same_picture_more_finely_drawn():
    small, large = (figure(example("moons"), Size(960 * k, 540 * k)) for k in (1, 3))
    assert large.plots[0].marks[0].pixels.shape[1] > 2.5 * small.plots[0].marks[0].pixels.shape[1]
    reduced = np.asarray(opened(png_bytes(large)).reduce(3), float)
    assert np.abs(reduced - np.asarray(opened(png_bytes(small)))).mean() < 1.5


@pytest.mark.parametrize("size", [(16, 16), (1001, 333), (16, 4000), (5000, 17)])
def test_any_size_is_exact(size):
    drawn = figure(replace(example("moons"), explain="gram"), Size(*size), title="Title", caption=True)
    assert opened(png_bytes(drawn)).size == size
    root = ElementTree.fromstring(svg_bytes(drawn))
    assert (int(root.get("width")), int(root.get("height"))) == size
    assert pdf_bytes([drawn]).startswith(b"%PDF")
