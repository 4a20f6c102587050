"""Spellings that the user has listed. They hold for inflected forms too."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import product
from operator import add

from nimfasele.language.morphology import CLITIC, COMPARATIVE, PLURAL
from nimfasele.text import characters as ch
from nimfasele.text.words import IN_WORD, LONGEST_WORD, bare

_WORD_EDGE = re.compile(f"(?<!{IN_WORD})|(?!{IN_WORD})")
_INFLECTION = f"(?:{COMPARATIVE})?(?:{PLURAL})?(?:ی?{CLITIC})?"
_LONGEST_INFLECTION = 14
_FREE_GAPS = 3
_WORD = re.compile(f"{IN_WORD}+")
_NEXT_WORD = re.compile(f" {IN_WORD}+")


def plain(words: str) -> str:
    """The form in which a listed spelling is compared: bare, and without the mark of ezafe."""
    return bare(words).replace("ۀ", "ه")


def with_either_gap(words: str) -> Iterator[str]:
    """The plain words, with a space or a half-space at each of their first few gaps."""
    first, *others = re.split(f"{ch.GAP}+", plain(words).strip(), maxsplit=_FREE_GAPS)
    for gaps in product((" ", ch.ZWNJ), repeat=len(others)):
        yield first + "".join(map(add, gaps, others))


class Listed:
    def __init__(self, spellings: Iterable[str], form: Callable[[str], str] = plain) -> None:
        """`form` gives words in the form in which the spellings are listed."""
        self._spellings, self._form = set(spellings), form
        self._may_start = lru_cache(maxsize=1 << 15)(self._is_start)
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

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each run of whole words that is a listed spelling or is inflected from one, with the longest such."""
        done = 0
        for word in _WORD.finditer(text):
            if word.start() >= done and self._may_start(word[0]) and (found := self._longest_at(text, word)):
                done, spelling = found
                yield word.start(), done, spelling

    def _is_start(self, word: str) -> bool:
        return bool(form := self._form(word)) and (self.any_begins(form) or any(self.stems(form)))

    def _longest_at(self, text: str, word: re.Match[str]) -> tuple[int, str] | None:
        found, words = None, ""
        more: re.Match[str] | None = word
        while more and self.any_begins(words):
            before, words = words, self._form(text[word.start() : more.end()])
            if len(stem := next(self.stems(words), "")) > len(before):
                found = more.end(), stem
            more = _NEXT_WORD.match(text, more.end())
        return found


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
