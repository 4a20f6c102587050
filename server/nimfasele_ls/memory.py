"""Makes glibc give back what a burst of work has freed. Left alone, it keeps some 30 MB for the life of the server."""

import ctypes
import platform
import sys

_M_ARENA_MAX = -8
_glibc = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Before any thread starts, or each would get a heap of its own."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
