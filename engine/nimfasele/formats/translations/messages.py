"""The text of one string or translation: placeholders, plural forms and tags stay as they are."""

import re
from typing import NamedTuple

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.markup import tags


class Quoting(NamedTuple):
    escapes: re.Pattern[str] | None
    flags: int = 0
    # Characters whose spacing is syntax.
    syntax: re.Pattern[str] | None = None


ESCAPED = Quoting(escapes.BACKSLASHES, Flag.BACKSLASHES)
RAW = Quoting(None, syntax=re.compile(r"\\.|''"))
# In YAML, a colon with a space after it starts a value.
UNQUOTED = Quoting(None, syntax=re.compile(":"))

_PLACEHOLDER = re.compile(
    r"%(?:\([^()\n]*\)|<\w+>)?[-+#0-9.$*]*[A-Za-z@%]+|%[0-9]+|%[^\s%]*[A-Za-z0-9_]%|:[A-Za-z_]\w*|@[.:][\w.:]+|"
    r"\$t\([^()\n]*\)|\$[A-Za-z0-9_]+\$?|\]\([^()\n]*\)|\[[0-9,* ]+\]|\[/?[A-Za-z][^][\n]*\]|`[^`]*`"
)
_BRACES = re.compile(r"(\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,)|[{}]")
# A comma with no space after it may part the items of a list that a program splits.
LIST_SEPARATOR = re.compile(r"[,;](?![ \n])")
_PLURAL_BAR = re.compile(r"\|")


def embed(source: str, canvas: Canvas, start: int, end: int, quoting: Quoting, bulk: bool) -> None:
    canvas.embed(
        source, start, end, paint, escapes.find(quoting.escapes, source, start, end) if quoting.escapes else ()
    )
    canvas.flag(start, end, quoting.flags | (0 if bulk else Flag.HINT))
    for mark in quoting.syntax.finditer(source, start, end) if quoting.syntax else ():
        canvas.paint(*mark.span(), Role.OPAQUE)


def paint(source: str, canvas: Canvas) -> None:
    if "<" in source or "&" in source:
        tags.paint(source, canvas)
    canvas.paint_matches(_PLACEHOLDER, source, Role.OPAQUE)
    canvas.paint_matches(_PLURAL_BAR, source, Role.BREAK)
    _paint_braces(source, canvas)
    for separator in LIST_SEPARATOR.finditer(source):
        if canvas.roles[separator.start()] == Role.PROSE:
            canvas.flag(*separator.span(), Flag.HINT)


def _paint_braces(source: str, canvas: Canvas) -> None:
    """Braces hold a placeholder, or an ICU choice, in which inner braces hold text again."""
    roles, done = [Role.PROSE], 0
    for brace in _BRACES.finditer(source):
        outer = roles[-1]
        if brace[0] == "}":
            if len(roles) > 1:
                roles.pop()
        else:
            roles.append(Role.PROSE if outer == Role.BREAK else Role.BREAK if brace[1] else Role.OPAQUE)
        if outer != Role.PROSE:
            canvas.paint(done, brace.start(), outer)
        canvas.paint(*brace.span(), Role.BREAK if Role.BREAK in (outer, roles[-1]) else Role.OPAQUE)
        done = brace.end()
    if roles[-1] != Role.PROSE:
        canvas.paint(done, len(source), roles[-1])
