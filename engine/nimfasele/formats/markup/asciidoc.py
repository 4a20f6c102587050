"""AsciiDoc: listings, literal paragraphs, attributes, macros and passthroughs are not prose."""

import re

from nimfasele.findings import Edit
from nimfasele.formats.canvas import Canvas
from nimfasele.formats.markup import headings, patterns
from nimfasele.formats.markup.patterns import IN_PARAGRAPH, block, code, hint, mark, stop

_SHORT = rf"{IN_PARAGRAPH}{{0,999}}?"
_MARKER = r"(?:[*.]+|-|[0-9]+\.|<[0-9.]+>) +(?:\[.\] )?"
_VERBATIM = (
    r"\[(?:source|listing|literal|pass|stem|latexmath|asciimath|comment|plantuml|mermaid|,|.*(?:format|separator)=)"
)
_ATTRIBUTE_LINES = r"(?:\n(?:\[.*\]|\.[^\s.].*))*"
_LITERAL = rf"[ \t]++(?!{_MARKER})\S.*(?:\n[ \t]*+\S.*+)*"
_UNDER_HEADING = re.compile(rf"^=+ .*\n({_LITERAL})", re.MULTILINE)
_TABLE = patterns.Table(
    (block, r"^(?P<fence>-{4,}|\.{4,}|\+{4,}|/{4,}|[,:]===+|```)\w*[ \t]*$(?s:.*?)(?:^(?P=fence)[ \t]*$|\Z)"),
    (
        block,
        rf"^{_VERBATIM}.*{_ATTRIBUTE_LINES}\n(?P<open>-{{2,}}|\.{{4,}}|\+{{4,}}|\|===+) *$(?s:.*?)(?:^(?P=open) *$|\Z)",
    ),
    (block, rf"^{_VERBATIM}.*(?:\n(?!```)[ \t]*+\S.*+)*"),
    (block, rf"(?:\A|^[ \t]*+\n|(?<=[]+=*_-]\n)){_LITERAL}"),
    (
        stop,
        r"^(?::!?[\w-]+!?:(?:.* \\\n)*.*|//.*|\[.*\][ \t]*$|[a-z]+::\S.*|(?:[=*_]{4,}|--|\+|'''|<<<|\|===+)[ \t]*$)",
    ),
    (stop, rf"^[=#]+ +|^[ \t]*+{_MARKER}|^\.(?=[^\s.])|^[A-Z]+: | ?(?::{2, 4}|;;)(?=\s)| \+$|[0-9.+*<>^a-z]{{0,8}}\|"),
    (hint, patterns.NEAR_NUMBER),
    (code, rf"(?P<quote>``?|\+{{2,3}}|\$\$|(?<!\w)\+(?=\S)){_SHORT}(?P=quote)"),
    (stop, r"footnote:[\w-]*\["),
    (mark, r"(?:(?:link|xref|mailto):|https?://)[^\s[]++\[(?=[^]=\n]+\])|<<[^<>,\n]+,|>>"),
    (
        code,
        rf"(?<![a-z])[a-z]++:(?!\s)[^[\n]{{0,200}}\[{_SHORT}(?<!\\)\]|<<[^<>]{{1,999}}>>|\[\[[^][\n]*\]\]+|\{{[^{{}}\n]*\}}",
    ),
    (code, r"\(\(\([^()\n]*\)\)\)|\[[^][\n]*\](?=[#*_`])|[~^]\S{1,40}(?: \S{1,40})?[~^]"),
    (mark, r"(?<!\w)[*_#]++(?=\S)|(?<=\S)[*_#]++(?!\w)"),
)
_OPENER = re.compile(r"`|<<|(?<=[a-z]:)\[")
_HEADING = re.compile(r"^\ufeff?[=#]+ +([^\r\n]*[^\s])", re.MULTILINE)
_LINK = re.compile(r"(?:<<|xref:)(?:[^<>#\s]*#)?([^<>,[\r\n]+)")


def paint(source: str, canvas: Canvas) -> None:
    _TABLE.paint(source, canvas)
    for literal in _UNDER_HEADING.finditer(source):
        block(canvas, *literal.span(1))
    headings.flag_repeated(source, canvas, _HEADING, _LINK)
    patterns.read_paragraphs(source, canvas, _OPENER)


def companions(source: str, mask: str, edit: Edit) -> list[Edit]:
    return headings.relinked(source, edit, _HEADING, _LINK)
