"""AsciiDoc: listings, literal paragraphs, attributes, macros and passthroughs are not prose."""

import re

from nimfasele.formats.canvas import Canvas
from nimfasele.formats.markup import front_matter, headings, patterns
from nimfasele.formats.markup.patterns import IN_PARAGRAPH, block, code, mark, stop

_SHORT = rf"{IN_PARAGRAPH}{{0,999}}?"
_MARKER = r"(?:[*.]+|-|[0-9]+\.|<[0-9.]+>) +(?:\[.\] )?"
_VERBATIM = (
    r"\[\"?(?:source|listing|literal|verse|pass|stem|latexmath|asciimath|comment|plantuml|mermaid|,|"
    r".*(?:format|separator)=|.*cols=\"?[0-9,;*%~.<>^ adehs]*+[lm])"
)
# A block starts a line, or a cell of a table.
_BLOCK_START = r"(?:^|(?<=a\|)|(?<=a\| ))"
_ATTRIBUTE_LINES = r"(?:\n(?:\[.*\]|\.[^\s.].*|(?=\n)))*+"
_LITERAL = rf"[ \t]++(?!{_MARKER})\S.*(?:\n[ \t]*+\S.*+)*"
# An indented line is a literal, unless it goes on with the words of a paragraph.
_AFTER_ONE_LINE = re.compile(
    rf"^(?:(?:=+ |\.[^\s.]|//|:!?[\w-]+!?:|[a-z]+::\S).*+|.*[]|][ \t]*+|[ -/:-@[-`{{-~]++)\n({_LITERAL})", re.MULTILINE
)
_CELL = "[0-9.+*<>^]{0,8}"
# Such a title is one only while its length is within one of that of the line under it.
_LENGTHS = "|".join(rf".{{{length - 1},{length + 1}}}\n.{{{length}}}$" for length in range(2, 120))
_UNDERLINED = rf"(?:(?<![^\n]\n)|(?<=\]\n))^(?=(?:[^\W_]|«).*\n(?:=+|-+|~+|\^+|\++)$)(?:{_LENGTHS})"
_TABLE = patterns.Table(
    (stop, _UNDERLINED),
    (
        block,
        _BLOCK_START + r"(?P<fence>-{4,}|\.{4,}|\+{4,}|/{4,}|[,:]===+|```)\w*[ \t]*$(?s:.*?)(?:^(?P=fence)[ \t]*$|\Z)",
    ),
    (
        block,
        rf"{_BLOCK_START}{_VERBATIM}.*{_ATTRIBUTE_LINES}\n"
        r"(?P<open>-{2,}|[.+_]{4,}|\|===+) *$(?s:.*?)(?:^(?P=open) *$|\Z)",
    ),
    (block, rf"{_BLOCK_START}{_VERBATIM}.*{_ATTRIBUTE_LINES}(?:\n(?!```)[ \t]*+\S.*+)*"),
    (block, rf"(?:\A|^[ \t]*+\n|(?<=[]+=*_-]\n)){_LITERAL}"),
    (
        stop,
        r"^(?::!?[\w-]+!?:(?:.* \\\n)*.*|//.*|\[.*\][ \t]*$|[a-z]+::\S.*|(?:[=*_]{4,}|--|\+|'''|<<<|\|===+)[ \t]*$)",
    ),
    (block, rf"(?<!\S){_CELL}[lm]\|[^|]*?(?={_CELL}[a-z]?\||\Z)"),
    (stop, rf"^[=#]+ +|^[ \t]*+{_MARKER}|^\.(?=[^\s.])|^[A-Z]+: | ?(?::{{2,4}}|;;)(?=\s)| \+$|{_CELL}[a-z]?\|"),
    # One backtick closes only at the end of a word.
    (code, rf"(?<![\w`])`(?!`){_SHORT}`(?!\w)"),
    (block, rf"^>\n> {_LITERAL}"),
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
# Commas and semicolons part the fields of a header and of a quote's source. An attribute hides a title's anchor.
_NEAR_SYNTAX = re.compile(
    rf'{patterns.NEAR_NUMBER}|{patterns.NEAR_FIELD}|^= .*\n(.+(?:\n.+)?)|^"{_SHORT}"\n-- .*|^==+ .*\{{.*', re.MULTILINE
)
_OPENER = re.compile(r"`|<<|(?<=[a-z]:)\[")
_HEADING = re.compile(r"^\ufeff?(?:[=#]+ +|\.(?=[^\s.]))([^\r\n]*[^\s])", re.MULTILINE)
_LINK = re.compile(r"(?:<<|xref:|link:(?=#))(?:[^<>#\s]*#)?([^<>,[]{1,300})[>,[]")


def paint(source: str, canvas: Canvas) -> None:
    canvas.embed(source, front_matter.paint(source, canvas), len(source), _paint_body)


def _paint_body(source: str, canvas: Canvas) -> None:
    _TABLE.paint(source, canvas)
    for literal in _AFTER_ONE_LINE.finditer(source):
        block(canvas, *literal.span(1))
    patterns.hint_matches(_NEAR_SYNTAX, source, canvas)
    headings.flag_repeated(source, canvas, _HEADING, _LINK)
    patterns.read_paragraphs(source, canvas, _OPENER)


def links(source: str, mask: str) -> headings.RepeatingLinks:
    return headings.RepeatingLinks(source, _HEADING, _LINK)
