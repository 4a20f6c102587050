"""A text, its prose and its sentences, kept in step through edits."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, takewhile
from operator import eq

import numpy as np

from nimfasele.checks.consistency.changes import Rulings
from nimfasele.formats import Prose
from nimfasele.language.sentence import Sentence
from nimfasele.text import sentences
from nimfasele.text.characters import PAD
from nimfasele.text.edits import Span, Unchanged, whole_lines
from nimfasele.text.proposals import Proposal


@dataclass(slots=True, eq=False)
class Occurrence:
    """A sentence at one place in the document. `text` is its prose without the padding of escapes and wrapped lines."""

    padded: str
    text: str
    is_present: bool = True
    analysed: Sentence | None = None
    # What the document has ruled on its spellings, and the proposals that follow from that.
    rulings: Rulings | None = None
    proposals: Sequence[Proposal] = ()

    @property
    def sentence(self) -> Sentence:
        assert self.analysed is not None
        return self.analysed

    def places(self, at: int) -> Sequence[int]:
        """For each offset in `text`, the one in the document. A character owns the padding after it."""
        if len(self.padded) == len(self.text):
            return range(at, at + len(self.text) + 1)
        return [at + index for index, character in enumerate(self.padded + " ") if character != PAD]


class Layout:
    def __init__(self, text: str, read: Callable[[str], Prose]) -> None:
        self.text = text
        self.occurrences: list[Occurrence] = []
        self._read = read
        self._starts = np.empty(0, np.intp)
        self._prose: Prose | None = None
        self._edited: Unchanged | None = Unchanged(0, 0)

    @property
    def prose(self) -> Prose:
        assert self._prose and not self._edited
        return self._prose

    def edit(self, start: int, end: int, new: str) -> None:
        self._edited = Unchanged(start, len(self.text) - end) | self._edited
        self.text = "".join((self.text[:start], new, self.text[end:]))

    def refresh(self, near_only: bool = False) -> tuple[list[Occurrence], list[Occurrence], Unchanged] | None:
        """Reads the edits made since the last time. Returns the sentences that went, those that came, and where."""
        if not (old := self._prose):
            prose = self._read(self.text)
        elif self._edited:
            prose = old.edited(self.text, self._edited.before, len(old.source) - self._edited.after, near_only)
        elif old.unsettled and not near_only:
            prose = old.settled()
        else:
            return None
        self._prose, self._edited = prose, None
        changed = Unchanged(prose.changed[0], len(self.text) - prose.changed[1]) if old else Unchanged(0, 0)
        gone, new, replaced = self._split_again(changed, len(self.text) - len(old.source) if old else 0)
        return gone, new, changed | replaced

    def _split_again(
        self, changed: Unchanged, growth: int
    ) -> tuple[list[Occurrence], list[Occurrence], Unchanged | None]:
        start, end = whole_lines(self.prose.text, changed.before, len(self.text) - changed.after)
        first, last = self._starts.searchsorted((start, end - growth))
        offsets, texts = sentences.split(self.prose.text[start:end])
        old_starts, starts = self._starts[first:last], np.array(offsets, np.intp) + start
        self._starts = np.concatenate((self._starts[:first], starts, self._starts[last:] + growth))

        old = self.occurrences[first:last]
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
        placed = [spare[text].pop() if spare.get(text) else Occurrence(text, text.replace(PAD, "")) for text in texts]
        self.occurrences[first + head : last - tail] = placed

        kept = set(old).intersection(placed)
        gone, new = ([sentence for sentence in each if sentence not in kept] for each in (old, placed))
        for sentence in gone:
            sentence.is_present = False
        if not placed:
            return gone, new, None
        return gone, new, Unchanged(starts.item(head), len(self.text) - starts.item(-tail - 1) - len(texts[-1]))

    def touching(self, start: int = 0, end: int | None = None) -> Iterator[tuple[int, Occurrence]]:
        """The sentences that meet a span, each with its offset."""
        first, last = self._starts.searchsorted((start, len(self.text) if end is None else end), "right")
        if first and self._starts[first - 1] + len(self.occurrences[first - 1].padded) >= start:
            first -= 1
        return zip(self._starts[first:last].tolist(), self.occurrences[first:last], strict=True)

    def spans(self, sentences: Container[Occurrence]) -> list[Span]:
        indices = compress(count(), map(sentences.__contains__, self.occurrences)) if sentences else ()
        return [(at := self._starts.item(index), at + len(self.occurrences[index].padded)) for index in indices]


def _shared(first: Iterable[object], second: Iterable[object]) -> int:
    """How many items the two begin with in common."""
    return sum(takewhile(bool, map(eq, first, second)))
