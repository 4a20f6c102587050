"""A change that a rule proposes."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from nimfasele.text.edits import Edit, Span

span_of = attrgetter("start", "end")


class Proposal(NamedTuple):
    """`start` and `end` span a whole gap, some letters or whole words, and `text` is what they should be."""

    start: int
    end: int
    text: str
    rule: str = ""
    confidence: float = 1.0
    confident: bool = True
    # How often the corpus joins, spaces and ties this pair.
    usage: tuple[int, int, int] | None = None
    # No continuation of the sentence would undo the edit, so it may be made while typing.
    settled: bool = True
    # Other texts that may do, best first.
    alternatives: tuple[str, ...] = ()
    # How far away the other of a pair of quotes starts. One quick fix changes both.
    partner: int = 0
    # The numbers that the rule's message gives.
    counts: tuple[int, ...] = ()
    # If not, its finding's edit is empty. It is still suggested, unless `text` is empty too.
    has_fix: bool = True
    # The doubted word, if it may be a name or a term of this document.
    possible_term: str = ""

    @property
    def edit(self) -> Edit:
        return Edit(self.start, self.end, self.text)

    def at(self, start: int, end: int) -> "Proposal":
        return Proposal._make((start, end, *self[2:]))  # quicker than `_replace`


def fixes_among(proposals: Iterable[Proposal]) -> list[Proposal]:
    return [proposal for proposal in proposals if proposal.confident]


def place_of_edit(proposal: Proposal) -> Span:
    return proposal.start, proposal.end if proposal.has_fix else proposal.start


def without_clashes(proposals: Iterable[Proposal]) -> list[Proposal]:
    """In the order of the text. Of two that would change the same place, the first given is kept."""
    kept: list[Proposal] = []
    for proposal in proposals:
        start, end = span = span_of(proposal)
        index = bisect_left(kept, span, key=span_of)
        near = kept[max(0, index - 1) : index + 1]
        if not any(span_of(other) == span or (other.start < end and start < other.end) for other in near):
            kept.insert(index, proposal)
    return kept
