"""Spellings: a run of letters, or two with the gap between them, in the form in which they are compared."""

import re
from collections.abc import Container, Iterator

from nimfasele.text import characters as ch
from nimfasele.text.characters import LETTER, ZWNJ
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import IN_PART, IN_WORD, LONGEST_WORD, bare

_IDLE_ZWNJ = f"{ZWNJ}(?<=[{ch.NON_JOINERS}].)"
_MARKUP = re.compile(f"[{ch.MARKUP}{ch.CLOSER}{ch.FIXED_ZWNJ}]")
_drop_idle_zwnj = re.compile(_IDLE_ZWNJ).sub
_FOLDED_PART = re.compile(f"{LETTER}+")
_FOLDED_PAIR = re.compile(f"[^{ch.ALL_LETTERS}](?=({LETTER}++{ch.GAP}{LETTER}++))")
_PART = re.compile(f"{LETTER}(?:{IN_PART}+|{_IDLE_ZWNJ})*")
_LETTER_AND_GAP = re.compile(rf"\w[{ch.ALL_MARKS}{ch.TATWEEL}]*({ch.GAP}*)")

# These stand for every ezafe after ه and for every number, by how it is written.
EZAFES = "ه\u0654", f"ه{ZWNJ}ی"
NUMBERS = PERSIAN_NUMBER, LATIN_NUMBER = "۱۲۳", "123"
# A number counts only among Persian words, and not in a name, a version or a formula.
_FORM = re.compile(
    rf"(?=[هۀ۰-۹0-9])(?:(?:(ه\u0654|ۀ)|(ه{ZWNJ}[یي]))(?!{IN_WORD})"
    rf"|(?<={LETTER} )(?:([۰-۹]+)|([0-9]+))(?=[،؛؟]| {LETTER}|\.(?!\S)|$))"
)


def folded(text: str) -> str:
    """Bare, and without half-spaces that show nothing. Markup parts a word, since no edit can cross it."""
    return _drop_idle_zwnj("", bare(_MARKUP.sub(ch.OPAQUE, text)))


def letters_of(spelling: str) -> str:
    return spelling.replace(" ", "").replace(ZWNJ, "")


def spellings_in(text: str) -> list[str]:
    """The text must be folded."""
    return _FOLDED_PART.findall(text) + _FOLDED_PAIR.findall("\n" + text)


def forms_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each ezafe after ه and each number, as the spelling that stands for it, with its span."""
    for form in _FORM.finditer(text):
        yield (*EZAFES, *NUMBERS)[(form.lastindex or 0) - 1], *form.span()


def places_of(spellings: Container[str], text: str) -> Iterator[tuple[str, int, int]]:
    """Each occurrence of one of the spellings, with its span."""
    yield from (form for form in forms_in(text) if form[0] in spellings)
    last, last_start, last_end = "", 0, -2
    for match in _PART.finditer(text):
        part, (start, end) = folded(match[0]), match.span()
        if start == last_end + 1 and (pair := last + text[last_end] + part) in spellings:
            yield pair, last_start, end
        if part in spellings:
            yield part, start, end
        last, last_start, last_end = part, start, end


def parts_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The letters before and after a gap, each as far as the next gap."""
    before = _FOLDED_PART.match(folded(text[max(0, start - LONGEST_WORD) : start])[::-1])
    after = _FOLDED_PART.match(folded(text[end : end + LONGEST_WORD]))
    return before[0][::-1] if before else "", after[0] if after else ""


def respelled(text: str, start: int, end: int, spelling: str) -> Iterator[Proposal]:
    """Gives the letters from `start` the gaps of `spelling`, which has the same letters."""
    wanted = [letter[1] for letter in _LETTER_AND_GAP.finditer(spelling)]
    for letter, gap in zip(_LETTER_AND_GAP.finditer(text, start, end), wanted[:-1], strict=False):
        if folded(letter[0]) != folded(letter[0][: len(letter[0]) - len(letter[1])] + gap):
            yield Proposal(*letter.span(1), gap)
