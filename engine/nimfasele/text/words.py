"""What counts as a word, and the form in which words are compared."""

import re
import unicodedata

from nimfasele.text import characters as ch

# Bounds the work for each finding, even in a line with no spaces.
LONGEST_WORD = 40

# Regular-expression classes. A word is in any script and may hold half-spaces. A part is Persian and holds no gap.
IN_WORD = rf"[\w{ch.ALL_MARKS}{ch.ZWNJ}{ch.FIXED_ZWNJ}]"
IN_PART = f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{ch.TATWEEL}]"

_BARE = {**ch.SAME_LETTER, **dict.fromkeys(ch.ALL_MARKS + ch.UNREAD, ""), ch.FIXED_ZWNJ: ch.ZWNJ}
_NOT_BARE = re.compile(f"[{''.join(_BARE)}]")
# Read outward from a gap: markup, up to two marks, then a word.
_MARK = rf"[^\w\s{ch.ALL_MARKS}{ch.MARKUP}{ch.OPAQUE}{ch.FIXED_SPACE}]"
_NEIGHBOUR = re.compile(rf"{ch.CLOSER}*(?:{_MARK}{{1,2}} ?)?{IN_WORD}*")


def bare(words: str) -> str:
    """The words in Persian letter forms, without vowel marks, tatweel or markup: the form to look up."""
    if not _NOT_BARE.search(words):
        return words
    return _NOT_BARE.sub(lambda old: _BARE[old[0]], unicodedata.normalize("NFC", words))


def with_persian_letters(text: str) -> str:
    """Of the same length, with ی and ک for the Arabic ي and ك."""
    for other, persian in ch.SAME_LETTER.items():
        text = text.replace(other, persian)
    return text


def words_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The span from the start of the word before a gap to the end of the word after it."""
    before = _NEIGHBOUR.match(text[max(0, start - 8 * LONGEST_WORD) : start][::-1])
    after = _NEIGHBOUR.match(text, end, end + LONGEST_WORD)
    assert before and after
    return start - len(before[0].rstrip(" ")), end + len(after[0].rstrip(" "))
