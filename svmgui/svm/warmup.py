"""Where compiled code is kept, and how to fill that cache. Importing this does not import Numba."""

import hashlib
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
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


def _part(*modules: str) -> tuple[str, ...]:
    return tuple(f"svmgui.svm.compiled.{module}" for module in modules)


_KERNEL_MODULES = _part("kernel_rows", "lattice", "working_set")
_SOLVER_MODULES = _part("smo", "newton", "subproblem")


def _compile_kernels() -> None:
    for module in _KERNEL_MODULES:
        import_module(module)


def _compile_solver() -> None:
    for module in _SOLVER_MODULES:
        import_module(module)


PARTS: tuple[Callable[[], None], ...] = (_compile_kernels, _compile_solver)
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
    return all(module.rpartition(".")[2] in cached for module in _KERNEL_MODULES + _SOLVER_MODULES)
