"""Gives each finding its place among all of a document's, without making those that nobody asks for."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from nimfasele import Finding
from nimfasele_ls.analysis import Analysis

# A finding that reaches a line is sought this far above it.
MOST_LINES_SPANNED = 4


class Numbering:
    """Its findings have no suggestions."""

    def __init__(self, analysis: Analysis, rules_by_line: list[tuple[str, ...]]) -> None:
        self._analysis = analysis
        self._before = list(accumulate(map(len, rules_by_line), initial=0))
        self._known: dict[int, list[Finding]] = {}
        self.total = self._before[-1]

    def at(self, index: int) -> Finding:
        line = bisect_right(self._before, index) - 1
        return self._on(line)[index - self._before[line]]

    def touching(self, start: int, end: int) -> Iterator[tuple[int, Finding]]:
        text = self._analysis.text
        for line in range(max(0, text.line_at(start) - MOST_LINES_SPANNED), text.line_at(end) + 1):
            for index, finding in enumerate(self._on(line), self._before[line]):
                if finding.end >= start and finding.start <= end:
                    yield index, finding

    def first_from(self, offset: int) -> int:
        """The first that ends at or after the offset. It is `total` if there is none."""
        line = self._analysis.text.line_at(offset)
        line_end = max(offset, self._analysis.text.start_of(line + 1) - 1)
        return next((index for index, _ in self.touching(offset, line_end)), self._before[line + 1])

    def _on(self, line: int) -> list[Finding]:
        if self._before[line] < self._before[line + 1] and line not in self._known:
            (self._known[line],) = self._analysis.findings_by_line(range(line, line + 1))
        return self._known.get(line, [])
