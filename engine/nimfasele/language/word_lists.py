"""Spellings that the user has listed. They hold for inflected forms too."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from nimfasele.language.morphology import CLITIC, COMPARATIVE, PLURAL
from nimfasele.text import characters as ch
from nimfasele.text.words import IN_WORD, LONGEST_WORD, bare

_WORD_EDGE = re.compile(f"(?<!{IN_WORD})|(?!{IN_WORD})")
_INFLECTION = f"(?:{COMPARATIVE})?(?:{PLURAL})?(?:ی?{CLITIC})?"
_LONGEST_INFLECTION = 14


def plain(words: str) -> str:
    """The form in which a listed spelling is compared: bare, and without the mark of ezafe."""
    return bare(words).replace("ۀ", "ه")


class Listed:
    def __init__(self, spellings: Iterable[str]) -> None:
        self._spellings = set(spellings)
        self._sorted = sorted(self._spellings)

    def __bool__(self) -> bool:
        return bool(self._spellings)

    def any_begins(self, beginning: str) -> bool:
        index = bisect_left(self._sorted, beginning)
        return index < len(self._sorted) and self._sorted[index].startswith(beginning)

    def stems(self, words: str) -> Iterator[str]:
        """The listed spellings that these words are, or are inflected from. The longest comes first."""
        for end in range(len(words), max(0, len(words) - _LONGEST_INFLECTION), -1):
            if words[:end] in self._spellings and re.fullmatch(_INFLECTION, words[end:].replace(ch.ZWNJ, "")):
                yield words[:end]


class Accepted:
    def __init__(self, spellings: Iterable[str]) -> None:
        listed = [plain(spelling).strip(" ") for spelling in spellings]
        self._listed = Listed(listed)
        self._longest = max(map(len, listed), default=0)

    def covers(self, text: str, start: int, end: int) -> bool:
        """Whether this gap lies inside an accepted spelling that stands as whole words."""
        if not self._listed:
            return False
        reach = self._longest + LONGEST_WORD
        edges = [edge.start() for edge in _WORD_EDGE.finditer(text, max(0, start - reach), end + reach)]
        heads = ((first, plain(text[first:end])) for first in edges if first <= start)
        return any(
            len(stem) > len(head)
            for first, head in heads
            if self._listed.any_begins(head)
            for last in edges
            if last > end
            for stem in self._listed.stems(plain(text[first:last]))
        )

    def holds(self, text: str, start: int, end: int) -> bool:
        """Whether these words, or this part of a word, are an accepted spelling or lie in one."""
        if not self._listed:
            return False
        return any(self._listed.stems(plain(text[start:end]))) or self.covers(text, start, start)
