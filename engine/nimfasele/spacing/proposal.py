"""A proposed change to one gap, and the words that stand around a gap."""

import re
from typing import NamedTuple

from nimfasele import characters as ch

# Bounds the work for each finding, even in a line with no spaces.
LONGEST_WORD = 40

_IN_WORD = rf"[\w{ch.ALL_MARKS}{ch.ZWNJ}{ch.FIXED_ZWNJ}{ch.TATWEEL}]"
# Read outward from a gap: markup, up to two marks, then a word.
_NEIGHBOUR = re.compile(rf"{ch.CLOSER}*(?:[^\w\s{ch.ALL_MARKS}{ch.MARKUP}{ch.OPAQUE}]{{1,2}} ?)?{_IN_WORD}*")


class Proposal(NamedTuple):
    """`start` and `end` span the whole gap, and `text` is what it should be."""

    start: int
    end: int
    text: str
    rule: str
    confidence: float = 1.0
    confident: bool = True
    # How often the corpus joins, spaces and ties this pair.
    usage: tuple[int, int, int] | None = None
    # No continuation of the sentence would undo the edit, so it may be made while typing.
    settled: bool = True


def words_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The span from the start of the word before a gap to the end of the word after it."""
    before = _NEIGHBOUR.match(text[max(0, start - 8 * LONGEST_WORD) : start][::-1])
    after = _NEIGHBOUR.match(text, end, end + LONGEST_WORD)
    assert before and after
    return start - len(before[0].rstrip(" ")), end + len(after[0].rstrip(" "))
