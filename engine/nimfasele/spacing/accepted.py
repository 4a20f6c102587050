"""Spellings that the user has accepted."""

import re
from collections.abc import Iterable

from nimfasele import characters as ch
from nimfasele.spacing.proposal import LONGEST_WORD

_IN_WORD = rf"[\w{ch.ALL_MARKS}{ch.ZWNJ}{ch.FIXED_ZWNJ}]"
_WORD_EDGE = re.compile(f"(?<!{_IN_WORD})|(?!{_IN_WORD})")


class Accepted:
    def __init__(self, spellings: Iterable[str]) -> None:
        self._spellings = {ch.bare(spelling).strip(" ") for spelling in spellings}
        self._reach = max(map(len, self._spellings), default=0) + LONGEST_WORD

    def covers(self, text: str, start: int, end: int) -> bool:
        """Whether this gap lies inside an accepted spelling that stands as whole words."""
        if not self._spellings:
            return False
        edges = [edge.start() for edge in _WORD_EDGE.finditer(text, max(0, start - self._reach), end + self._reach)]
        heads = [ch.bare(text[edge:start]) for edge in edges if edge <= start]
        tails = [ch.bare(text[start:edge]) for edge in edges if edge >= end]
        return any(head + tail in self._spellings for head in heads for tail in tails)
