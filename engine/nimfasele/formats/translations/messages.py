"""The text of one string or translation: placeholders, plural forms and tags stay as they are."""

import re
from typing import NamedTuple

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.markup import tags
from nimfasele.text import characters as ch


class Quoting(NamedTuple):
    escapes: re.Pattern[str] | None
    flags: int = 0
    # Characters whose spacing is syntax.
    syntax: re.Pattern[str] | None = None


ESCAPED = Quoting(escapes.BACKSLASHES, Flag.BACKSLASHES)
XML = Quoting(escapes.ENTITIES, Flag.ENTITIES)
RAW = Quoting(None, syntax=re.compile(r"\\.|''"))
# In YAML, a colon with a space after it starts a value.
UNQUOTED = Quoting(None, syntax=re.compile(":"))

_PLACEHOLDER = re.compile(
    r"%(?:\([^()\n]*\)|<\w+>)?[-+#0-9.$*]*+[A-Za-z@%]+[0-9]*|[%^][0-9]+(?:![a-z]+!)?|"
    r"%[^\s%]*[A-Za-z0-9_]%|:[A-Za-z_]\w*|@[.:][\w.:]+|"
    r"\$t\([^()\n]*\)|\$[A-Za-z0-9_]+\$?|\]\([^()\n]*\)|\[[0-9,* ]+\]|\[/?[A-Za-z][^][\n]*\]"
)
# Code as Markdown and Sphinx mark it. Of a Sphinx role with a label and a target, the label is prose.
_LITERAL = re.compile(r"(?<=[a-z]:)`(?P<label>[^`<>]+?) ?<[^`<>]+>`|(`{2,9}+)(?s:.*?)(?:\2(?!`)|\Z)|`[^`]*`")
# A message with one of these is a sample of code, or holds one that nothing sets apart.
_CODE = re.compile(
    r"""^[ \t]*+(?:>>>|\$) |(?<=[A-Za-z0-9_\]])(?: [-+:=!]?= |=["'[{]|\(["'[]|\([\w, ]{0,80}\)[:;]$)|\[["']""",
    re.MULTILINE,
)
_BRACES = re.compile(r"(\{\s*[\w.]+\s*,\s*(?:plural|select|selectordinal)\s*,)|[{}]")
# A comma with no space after it may part the items of a list that a program splits.
_TIGHT_SEPARATOR = re.compile(r"[,;](?![ \n])")
_SEPARATOR = re.compile("[,;،؛]")
# So may any in these: keywords that each end in a semicolon, and items with no space after any of their commas.
_is_list = re.compile(r"[^.؟!]*;\s*|[^\s.؟!]+|[^،؛.؟!]++(?:[،؛](?! )[^،؛.؟!]*+){2,}+").fullmatch
_PLURAL_BAR = re.compile(r"\|")
# GTK and WPF mark the access key of a menu item with an underscore.
_ACCESS_KEY = re.compile(rf"_(?<!\w_)(?={ch.LETTER}[^_]*+\Z)")
_may_hold_syntax = re.compile(r"[!-\-/-~]|[،؛](?! )").search


def embed(source: str, canvas: Canvas, start: int, end: int, quoting: Quoting, bulk: bool) -> None:
    if _may_hold_syntax(source, start, end):
        found = escapes.find(quoting.escapes, source, start, end) if quoting.escapes else ()
        canvas.embed(source, start, end, paint, found)
        paint_syntax(source, canvas, start, end, quoting)
    else:
        canvas.paint(start, end, Role.PROSE)
    canvas.flag(start, end, quoting.flags | (0 if bulk else Flag.HINT))


def paint_syntax(source: str, canvas: Canvas, start: int, end: int, quoting: Quoting) -> None:
    for mark in quoting.syntax.finditer(source, start, end) if quoting.syntax else ():
        canvas.paint(*mark.span(), Role.OPAQUE)


def paint(source: str, canvas: Canvas) -> None:
    if not _may_hold_syntax(source):
        return
    if "<" in source or "&" in source:
        tags.paint(source, canvas)
    canvas.paint_matches(_ACCESS_KEY, source, Role.MARKUP)
    canvas.paint_matches(_PLACEHOLDER, source, Role.OPAQUE)
    canvas.paint_matches(_PLURAL_BAR, source, Role.BREAK)
    for literal in _LITERAL.finditer(source):
        label_start, label_end = literal.span("label") if literal["label"] else (literal.end(), literal.end())
        canvas.paint(literal.start(), label_start, Role.BREAK if literal["label"] else Role.OPAQUE)
        canvas.paint(label_end, literal.end(), Role.BREAK)
    _paint_braces(source, canvas)
    if any(canvas.roles[code.start()] == Role.PROSE for code in _CODE.finditer(source)):
        canvas.flag(0, len(source), Flag.HINT)
    for separator in (_SEPARATOR if _is_list(source) else _TIGHT_SEPARATOR).finditer(source):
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
