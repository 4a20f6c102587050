"""A text, its prose and its sentences, kept in step through edits."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, takewhile
from operator import eq
from typing import NamedTuple

import numpy as np

from nimfasele import sentences
from nimfasele.findings import Span
from nimfasele.formats import PAD, Prose, read
from nimfasele.reader import Reading
from nimfasele.rules.consistency import Ruling
from nimfasele.settings import Settings
from nimfasele.spacing.proposal import Proposal


@dataclass(slots=True, eq=False)
class Sentence:
    """One sentence in its place. `text` is its prose without the padding of escapes and wrapped lines."""

    padded: str
    text: str
    reading: Reading | None = None
    # What the document has ruled on its spellings, and the proposals that follow from that.
    rulings: Sequence[Ruling] = ()
    proposals: Sequence[Proposal] = ()

    @property
    def read(self) -> Reading:
        assert self.reading
        return self.reading

    def places(self, at: int) -> Sequence[int]:
        """For each offset in `text`, the one in the document. A character owns the padding after it."""
        if len(self.padded) == len(self.text):
            return range(at, at + len(self.text) + 1)
        return [at + index for index, character in enumerate(self.padded + " ") if character != PAD]


class Stretch(NamedTuple):
    """The part of a text that changed, known by how much stayed before and after it. More edits only widen it."""

    before: int
    after: int

    def __or__(self, other: "Stretch | None") -> "Stretch":
        return Stretch(min(self.before, other.before), min(self.after, other.after)) if other else self


class Layout:
    def __init__(self, text: str, format: str, settings: Settings) -> None:
        self.text = text
        self.sentences: list[Sentence] = []
        self._format, self._settings = format, settings
        self._starts = np.empty(0, np.intp)
        self._prose: Prose | None = None
        self._edited: Stretch | None = Stretch(0, 0)

    @property
    def prose(self) -> Prose:
        assert self._prose and not self._edited
        return self._prose

    def edit(self, start: int, end: int, new: str) -> None:
        self._edited = Stretch(start, len(self.text) - end) | self._edited
        self.text = "".join((self.text[:start], new, self.text[end:]))

    def refresh(self) -> tuple[list[Sentence], list[Sentence], Stretch] | None:
        """Reads the edits made since the last time. Returns the sentences that went, those that came, and where."""
        if not self._edited:
            return None
        old, (before, after) = self._prose, self._edited
        if old:
            prose = old.edited(self.text, before, len(old.source) - after)
        else:
            prose = read(self.text, self._format, self._settings)
        self._prose, self._edited = prose, None
        changed = Stretch(prose.changed[0], len(self.text) - prose.changed[1]) if old else Stretch(0, 0)
        gone, new, replaced = self._split_again(changed, len(self.text) - len(old.source) if old else 0)
        return gone, new, changed | replaced

    def _split_again(self, changed: Stretch, growth: int) -> tuple[list[Sentence], list[Sentence], Stretch | None]:
        start, end = whole_lines(self.prose.text, changed.before, len(self.text) - changed.after)
        first, last = self._starts.searchsorted((start, end - growth))
        offsets, texts = sentences.split(self.prose.text[start:end])
        old_starts, starts = self._starts[first:last], np.array(offsets, np.intp) + start
        self._starts = np.concatenate((self._starts[:first], starts, self._starts[last:] + growth))

        old = self.sentences[first:last]
        old_texts = [sentence.padded for sentence in old]
        head = _shared(zip(old_texts, old_starts, strict=True), zip(texts, starts, strict=True))
        tail = _shared(
            zip(old_texts[head:][::-1], old_starts[::-1] + growth, strict=False),
            zip(texts[head:][::-1], starts[::-1], strict=False),
        )
        old, texts = old[head : len(old) - tail], texts[head : len(texts) - tail]
        spare = defaultdict(list)
        for sentence in old:
            spare[sentence.padded].append(sentence)
        placed = [spare[text].pop() if spare.get(text) else Sentence(text, text.replace(PAD, "")) for text in texts]
        self.sentences[first + head : last - tail] = placed

        kept = set(old).intersection(placed)
        gone, new = ([sentence for sentence in each if sentence not in kept] for each in (old, placed))
        if not placed:
            return gone, new, None
        return gone, new, Stretch(starts.item(head), len(self.text) - starts.item(-tail - 1) - len(texts[-1]))

    def touching(self, start: int = 0, end: int | None = None) -> Iterator[tuple[int, Sentence]]:
        """The sentences that meet a span, each with its offset."""
        first, last = self._starts.searchsorted((start, len(self.text) if end is None else end), "right")
        if first and self._starts[first - 1] + len(self.sentences[first - 1].padded) >= start:
            first -= 1
        return zip(self._starts[first:last].tolist(), self.sentences[first:last], strict=True)

    def spans(self, sentences: Container[Sentence]) -> list[Span]:
        indices = compress(count(), map(sentences.__contains__, self.sentences)) if sentences else ()
        return [(at := self._starts.item(index), at + len(self.sentences[index].padded)) for index in indices]


def _shared(first: Iterable[object], second: Iterable[object]) -> int:
    """How many items the two begin with in common."""
    return sum(takewhile(bool, map(eq, first, second)))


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


def difference(old: str, new: str) -> Stretch | None:
    """How much two texts share at their start and at their end, or None if they are equal."""
    if old == new:
        return None
    most = min(len(old), len(new))
    before = _longest(most, lambda known, more: old[known:more] == new[known:more])
    after = _longest(
        most - before,
        lambda known, more: old[len(old) - more : len(old) - known] == new[len(new) - more : len(new) - known],
    )
    return Stretch(before, after)


def _longest(most: int, goes_on: Callable[[int, int], bool]) -> int:
    """Bisects, so that long runs are compared at the speed of memory."""
    known = 0
    while known < most:
        middle = (known + most + 1) // 2
        known, most = (middle, most) if goes_on(known, middle) else (known, middle - 1)
    return known
