"""Writes users' files so that a crash or a full disk leaves the old content whole."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Keeps the file's permissions and owner, and writes through a symbolic link."""
    import tempfile  # slow to import, and `check` does without

    target = path.resolve()
    if not target.exists():
        target.touch()
    before = target.stat()
    # Renaming would get around a read-only file's protection.
    if not before.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".nimfasele-")
    unfinished = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        if hasattr(os, "chown"):
            with suppress(PermissionError):  # only root may give a file away
                os.chown(unfinished, before.st_uid, before.st_gid)
        unfinished.chmod(stat.S_IMODE(before.st_mode))
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
