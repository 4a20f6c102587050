"""The text of a comment or a docstring."""

import re

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.markup import tags

_MARKS = r"[ \t]*+(?:#+|//[/!]*|/\*[*!]*|\*+(?!/))"
_OPENER = re.compile(_MARKS)
_NOT_PROSE = re.compile(
    r"(?=[\n!-~])(?:"
    r"(?P<code>```.*?(?:```|\Z)|`+[^`\n]*`*|\{@[^{}]*+\}?|<(?P<name>code|pre|c|tt)\b.*?(?:</(?P=name)>|\Z)|"
    rf"(?-s:{escapes.BACKSLASHES.pattern}))|</?(?P<tag>[A-Za-z]++)[^<>\n]*+>|\n{_MARKS}|\*{{1,3}}/)",
    re.DOTALL,
)


def paint(source: str, canvas: Canvas, start: int, end: int) -> None:
    opener = _OPENER.match(source, start, end)
    start = opener.end() if opener else start
    canvas.paint(start, end, Role.PROSE)
    for found in _NOT_PROSE.finditer(source, start, end):
        role = Role.OPAQUE if found["code"] else Role.MARKUP if found["tag"] in tags.INLINE else Role.BREAK
        canvas.paint(*found.span(), role)
