"""A text with some changes made, and the way back to offsets in the original."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from nimfasele.text.edits import apply_edits
from nimfasele.text.proposals import Proposal

# A span of the changed text, how much an earlier fix grew there (None for a later one), and the proposal.
_Placed = tuple[int, int, int | None, Proposal]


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


def composed(original: str, fixes: Sequence[Proposal], later: Sequence[Proposal]) -> list[Proposal]:
    """`later` was proposed for the text that `fixes` gave. Returns both as changes to the original, none overlapping.

    Fixes that overlap become one. A hint about the result of a fix is dropped.
    """
    text = apply_edits(original, (fix[:3] for fix in fixes))
    spans: list[_Placed] = [(proposal.start, proposal.end, None, proposal) for proposal in later]
    shift = 0
    for fix in fixes:
        growth = len(fix.text) - (fix.end - fix.start)
        spans.append((fix.start + shift, fix.end + shift + growth, growth, fix))
        shift += growth
    result, shift = [], 0
    for start, end, group in _overlapping(sorted(spans, key=lambda span: span[:2])):
        growth = sum(span[2] or 0 for span in group)
        earlier = [span[3] for span in group if span[2] is not None]
        own = [span[3] for span in group if span[2] is None and (span[3].confident or not earlier)]
        new = apply_edits(text[start:end], ((each.start - start, each.end - start, each.text) for each in own))
        start, end, shift = start - shift, end - shift - growth, shift + growth
        if new != original[start:end]:
            result.append((earlier + own)[0]._replace(start=start, end=end, text=new))
    return result


def _overlapping(spans: list[_Placed]) -> Iterator[tuple[int, int, list[_Placed]]]:
    group: list[_Placed] = []
    end = 0
    for span in spans:
        if group and span[0] >= end:
            yield group[0][0], end, group
            group = []
        group.append(span)
        end = max(end, span[1])
    if group:
        yield group[0][0], end, group
