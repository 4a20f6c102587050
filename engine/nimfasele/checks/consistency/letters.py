"""Rival spellings that differ in more than gaps: in letters, in the ezafe after ه, or in their digits."""

from functools import cache

from nimfasele.checks.lists import read_list
from nimfasele.language.spellings import EZAFES, LATIN_NUMBER, NUMBERS, PERSIAN_NUMBER
from nimfasele.text.characters import LATIN_DIGITS, PERSIAN_DIGITS
from nimfasele.text.edits import Edit, least_change
from nimfasele.text.proposals import Proposal

_TO_DIGITS = {
    PERSIAN_NUMBER: str.maketrans(LATIN_DIGITS, PERSIAN_DIGITS),
    LATIN_NUMBER: str.maketrans(PERSIAN_DIGITS, LATIN_DIGITS),
}


@cache
def rival_groups() -> dict[str, tuple[str, ...]]:
    """For each such spelling, all the ways to spell its thing. A tie goes to the first."""
    return {way: tuple(group) for group in (*read_list("variants.tsv"), EZAFES, NUMBERS) for way in group}


def relettered(text: str, start: int, end: int, spelling: str) -> Proposal:
    """Changes a use of one way to another of its group."""
    new = text[start:end].translate(_TO_DIGITS[spelling]) if spelling in NUMBERS else spelling
    kept = len(text[start:end]) - len(text[start:end].rstrip("\u0650"))  # a written ezafe
    return Proposal(*least_change(text, Edit(start, end - kept, new)))
