"""Org: blocks of code, keywords, drawers, link targets, macros and maths are not prose."""

import re

from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.markup import front_matter, headings, patterns
from nimfasele.formats.markup.patterns import IN_PARAGRAPH, block, code, hint, mark, stop

_SHORT = rf"{IN_PARAGRAPH}{{0,999}}?"
_TABLE = patterns.Table(
    (block, r"^[ \t]*+(?i:#\+begin_(?P<kind>src|example|export|comment)\b(?s:.*?)(?:^[ \t]*#\+end_(?P=kind).*|\Z))"),
    (block, r"\\begin\{(?P<name>[A-Za-z*]+)\}(?s:.*?)(?:\\end\{(?P=name)\}|\Z)"),
    (stop, r"^[ \t]*+(?i:#\+(?:title|subtitle|caption|description):)"),
    (stop, r"^[ \t]*+(?:#|:|%%\(|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):).*"),
    (stop, r"^\*+ (?:[A-Z]+ )?(?:\[#.\] )?|^[ \t]*+(?:[-+*]|[0-9]+[.)]) (?:\[.\] )?"),
    (
        stop,
        r"(?: |(?<=\t)):\S+:[ \t]*$| :: |\||\\\\$",
    ),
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
_EMPHASIS = re.compile(
    r"""([*/_+=~])(?<![^\s('"{-].)(?=\S)(?:.{1,300}?|.{1,300}+\n.{1,300}?)(?<=\S)(\1)(?![^\s.,;:!?'")}-])"""
)
# Radio targets, whose words are links wherever they stand, and the keywords that a headline may start with.
_RADIO_TARGET = re.compile(r"<<<([^<>\n]+)>>>")
_KEYWORDS = re.compile(r"^[ \t]*+#\+(?:seq_|typ_)?todo:(.*)", re.MULTILINE | re.IGNORECASE)
_KEYWORD = re.compile(r"(?<!\S)[^\s|(]+")
# Code may read a table or a list that has a name, and a formula may read its table.
_DATA = re.compile(
    r"^[ \t]*+#\+(?:(?:tbl)?name|results)\b.*+(?:\n[ \t]*+#\+.*+){0,9}((?:\n[ \t]*+(?:[-+|]|[0-9]++[.)]).*+)++)|"
    r"(?:^[ \t]*+\|.*+\n)++([ \t]*+#\+tblfm)?",
    re.MULTILINE | re.IGNORECASE,
)
_OPENER = re.compile(r"(?<![^\s(])[=~$](?=\S)|\[\[|\\\(")
_HEADING = re.compile(
    r"^\ufeff?\*+ +(?:[A-Z]+ +)?(?:\[#.\] +)?([^\r\n]*?)(?:[ \t]++:\S+:)?(?=[ \t]*+(?:\r|$))", re.MULTILINE
)
_LINK = re.compile(r"\[\[(?:file:[^][:]*::)?\*?([^][]{1,999})\]")


def paint(source: str, canvas: Canvas) -> None:
    canvas.embed(source, front_matter.paint(source, canvas), len(source), _paint_body)


def _paint_body(source: str, canvas: Canvas) -> None:
    _TABLE.paint(source, canvas)
    _paint_emphasis(source, canvas)
    for data in _DATA.finditer(source):
        if data.lastindex:
            hint(canvas, *data.span())
    keywords = (word for line in _KEYWORDS.finditer(source) for word in _KEYWORD.finditer(source, *line.span(1)))
    declared = [(each.start(), each[1]) for each in _RADIO_TARGET.finditer(source)]
    patterns.hint_declared(source, canvas, declared + [(word.start(), f"* {word[0]}") for word in keywords])
    headings.flag_repeated(source, canvas, _HEADING, _LINK)
    patterns.read_paragraphs(source, canvas, _OPENER)


def _paint_emphasis(source: str, canvas: Canvas) -> None:
    """It opens and closes only beside a space or an ASCII mark, so such a mark is part of the markup."""
    at = 0
    while emphasis := _EMPHASIS.search(source, at):
        start, end = emphasis.span()
        at = start + 1  # one may stand inside another
        is_code = emphasis[1] in "=~" and canvas.roles[start] == Role.OPAQUE
        if is_code or (emphasis[1] not in "=~" and canvas.roles[start] == canvas.roles[end - 1] == Role.PROSE):
            for mark_at in () if is_code else (start, end - 1):
                canvas.paint(mark_at, mark_at + 1, Role.MARKUP)
            for beside in (start - 1, end):
                if source[beside : beside + 1] in (",", ";", "?", '"') and canvas.roles[beside] == Role.PROSE:
                    canvas.paint(beside, beside + 1, Role.MARKUP)


def links(source: str, mask: str) -> headings.RepeatingLinks:
    return headings.RepeatingLinks(source, _HEADING, _LINK)
