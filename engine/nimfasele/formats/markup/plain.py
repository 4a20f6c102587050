"""Plain text. A line end is a real break, unless its paragraph shows that it was wrapped at a margin."""

import re

from nimfasele import characters as ch
from nimfasele.formats.canvas import Canvas, Flag

MOST_LINES = 50
# In letters and digits, which no fix adds or takes away. A margin of 60 to 120 columns leaves about this many.
FULL_LINE = range(36, 101)
RAGGEDNESS = 0.7
_BLOCK = re.compile(r"^(?:[^\S\n]*+\S.*\n?)+", re.MULTILINE)
_UNCOUNTED = re.compile(rf"[\W_{ch.TATWEEL}]+")
_ends_sentence = re.compile(rf'[.؟!?:…][»)"{ch.ZWNJ}\s]*$').search
# A list, a table, or verse with a gap between its halves.
_is_laid_out = re.compile(r"(?m)^\s*(?:[-*•>|]|\d+ *[-.)])|\S(?:\t| {4}|\s[*/|]+\s)").search
_CODE = re.compile(r"`[^`\n]*(`?)")


def paint(source: str, canvas: Canvas) -> None:
    for code in _CODE.finditer(source):
        if not code[1]:
            canvas.flag(*code.span(), Flag.UNCLOSED)
    for block in _BLOCK.finditer(source):
        start, lines = block.start(), block[0].removesuffix("\n").split("\n")
        canvas.cuts[start] = "\n"
        is_wrapped = 1 < len(lines) <= MOST_LINES and _is_wrapped(lines)
        for number, line in enumerate(lines[:-1]):
            start += len(line) + 1
            if is_wrapped and not _ends_sentence(line):
                canvas.wrap(start - 1, start + len(lines[number + 1]) - len(lines[number + 1].lstrip(" \t")))
            elif number >= MOST_LINES:
                canvas.cuts[start] = "-\n" * (MOST_LINES + 1)


def _is_wrapped(lines: list[str]) -> bool:
    """Every line but the last fills the same width, and the last one ends a sentence."""
    words = [_UNCOUNTED.sub("", line) for line in lines]
    *full, last = map(len, words)
    rhymes = len({ch.bare(line)[-2:] for line in words}) == 1
    return (
        all(length in FULL_LINE for length in full)
        and min(full) >= RAGGEDNESS * max(*full, last)
        and bool(_ends_sentence(lines[-1]))
        and not (rhymes or any(map(_is_laid_out, lines)))
    )
