"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl

from svmgui.app.main import main
from svmgui.explain.catalogue import views
from svmgui.panels.manual import Manual

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = [
    command
    for page in PAGES
    for command in re.findall(r"^ *svmgui ((?:fit|export) [^>#\n]*)", page.read_text("utf-8"), re.MULTILINE)
    if "FILE" not in command
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_documented_command_runs(command, tmp_path, monkeypatch, qapp):
    shutil.copy(ROOT / "tests/cases/timestamp_offset.csv", tmp_path / "points.csv")
    shutil.copy(ROOT / "tests/fixtures/version-1.svmgui", tmp_path / "lecture.svmgui")
    monkeypatch.chdir(tmp_path)
    small = ["--size", "160x90"] if ".gif" in command else []
    assert main([*shlex.split(command), *small]) == 0


def test_links_and_pictures_exist():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(links) > 20
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_explain_view_is_documented():
    page = (ROOT / "docs/explain.md").read_text("utf-8")
    assert [name for name, view in views().items() if f"| {view.title} | `{name}` |" not in page] == []


def test_the_window_opens_the_manual_and_follows_its_links(launch):
    browser = launch().press("F1").window.findChild(Manual).browser
    browser.setSource(QUrl("window.md"))
    assert browser.toPlainText().startswith("Using the window")
