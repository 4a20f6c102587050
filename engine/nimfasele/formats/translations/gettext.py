"""gettext catalogues: only translations are prose, and not that of the header."""

import re

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.catalog import is_foreign
from nimfasele.formats.translations import messages

_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
# The comment is how po4a marks a block of code.
_FIELD = re.compile(
    rf"^[ \t]*+(msgid|msgstr)(?:\[\d+\])?((?:\s*+{_STRING.pattern})++)|"
    r"^#\. type: (?i:fenced code|code|verbatim|delimited block [-.])",
    re.MULTILINE,
)
_LANGUAGE = re.compile(r"Language: *([\w@-]+)")


def paint(source: str, canvas: Canvas) -> None:
    canvas.paint(0, len(source), Role.BREAK)
    in_header = is_code = code_follows = False
    for field in _FIELD.finditer(source):
        if not field[1]:
            code_follows = True
        elif field[1] == "msgid":
            canvas.cuts[field.start()] = "#. type: code\n" if code_follows else "\n"
            is_code, code_follows = code_follows, False
            in_header = not field[2].strip(' \t\n"')
        elif is_code:
            continue
        elif not in_header:
            strings = [string.span() for string in _STRING.finditer(source, *field.span(2))]
            # gettext knows no \u escape, so a fix is never written as one.
            canvas.embed(source, strings[0][0] + 1, field.end() - 1, messages.paint, escapes.joined(source, strings))
        elif (language := _LANGUAGE.search(field[2])) and is_foreign(language[1]):
            return
