"""Keeps something about the findings of each line, so that a keystroke redoes only the lines that it changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

Row = TypeVar("Row")


class ByLine(Generic[Row]):
    def __init__(self, lines: int, empty: Row) -> None:
        self.rows, self._empty = [empty] * lines, empty
        self._is_stale = bytearray(b"\1" * lines)

    def forget(self, lines: slice, new_lines: int) -> None:
        self.rows[lines], self._is_stale[lines] = [self._empty] * new_lines, b"\1" * new_lines

    def fill(self, compute: Callable[[range], list[Row]]) -> bool:
        """Has the first stale lines computed, or some of them. Returns False if there were none."""
        if (first := self._is_stale.find(1)) < 0:
            return False
        after = self._is_stale.find(0, first)
        rows = compute(range(first, len(self.rows) if after < 0 else after))
        self.rows[first : first + len(rows)], self._is_stale[first : first + len(rows)] = rows, bytes(len(rows))
        return True
