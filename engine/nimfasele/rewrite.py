"""A text with some gaps changed, and the way back to offsets in the original."""

from bisect import bisect_right
from collections.abc import Sequence

from nimfasele.findings import apply_edits


class Rewrite:
    def __init__(self, original: str, edits: Sequence[tuple[int, int, str]]) -> None:
        self.text = apply_edits(original, edits)
        self._ends, self._shifts = [0], [0]
        for start, end, new in edits:
            self._ends.append(start - self._shifts[-1] + len(new))
            self._shifts.append(end - self._ends[-1])

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a run of characters that begins and ends outside the changed gaps stood."""
        return self._original(start), self._original(end - 1) + 1

    def original_gap(self, start: int, end: int) -> tuple[int, int]:
        """Where a whole gap, changed or not, stood."""
        return self._original(start - 1) + 1 if start else 0, self._original(end)

    def _original(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._ends, offset) - 1]
