"""Reads a file without waiting on it or swallowing it whole."""

import os
import stat
from pathlib import Path

from nimfasele.errors import InputError
from nimfasele.formats import MOST_CHARACTERS

MOST_BYTES = 4 * MOST_CHARACTERS
_NONBLOCK = getattr(os, "O_NONBLOCK", 0)


def read_file(path: Path, most: int, to_rewrite: bool) -> bytes | None:
    """None if it holds more than `most` bytes. A pipe, such as a shell's `<(…)`, can be read but not rewritten."""
    # Plain opening would wait for ever on a pipe that nobody writes to.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NONBLOCK)) as file:
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            return file.read() if status.st_size <= most else None
        if stat.S_ISFIFO(status.st_mode) and not to_rewrite:
            if _NONBLOCK:
                os.set_blocking(file.fileno(), True)
            if content := file.read(most + 1):
                return content if len(content) <= most else None
    raise InputError(
        "not an ordinary file; give its text on standard input, with -",
        "پروندهٔ معمولی نیست؛ متن آن را با - از ورودی استاندارد بدهید",
    )
