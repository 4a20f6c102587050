"""A change that a rule proposes."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple


class Proposal(NamedTuple):
    """`start` and `end` span the whole gap, or the letters to clean up, and `text` is what they should be."""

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
    # Other texts that would do as well.
    alternatives: tuple[str, ...] = ()
    # How far away the other of a pair of quotes starts. One quick fix changes both.
    partner: int = 0
    # How far the fault reaches from `start`, if it is more than the words around a change.
    extent: int = 0
    # The numbers that the rule's message gives.
    counts: tuple[int, ...] = ()


def without_clashes(proposals: Iterable[Proposal]) -> list[Proposal]:
    """In the order of the text. Of two that would change the same place, the first given is kept."""
    kept: list[Proposal] = []
    for proposal in proposals:
        index = bisect_left(kept, proposal[:2], key=lambda other: other[:2])
        if not any(
            other[:2] == proposal[:2] or (other.start < proposal.end and proposal.start < other.end)
            for other in kept[max(0, index - 1) : index + 1]
        ):
            kept.insert(index, proposal)
    return kept
