"""Where compiled code is kept, and how to fill that cache. Importing this does not import Numba."""

import hashlib
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path


def _fingerprint() -> str:
    """A hash of everything that the machine code depends on, apart from the processor."""
    here = Path(__file__).parent
    sources = [here / "compiling.py", here / "kernels.py", *sorted((here / "compiled").glob("*.py"))]
    digest = hashlib.sha256(f"{sys.version} {platform.machine()}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    # Reading Numba's version file is far quicker than importing it or searching package metadata.
    numba = find_spec("numba")
    if numba and numba.origin:
        with suppress(OSError):
            digest.update(Path(numba.origin).with_name("_version.py").read_bytes())
    return digest.hexdigest()[:20]


def _private_temporary_folder() -> Path:
    """Cached code gets run, so a folder that another user could have filled will not do."""
    if sys.platform == "win32":
        return Path(tempfile.gettempdir(), "svmgui")
    folder = Path(tempfile.gettempdir(), f"svmgui-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    details = folder.lstat()
    if details.st_uid != os.getuid() or details.st_mode & 0o077:
        raise PermissionError(folder)
    return folder


@cache
def cache_folder() -> Path | None:
    """A writable folder for this version's machine code, or None if there is none to be had."""
    name = f"solver-{_fingerprint()}"
    for root in (lambda: user_cache_path("svmgui", appauthor=False), _private_temporary_folder):
        with suppress(OSError):
            folder = root() / name
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return None


# In this order, each half finds on disk what it needs from the other by the time it gets there.
_HALVES = (
    ("newton", "optimality", "working_set", "carry", "monomials", "walk"),
    ("kernel_rows", "smo", "lattice", "subproblem", "rounds"),
)


def _compile(modules: tuple[str, ...]) -> None:
    for module in modules:
        import_module(f"svmgui.svm.compiled.{module}")


PARTS: tuple[Callable[[], None], ...] = tuple(partial(_compile, half) for half in _HALVES)
"""Halves of `compile_all` that two processes can run side by side."""


def compile_all() -> None:
    """Compile the whole engine into the disk cache, or load it from there."""
    for part in PARTS:
        part()


def is_compiled() -> bool:
    """Whether the first fit will find all its machine code on disk."""
    folder = cache_folder()
    if folder is None:
        return False
    cached = {index.name.partition(".")[0] for index in folder.glob("*.nbc")}
    return all(cached.issuperset(half) for half in _HALVES)
