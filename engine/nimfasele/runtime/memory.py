"""For the command and the server: has glibc keep freed memory during work, and give it back afterwards.

Left alone it does the opposite: it maps each large text or array afresh, and keeps some 30 MB for good.
"""

import ctypes
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_KEPT_BYTES = 32 * 2**20
_glibc = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None


def keep_one_heap() -> None:
    """Before any thread starts, or each would get a heap of its own."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)
        _glibc.mallopt(_M_MMAP_THRESHOLD, _KEPT_BYTES)
        _glibc.mallopt(_M_TRIM_THRESHOLD, _KEPT_BYTES)


def give_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
