"""What a format paints on: a role for each character of the source."""

import re
from enum import IntEnum

import numpy as np

from nimfasele import characters as ch


class Role(IntEnum):
    """`characters` says how each of these is read."""

    PROSE = 0
    BREAK = 1
    OPAQUE = 2
    MARKUP = 3
    CLOSER = 4
    FIXED_SPACE = 5
    FIXED_ZWNJ = 6


STAND_INS = np.array([0, *(ord(getattr(ch, role.name)) for role in Role if role)], np.uint32)


class Canvas:
    """Starts as all prose. Later paint covers earlier paint."""

    def __init__(self, length: int) -> None:
        self.roles = bytearray(length)

    def paint(self, start: int, end: int, role: Role) -> None:
        end = min(end, len(self.roles))
        self.roles[start:end] = bytes([role]) * (end - start)

    def paint_matches(self, pattern: re.Pattern[str], source: str, role: Role) -> None:
        for match in pattern.finditer(source):
            self.paint(*match.span(), role)
