"""Writing a file whole or not at all."""

import contextlib
import errno
import os
import secrets
import shutil
from pathlib import Path

from svmgui.formats.errors import FormatError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the file or its folder is read-only, or another program has the file open",
    errno.ENOENT: "its folder does not exist",
}


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Whatever goes wrong, a file that was already there stays as it was."""
    target = Path(os.path.realpath(path))
    failure = f"Could not save “{Path(path).name}”"
    try:
        if target.exists() and not target.is_file():
            raise FormatError(f"{failure}: it is a {'folder' if target.is_dir() else 'device or pipe'}.")
        # Replacing needs only the folder's permission, so the file's own has to be asked for.
        if target.exists() and not os.access(target, os.W_OK):
            raise FormatError(f"{failure}: the file is read-only.")
        _replace(target, content)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise FormatError(f"{failure}: {cause}.") from error


def _replace(target: Path, content: bytes) -> None:
    # Not tempfile, whose private permissions would become the new file's.
    draft = target.with_name(f".svmgui-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as stream:
            # There may be no old file, and memory sticks have no permissions.
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
