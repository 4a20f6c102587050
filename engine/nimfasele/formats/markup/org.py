"""Org: blocks of code, keywords, drawers, link targets, macros and maths are not prose."""

import re

from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.markup import headings, patterns
from nimfasele.formats.markup.patterns import IN_PARAGRAPH, block, code, hint, mark, stop
from nimfasele.text.edits import Edit

_SHORT = rf"{IN_PARAGRAPH}{{0,999}}?"
_TABLE = patterns.Table(
    (block, r"^[ \t]*+(?i:#\+begin_(?P<kind>src|example|export|comment)\b(?s:.*?)(?:^[ \t]*#\+end_(?P=kind).*|\Z))"),
    (block, r"\\begin\{(?P<name>[A-Za-z*]+)\}(?s:.*?)(?:\\end\{(?P=name)\}|\Z)"),
    (stop, r"^[ \t]*+(?i:#\+(?:title|subtitle|caption|description):)"),
    (stop, r"^[ \t]*+(?:#|:|%%\(|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):).*"),
    (stop, r"^\*+ (?:[A-Z]+ )?(?:\[#.\] )?|^[ \t]*+(?:[-+*]|[0-9]+[.)]) (?:\[.\] )?| :\S+:[ \t]*$| :: |\||\\\\$"),
    (hint, patterns.NEAR_NUMBER),
    (mark, r"\[\[[^][]{1,999}\]\[|\]\]"),
    (stop, r"\[fn:[^]:\s]*:"),
    (code, rf"\[\[[^][]{{1,999}}\]\]|\[(?:fn|cite)[:/][^][\n]*\]|<<<?[^<>\n]+>>>?|<[a-z]+:[^<>\n]*>|@@{_SHORT}@@"),
    (
        code,
        r"\{\{\{[^{}]{1,999}\}\}\}|(?:src|call)_[\w-]++(?:\[[^][\n]*\])?(?:\{.*\}|\(.*\))|\\[A-Za-z]++(?:\{[^{}\n]*\})*",
    ),
    (code, rf"(?<!\w)(?P<fence>[=~]|\$\$?)(?=\S){_SHORT}(?<=\S)(?P=fence)(?!\w)|\\\({_SHORT}\\\)"),
    (code, rf"(?:\\\[|\$\$){IN_PARAGRAPH}*?(?:\\\]|\$\$|{patterns.PARAGRAPH_END})"),
)
_EMPHASIS = re.compile(r"""(?<![^\s('"{-])([*/_+])(?=\S).{1,300}?(?<=\S)(\1)(?![^\s.,;:!?'")}-])""")
_OPENER = re.compile(r"(?<![^\s(])[=~$](?=\S)|\[\[|\\\(")
_HEADING = re.compile(
    r"^\ufeff?\*+ +(?:[A-Z]+ +)?(?:\[#.\] +)?([^\r\n]*?)(?: +:\S+:)?(?=[ \t]*+(?:\r|$))", re.MULTILINE
)
_LINK = re.compile(r"\[\[(?:file:[^][:]*::)?\*?([^][]{1,999})\]")


def paint(source: str, canvas: Canvas) -> None:
    _TABLE.paint(source, canvas)
    for emphasis in _EMPHASIS.finditer(source):
        if canvas.roles[emphasis.start(1)] == canvas.roles[emphasis.start(2)] == Role.PROSE:
            canvas.paint(*emphasis.span(1), Role.MARKUP)
            canvas.paint(*emphasis.span(2), Role.MARKUP)
    headings.flag_repeated(source, canvas, _HEADING, _LINK)
    patterns.read_paragraphs(source, canvas, _OPENER)


def companions(source: str, mask: str, edit: Edit) -> list[Edit]:
    return headings.relinked(source, edit, _HEADING, _LINK)
