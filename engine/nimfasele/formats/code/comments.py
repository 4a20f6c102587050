"""Comments and docstrings. Their examples are code, and what they quote may be a string from the code."""

import re

from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.markup import tags
from nimfasele.formats.translations.messages import LIST_SEPARATOR

_MARKS = re.compile(r"^[ \t]*+(?:#+|//[/!]*|/\*[*!]*|\*+(?!/))|\*{1,3}/", re.MULTILINE)
_BLANK_LINE = r"\n[ \t#/*!]*+(?=\n)"
_CODE = re.compile(
    r"(?s)(```+|~~~+).*?(?:\1|\Z)|`+[^`\n]*`*|\{@(?:[^{}]|\{[^{}]*\})*+\}?|<(code|pre|c|tt)\b.*?(?:</\2>|\Z)|"
    rf">>>.*?(?:{_BLANK_LINE}|\Z)|@example\b.*?(?=\n[ \t#/*]*@|\Z)|(?:Unordered o|O)utput:.*|"
    r"(?:\bgo:[a-z]+|#\s*(?:include|define)|(?<=#)!)[^\n]*"
)
_TAG = re.compile(r"</?([A-Za-z]+)[^<>\n]*>")
_QUOTED = re.compile(r"""(?<![A-Za-z])[A-Za-z]?(["']).*?(?:\1|$)|[=(][ \t]*/.*""", re.MULTILINE)


def paint(source: str, canvas: Canvas) -> None:
    for pattern in (_QUOTED, LIST_SEPARATOR):
        for doubtful in pattern.finditer(source):
            canvas.flag(*doubtful.span(), Flag.HINT)
    canvas.paint_matches(_MARKS, source, Role.BREAK)
    for tag in _TAG.finditer(source):
        canvas.paint(*tag.span(), Role.MARKUP if tag[1] in tags.INLINE else Role.BREAK)
    canvas.paint_matches(_CODE, source, Role.OPAQUE)
