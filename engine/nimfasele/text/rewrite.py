"""A text with some changes made, and the way back to offsets in the original."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nimfasele.text.edits import Span, apply_edits
from nimfasele.text.proposals import Proposal, span_of


class Rewrite:
    def __init__(self, original: str, fixes: Sequence[Proposal]) -> None:
        self.text = applied(original, fixes)
        # Where each change starts and ends in the new text, and how far the original is ahead after it.
        self._starts, self._ends, self._shifts = [0], [0], [0]
        for fix in fixes:
            self._starts.append(fix.start - self._shifts[-1])
            self._ends.append(self._starts[-1] + len(fix.text))
            self._shifts.append(fix.end - self._ends[-1])

    def original_span(self, start: int, end: int) -> Span:
        """Where a run of characters stood. If it begins or ends inside a change, it takes in all that was changed."""
        first, last = bisect_right(self._ends, start), bisect_right(self._ends, end - 1)
        if self.splits_a_change(start):
            start = self._starts[first]
        if last < len(self._starts) and self._starts[last] < end:
            return start + self._shifts[first - 1], self._ends[last] + self._shifts[last]
        return start + self._shifts[first - 1], end + self._shifts[last - 1]

    def original_gap(self, start: int, end: int) -> Span:
        """Where a whole gap, changed or not, stood."""
        return self._original(start - 1) + 1 if start else 0, self._original(end)

    def splits_a_change(self, offset: int) -> bool:
        index = bisect_right(self._ends, offset)
        return index < len(self._starts) and self._starts[index] < offset

    def _original(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._ends, offset) - 1]


def applied(text: str, fixes: Sequence[Proposal]) -> str:
    return apply_edits(text, [(fix.start, fix.end, fix.text) for fix in fixes]) if fixes else text


class _Step(NamedTuple):
    """A proposal at its span in the changed text."""

    start: int
    end: int
    proposal: Proposal
    is_earlier: bool = False
    growth: int = 0


def composed(original: str, fixes: Sequence[Proposal], later: Sequence[Proposal]) -> list[Proposal]:
    """`later` was proposed for the text that `fixes` gave. Returns both as changes to the original, none overlapping.

    Fixes that overlap become one. A hint about the result of a fix is dropped.
    """
    text, steps, shift = applied(original, fixes), [_Step(each.start, each.end, each) for each in later], 0
    for fix in fixes:
        growth = len(fix.text) - (fix.end - fix.start)
        steps.append(_Step(fix.start + shift, fix.end + shift + growth, fix, True, growth))
        shift += growth
    result, shift = [], 0
    for start, end, group in _overlapping(sorted(steps, key=span_of)):
        growth = sum(step.growth for step in group)
        earlier = [step.proposal for step in group if step.is_earlier]
        own = [step.proposal for step in group if not step.is_earlier and (step.proposal.confident or not earlier)]
        new = applied(text[start:end], [each.at(each.start - start, each.end - start) for each in own])
        start, end, shift = start - shift, end - shift - growth, shift + growth
        if new != original[start:end]:
            result.append((earlier + own)[0]._replace(start=start, end=end, text=new))
    return result


def _overlapping(steps: list[_Step]) -> Iterator[tuple[int, int, list[_Step]]]:
    group: list[_Step] = []
    end = 0
    for step in steps:
        if group and step.start >= end:
            yield group[0].start, end, group
            group = []
        group.append(step)
        end = max(end, step.end)
    if group:
        yield group[0].start, end, group
