"""Edits and spans. Offsets count code points, and ends are exclusive."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

Span = tuple[int, int]


class Edit(NamedTuple):
    """Replace the text from `start` to `end` by `text`."""

    start: int
    end: int
    text: str


class Unchanged(NamedTuple):
    """How much of a text stayed before and after the part that changed. More edits only widen that part."""

    before: int
    after: int

    def __or__(self, other: "Unchanged | None") -> "Unchanged":
        return Unchanged(min(self.before, other.before), min(self.after, other.after)) if other else self


def apply_edits(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Raises ValueError if the edits are out of order or overlap."""
    pieces: list[str] = []
    done = 0
    for start, end, new in edits:
        if not done <= start <= end:
            raise ValueError(f"the edit of {start} to {end} overlaps one that ends at {done}")
        pieces += (text[done:start], new)
        done = end
    return "".join([*pieces, text[done:]])


def least_change(text: str, edit: Edit) -> Edit:
    """The edit without what it leaves as it was."""
    same = difference(text[edit.start : edit.end], edit.text) or Unchanged(0, len(edit.text))
    return Edit(edit.start + same.before, edit.end - same.after, edit.text[same.before : len(edit.text) - same.after])


def lines_around(text: str, spans: Iterable[Span]) -> list[Span]:
    """The runs of whole lines that hold the spans, in order."""
    lines: list[Span] = []
    for start, end in sorted(spans):
        if not lines or start > lines[-1][1]:
            lines.append(whole_lines(text, start, end))
        elif end > lines[-1][1]:
            lines[-1] = lines[-1][0], whole_lines(text, end, end)[1]
    return lines


def whole_lines(text: str, start: int, end: int) -> Span:
    """Widens a span to the line ends around it."""
    first = text.rfind("\n", 0, start) + 1
    last = text.find("\n", end) % (len(text) + 1)
    carriage_return = text.find("\r", end, last)
    return max(first, text.rfind("\r", first, start) + 1), last if carriage_return < 0 else carriage_return


def difference(old: str, new: str) -> Unchanged | None:
    """How much two texts share at their start and at their end, or None if they are equal."""
    if old == new:
        return None
    most = min(len(old), len(new))
    before = _longest(most, lambda known, more: old[known:more] == new[known:more])
    after = _longest(
        most - before,
        lambda known, more: old[len(old) - more : len(old) - known] == new[len(new) - more : len(new) - known],
    )
    return Unchanged(before, after)


def _longest(most: int, goes_on: Callable[[int, int], bool]) -> int:
    """Bisects, so that long runs are compared at the speed of memory."""
    known = 0
    while known < most:
        middle = (known + most + 1) // 2
        known, most = (middle, most) if goes_on(known, middle) else (known, middle - 1)
    return known
