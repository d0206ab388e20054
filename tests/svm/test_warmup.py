"""The cache of compiled code."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from svmgui.svm import warmup

uncached_folder = warmup.cache_folder.__wrapped__


def test_compiling_fills_the_cache():
    warmup.compile_all()
    assert warmup.is_compiled()


def test_the_cache_is_named_by_the_sources_content_alone(tmp_path, monkeypatch):
    original = warmup._fingerprint()
    copy = Path(shutil.copytree(Path(warmup.__file__).parent, tmp_path / "elsewhere"))
    monkeypatch.setattr(warmup, "__file__", str(copy / "warmup.py"))
    assert warmup._fingerprint() == original
    (copy / "compiled" / "vector_math.py").write_text("# changed")
    assert warmup._fingerprint() != original


@pytest.fixture
def no_home(tmp_path, monkeypatch):
    (tmp_path / "home").touch()
    monkeypatch.setattr(warmup, "user_cache_path", lambda *_, **__: tmp_path / "home" / "cache")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_without_a_writable_home_the_cache_is_temporary(no_home, tmp_path):
    folder = uncached_folder()
    assert folder.is_dir() and folder.parent.parent == tmp_path


@pytest.mark.skipif(sys.platform == "win32", reason="The temporary folder is the user's own there.")
def test_a_temporary_folder_that_others_can_write_to_is_not_used(no_home):
    uncached_folder().parent.chmod(0o777)
    assert uncached_folder() is None


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets the environment move the cache.")
def test_a_damaged_cache_is_replaced(tmp_path):
    warmup.compile_all()
    copy = Path(shutil.copytree(warmup.cache_folder(), tmp_path / "svmgui" / warmup.cache_folder().name))
    (damaged,) = copy.glob("smo.steepest*.nbi")
    damaged.write_bytes(damaged.read_bytes()[:40])
    code = "from svmgui.svm import SVC; print(SVC().fit([[0], [1]], [4, 7]).predict([[2]]))"
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=environment).strip() == "[7]"
    assert damaged.stat().st_size > 40
