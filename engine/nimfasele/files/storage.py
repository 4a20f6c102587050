"""Writes users' files so that a crash or a full disk leaves the old content whole."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from nimfasele.errors import InputError

_ACL = "system.posix_acl_access"


def write_atomically(path: Path, content: bytes, replacing: bytes | None = None) -> None:
    """Writes through a symbolic link. Given `replacing`, it refuses a file that no longer holds just that."""
    import tempfile  # slow to import, and `check` does without

    target = path.resolve()
    if replacing is None and not target.exists():
        target.touch()
    # Renaming would get around a read-only file's protection.
    if not target.stat().st_mode & 0o222 or not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    # Renaming would part it from its other names, and writing in place would not survive a crash.
    if target.stat().st_nlink > 1:
        raise InputError(
            "has other hard links, which would keep the old text; work on a copy, or make them symbolic links",
            "پیوند سخت (hard link) دیگری دارد که با متن قدیمی می‌ماند؛ روی رونوشتی کار کنید یا پیوندها را نمادین کنید",
        )
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".nimfasele-")
    unfinished = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        _copy_attributes(target, unfinished)
        if replacing is not None and target.read_bytes() != replacing:
            raise InputError(
                "changed while it was being fixed; run again", "پرونده هنگام اصلاح تغییر کرد؛ دوباره اجرا کنید"
            )
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def _copy_attributes(old: Path, new: Path) -> None:
    """Owner, group and permissions and, on Linux, the access list and extended attributes."""
    import shutil

    if hasattr(os, "chown"):
        status = old.stat()
        # Only root may give a file away, but any member may give it to a group.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    if hasattr(os, "removexattr"):
        with suppress(OSError):
            os.removexattr(new, _ACL)  # a new file takes its folder's default list
    shutil.copystat(old, new)
    os.utime(new)
