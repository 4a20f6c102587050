"""Paints lightweight markup from a table of patterns."""

import re
from collections.abc import Callable, Iterable

from nimfasele.formats.canvas import Canvas, Flag, Role, next_or_end

# One character of a paragraph.
IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
PARAGRAPH_END = r"(?=\n[ \t]*\n|\Z)"
# With one space more or less, this would start a list item.
NEAR_NUMBER = r"^[ \t>]*+(?:[-*+] +)*+[0-9]++(?:[ \u200c]+[.)]|[.)](?! ))"
# And this a field or an attribute.
NEAR_FIELD = r"^[ \t]*+:[^:\n]{1,99}:"
_BLOCK_START = re.compile(r"\n\n(?=\S)")
# Each costs a search of the document. With more, all its text gets only hints.
MOST_DECLARED = 300

Treatment = Callable[[Canvas, int, int], None]


def code(canvas: Canvas, start: int, end: int) -> None:
    """The gap after it is frozen, since such markup closes only before a space or an ASCII mark."""
    canvas.hide(start, end)
    canvas.paint(max(start + 1, end - 1), end, Role.MARKUP)


def block(canvas: Canvas, start: int, end: int) -> None:
    canvas.hide(start, end)
    for edge in (start, end - 1):
        canvas.paint(edge, edge + 1, Role.BREAK)


def stop(canvas: Canvas, start: int, end: int) -> None:
    canvas.hide(start, end, Role.BREAK)


def mark(canvas: Canvas, start: int, end: int) -> None:
    canvas.hide(start, end, Role.MARKUP)


def hint(canvas: Canvas, start: int, end: int) -> None:
    canvas.flag(start, end, Flag.HINT)


def hint_matches(pattern: re.Pattern[str], source: str, canvas: Canvas) -> None:
    for found in pattern.finditer(source):
        hint(canvas, *found.span(found.lastindex or 0))


class Table:
    """At each place, the first pattern that matches wins. A match starts a line, or starts in ASCII."""

    def __init__(self, *rows: tuple[Treatment, str]) -> None:
        self._treatments = {f"row{number}": treatment for number, (treatment, _) in enumerate(rows)}
        choices = "|".join(f"(?P<row{number}>{pattern})" for number, (_, pattern) in enumerate(rows))
        self._pattern = re.compile(rf"(?:^|(?=[!-~]| [ +:]))(?:{choices})", re.MULTILINE)

    def paint(self, source: str, canvas: Canvas) -> None:
        for found in self._pattern.finditer(source):
            self._treatments[found.lastgroup or ""](canvas, *found.span())


def hint_declared(source: str, canvas: Canvas, declared: Iterable[tuple[int, str]]) -> None:
    """Code or markup at these offsets acts wherever the document has the very same words, so those must stay."""
    canvas.names.update((offset, "=" + " ".join(words.split())) for offset, words in declared if not words.isascii())
    phrases = [name[1:] for name in canvas.known.union(canvas.names.values()) if name.startswith("=")]
    if len(phrases) > MOST_DECLARED:
        hint(canvas, 0, len(source))
        return
    for phrase in phrases:
        for found in re.finditer(re.escape(phrase).replace("\\ ", r"\s+"), source):
            hint(canvas, *found.span())
            canvas.flag(found.start() + 1, found.end(), Flag.HELD)


def read_paragraphs(source: str, canvas: Canvas, opener: re.Pattern[str]) -> None:
    """Call it last. An opening mark that is still prose then has no closing mark in its paragraph."""
    at = 0
    while found := opener.search(source, at):
        at = found.end()
        if canvas.roles[found.start()] == Role.PROSE:
            at = next_or_end(source, "\n\n", at)
            canvas.flag(found.start(), at, Flag.UNCLOSED)
    canvas.join_lines(source)
    canvas.cuts.update((found.end(), "x\n\n") for found in _BLOCK_START.finditer(source))
