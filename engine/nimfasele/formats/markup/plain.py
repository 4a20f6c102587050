"""Plain text. A line end is a real break, unless its paragraph shows that it was wrapped at a margin."""

import re
from itertools import accumulate, groupby

from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.text import characters as ch
from nimfasele.text.words import bare

MOST_LINES = 50
# In letters and digits, which no fix adds or takes away. A margin of 60 to 120 columns leaves about this many.
FULL_LINE = range(36, 101)
RAGGEDNESS = 0.7
FEWEST_ROWS = 3
_LONG_BLOCK = "-\n" * (MOST_LINES + 1)
_SEPARATOR = re.compile("[,;]")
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
        lines = block[0].removesuffix("\n").split("\n")
        starts = list(accumulate((len(line) + 1 for line in lines), initial=block.start()))
        columns = list(map(_columns, lines))
        canvas.cuts[block.start()] = "\n"
        canvas.cuts.update((starts[n], _LONG_BLOCK) for n in range(MOST_LINES + 1, len(lines)) if not columns[n - 1])
        if any(columns):
            _paint_tables(source, canvas, starts, columns)
        if 1 < len(lines) <= MOST_LINES and _is_wrapped(lines):
            for line, following, start in zip(lines, lines[1:], starts[1:], strict=False):
                if not _ends_sentence(line):
                    canvas.wrap(start - 1, start + len(following) - len(following.lstrip(" \t")))


def _columns(line: str) -> int:
    return 0 if ", " in line or "; " in line else line.count(",") + line.count(";")


def _paint_tables(source: str, canvas: Canvas, starts: list[int], columns: list[int]) -> None:
    """Lines with equally many commas and no space after them are data."""
    for count, group in groupby(range(len(columns)), columns.__getitem__):
        if count and len(rows := list(group)) >= FEWEST_ROWS:
            start, end = starts[rows[0]], starts[rows[-1] + 1] - 1
            canvas.flag(start, end, Flag.HINT)
            for separator in _SEPARATOR.finditer(source, start, end):
                canvas.paint(*separator.span(), Role.BREAK)


def _is_wrapped(lines: list[str]) -> bool:
    """Every line but the last fills the same width, and the last one ends a sentence."""
    words = [_UNCOUNTED.sub("", line) for line in lines]
    *full, last = map(len, words)
    rhymes = len({bare(line)[-2:] for line in words}) == 1
    return (
        all(length in FULL_LINE for length in full)
        and min(full) >= RAGGEDNESS * max(*full, last)
        and bool(_ends_sentence(lines[-1]))
        and not (rhymes or any(map(_is_laid_out, lines)))
    )
