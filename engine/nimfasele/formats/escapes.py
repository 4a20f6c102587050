"""Reads escapes as what they mean, and writes a fix in the way that the file writes such characters."""

import html
import re
from collections.abc import Iterator
from functools import cached_property

from nimfasele.formats.canvas import Escape, Flag
from nimfasele.text import characters as ch
from nimfasele.text.characters import PAD

_BACKSLASH = (
    r"\\(?:u\{[0-9a-fA-F]{1,6}\}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{1,4}|[0-7]{1,3}|N\{[A-Z -]*\}|\n[ \t]*|.)"
)
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});"
BACKSLASHES, ENTITIES, BOTH = re.compile(_BACKSLASH), re.compile(_ENTITY), re.compile(f"{_BACKSLASH}|{_ENTITY}")
_CODE_POINT = re.compile(r"(?P<head>\\u\{|\\[uU]|&#[xX]?)(?P<digits>[0-9a-fA-F]+)(?P<tail>[};]?)")
_ESCAPED_ZWNJ = re.compile(ch.ZWNJ + PAD + "+")
# How far back a letter is looked for, to see whether it is escaped.
_NEAR = 40
_LAST_LETTER = re.compile(f".*({ch.LETTER}{PAD}*)", re.DOTALL)


def find(pattern: re.Pattern[str], source: str, start: int, end: int) -> Iterator[Escape]:
    return ((*escape.span(), _meaning(escape[0])) for escape in pattern.finditer(source, start, end))


def joined(source: str, strings: list[tuple[int, int]]) -> Iterator[Escape]:
    """The escapes of quoted strings that are read as one, and what stands between them."""
    for number, (start, end) in enumerate(strings):
        if number:
            yield strings[number - 1][1] - 1, start + 1, ""
        yield from find(BACKSLASHES, source, start + 1, end - 1)


def _meaning(escape: str) -> str:
    if escape[0] == "&":
        meaning = html.unescape(escape)
    elif escape[1] in "uU" and len(escape) > 2:
        point = int(escape[2:].strip("{}"), 16)
        meaning = chr(point) if point < ord(ch.MARKUP) else ""
    elif escape[1] == "\n":
        return ""
    else:
        meaning = escape[1] if escape[1] in "'\"\\/" else {"n": "\n", "r": "\n", "t": "\t"}.get(escape[1], "")
    # A space is escaped only by someone who wants it kept.
    return ch.FIXED_SPACE if meaning in (" ", "\xa0") else meaning if len(meaning) == 1 else ch.OPAQUE


class Style:
    """Some files escape every Persian letter, and some only the half-space, which cannot be seen."""

    def __init__(self, source: str, mask: str) -> None:
        self._source, self._mask = source, mask

    def spell(self, text: str, start: int, end: int, flags: int) -> str:
        letter = _LAST_LETTER.match(self._mask, max(0, start - _NEAR), end)
        if letter and (model := _CODE_POINT.match(self._source, *letter.span(1))):
            return "".join(each if each.isascii() else _like(model, each) for each in text)
        usual = self._usual_zwnj
        allowed = Flag.ENTITIES if usual[0] == "&" else Flag.BACKSLASHES
        return text.replace(ch.ZWNJ, usual) if flags & allowed else text

    @cached_property
    def _usual_zwnj(self) -> str:
        escaped = [self._source[slice(*each.span())] for each in _ESCAPED_ZWNJ.finditer(self._mask)]
        escaped = [escape[0] for each in escaped if (escape := BOTH.match(each))]
        return escaped[0] if len(escaped) > self._source.count(ch.ZWNJ) else ch.ZWNJ


def _like(model: re.Match[str], character: str) -> str:
    head, digits, tail = model.groups()
    base = "d" if head == "&#" else "X" if digits.isupper() else "x"
    return f"{head}{ord(character):0{len(digits)}{base}}{tail}"
