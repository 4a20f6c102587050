"""Converts between code-point offsets and the columns of LSP's three position encodings."""

import numpy as np
from numpy.typing import NDArray

from nimfasele.characters import code_points

# A character takes one more unit for each of these that it reaches.
_WIDER_FROM = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}


def columns(text: str, encoding: str) -> NDArray[np.intp]:
    """The units before each offset of the text, its end included."""
    points = code_points(text)
    widths = np.ones(len(points) + 1, np.intp)
    widths[0] = 0
    for limit in _WIDER_FROM[encoding]:
        widths[1:] += points >= limit
    return widths.cumsum()


def offset_of(line: str, column: int, encoding: str) -> int:
    """A column past the end means the end, and one inside a character means its start."""
    return int(columns(line.rstrip("\r\n"), encoding).searchsorted(column, "right")) - 1
