"""The standard streams, any of which may be closed or full."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO


def prepare() -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):
        # Once redirected, Windows would write in a code page that may lack Persian.
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def read_input(most: int = -1) -> bytes:
    return _opened(sys.stdin).buffer.read(most)


def read_line() -> str:
    """Empty at the end of the input."""
    return _opened(sys.stdin).buffer.readline().decode(errors="replace")


def write_output(content: bytes) -> None:
    """Writes all of it or raises OSError."""
    if content:
        # sys.stdout.buffer is raw when Python is unbuffered, and may then write only a part without a word.
        with open(_opened(sys.stdout).fileno(), "wb", closefd=False) as output:
            output.write(content)


def tell(message: str) -> None:
    """Prints to standard error. If nobody listens, the work and the exit status are the same."""
    try:
        print(message, file=_opened(sys.stderr), flush=True)
    except OSError:
        with suppress(OSError):  # or Python would try again on its way out, and exit with 120
            os.dup2(os.open(os.devnull, os.O_WRONLY), _opened(sys.stderr).fileno())


def _opened(stream: TextIO | None) -> TextIO:
    if stream is None:
        raise OSError(errno.EBADF, "the stream is closed")
    return stream
