"""When the environment is installed into, emptied or left alone. pip itself runs in test_bootstrap.py."""

import venv

import environment
import pytest
import system_packages
from environment import Environment
from steps import SetupError


class Recording(Environment):
    def __init__(self, folder):
        super().__init__(folder)
        self.installs = []
        self.interrupt = False

    def install(self, *arguments):
        if self.interrupt:
            raise KeyboardInterrupt
        self.installs.append(arguments[-1])


@pytest.fixture
def private(tmp_path, monkeypatch):
    (tmp_path / "checkout").mkdir()
    (tmp_path / "checkout/pyproject.toml").write_text("first")
    monkeypatch.setattr(environment, "CHECKOUT", tmp_path / "checkout")
    return Recording(tmp_path / "venv")


def test_extras_are_installed_when_first_needed_and_then_kept(private):
    for extra in (None, None, "test", None, "test", "benchmark", "test"):
        private.prepare(extra)
    assert private.installs == [".", ".[test]", ".[benchmark,test]"]


def test_a_changed_pyproject_or_a_moved_checkout_installs_again(private, tmp_path, monkeypatch):
    private.prepare()
    (tmp_path / "checkout/pyproject.toml").write_text("second")
    private.prepare()
    monkeypatch.setattr(environment, "CHECKOUT", (tmp_path / "checkout").rename(tmp_path / "moved"))
    private.prepare()
    private.prepare()
    assert len(private.installs) == 3


@pytest.mark.parametrize("users_own", [False, True])
def test_an_interrupted_install_is_redone_and_only_our_own_folder_is_emptied(private, users_own):
    if users_own:
        venv.create(private.folder)
    private.interrupt = True
    with pytest.raises(KeyboardInterrupt):
        private.prepare("test")
    (private.folder / "left").touch()
    private.interrupt = False
    private.prepare("test")
    assert private.installs == [".[test]"]
    assert (private.folder / "left").exists() == users_own


def test_a_folder_of_other_things_is_refused_untouched(private):
    private.folder.mkdir()
    (private.folder / "thesis.tex").touch()
    with pytest.raises(SetupError, match="not a working virtual environment"):
        private.prepare()
    assert [file.name for file in private.folder.iterdir()] == ["thesis.tex"]


def test_system_packages_that_cannot_be_had_are_tried_once(private, monkeypatch):
    tried = []

    def refuse(packages):
        tried.extend(packages)
        return not packages

    monkeypatch.setattr(system_packages, "install", refuse)
    for wanted in (["a"], ["a"], ["a", "b"], ["a", "b"]):
        private.prepare(system=wanted)
    assert tried == ["a", "b"]
    assert private.installs == ["."]
