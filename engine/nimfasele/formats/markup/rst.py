"""reStructuredText. The body of a directive is prose only if the directive is known to hold prose."""

import re
from collections.abc import Iterable, Iterator

from nimfasele.formats.canvas import Canvas, Flag, Role, blanked
from nimfasele.formats.markup import headings, patterns
from nimfasele.formats.markup.patterns import IN_PARAGRAPH, block, code, mark, stop
from nimfasele.text.edits import Edit

_NOTES = "attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|admonition|topic|sidebar|rubric"
_BODIES = (
    "figure|glossary|list-table|container|only|epigraph|highlights|pull-quote|compound|version(?:added|changed)|deprecated|"
    "(?:[a-z]+:)?(?:function|class|method|attribute|module|data|option)|tabs?|tab-item|tab-set|dropdown|card"
)
_MARKERS = r"(?:(?:[-*+•]|\(?(?:[0-9]+|#|[A-Za-z])[.)]) +)"
_ADORNMENT = r"(?P<rule>[!-/:-@[-`{-~])(?P=rule)*+[ \t]*$"

_ITEM = rf"^[ \t]*+(?::[^:`\n]+: +)?{_MARKERS}*+"
_OPTIONS = r"(?:\n[ \t]+\S.*)*"
_TABLE = patterns.Table(
    (stop, rf"^[ \t]*+{_MARKERS}*+\.\. +(?:(?i:{_NOTES}) ?::|\[[^]\s]+\])"),
    (stop, rf"^[ \t]*+{_MARKERS}*+\.\. +(?i:{_BODIES}) ?::.*{_OPTIONS}"),
    (block, rf"^(?P<indent>[ \t]*+){_MARKERS}*+(?:\.\.|__)(?: .*|$)(?:\s*\n(?P=indent)[ \t]+\S.*)*"),
    (block, rf"{_ITEM}(?:>>>.*(?:\n[ \t]*+\S.*+)*|\+-[-+]++ *(?:\n[ \t]*[+|].*)*)"),
    (block, rf"{_ITEM}=++(?: +=+)++ *$(?s:.*?)(?:^[ \t]*+=++(?: +=+)++ *(?=\n[ \t]*\n|\n?\Z)|\Z)"),
    (stop, r"^[ \t]*+:(?:name|class|slug|tags|category|url|save_as|authors?):.*"),
    (stop, rf"^[ \t]*+(?:{_MARKERS}++|\|(?= |$)|:[^:`\n]+:(?=\s)|{_ADORNMENT})"),
    # An option before its description, a term before its classifier, and the announcement of a literal block.
    (stop, r"^[ \t]*+(?:--?|/)[A-Za-z0-9]\S*+(?: [!-~]++)*+  +| : (?=.{0,300}\n[ \t]+\S)| ?::[ \t]*$"),
    (
        code,
        rf"``{IN_PARAGRAPH}{{1,999}}?``+|(?::[\w.+:-]{{1,40}}:)?`(?:(?!`){IN_PARAGRAPH}){{1,999}}`(?:__?|:[\w.+-]+:)?",
    ),
    (code, r"\|(?=\S)[^|\n]++(?:\n[^|\n]+[^|\s])?\|_{0,2}|\[[^][\s]+\]_"),
    (mark, r"\*+|\\.?"),
)
_NEAR_SYNTAX = re.compile(
    rf"{patterns.NEAR_NUMBER}|{patterns.NEAR_FIELD}|{_ITEM}\( *(?:[0-9]+|#|[A-Za-z]) *\)", re.MULTILINE
)
# The last line of a paragraph that announces a literal block.
_ANNOUNCEMENT = re.compile(rf"^([ \t]*+{_MARKERS}*+)(?!\.\. +[^\s[]+ ?::[ \t]*$)(.*)::[ \t]*$", re.MULTILINE)
_GLOSSARY = re.compile(
    r"^(?P<indent>[ \t]*+)\.\. +glossary ?::(?=\s*\n(?P<terms>[ \t]++))(?:\s*\n(?P=indent)[ \t]+\S.*)*", re.MULTILINE
)
_NOTE_INDENTATION = 3
_OPENER = re.compile("`")
_HEADING = re.compile(rf"^\ufeff?[ \t]*+([^\r\n]*[^\s])[ \t]*+\r?\n(?P<line>{_ADORNMENT[:-1]})(?=\r|$)", re.MULTILINE)
_LINK = re.compile(
    r"`([^`<>]{1,300})`_|<([^<>`]{1,300})_>`|:ref:`(?:[^`<>]{0,300}<)?(?:[\w/-]+:)?([^`<>]{1,300})>?`|"
    r"(?<!\S)([^\s`]+?)_\b"
)


def paint(source: str, canvas: Canvas) -> None:
    literals = list(_literal_blocks(source))
    _TABLE.paint(blanked(source, literals, " "), canvas)
    for start, end in literals:
        block(canvas, start, end)
    patterns.hint_matches(_NEAR_SYNTAX, source, canvas)
    for glossary in _GLOSSARY.finditer(source):
        # Other pages refer to a term by its text.
        for term in re.compile(rf"\n{glossary['terms']}\S.*").finditer(source, *glossary.span()):
            canvas.flag(*term.span(), Flag.HINT)
            canvas.paint(term.end(), term.end() + 1, Role.BREAK)
    for heading in _HEADING.finditer(source):
        # A title may not outgrow the line under it, even with a new space after every second letter.
        if 1.5 * (heading.end(1) - heading.start()) > len(heading["line"].rstrip()):
            canvas.flag(*heading.span(1), Flag.FULL)
    headings.flag_repeated(source, canvas, _HEADING, _LINK)
    patterns.read_paragraphs(source, canvas, _OPENER)


class _Links(headings.RepeatingLinks):
    def companions(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """The lines around a title grow with it."""
        edits = list(edits)
        yield from super().companions(edits)
        for index, text in headings.mended(self._source, self._headings, edits).items():
            title = self._titles[index]
            if (growth := len(text) - len(title[1])) > 0:
                overline_end = title.start() - 1 - self._source.endswith("\r\n", 0, title.start())
                has_overline = title.start() and self._source.endswith(title["line"], 0, overline_end)
                starts = [title.start("line"), *([overline_end - len(title["line"])] if has_overline else [])]
                yield from (Edit(start, start, title["rule"] * growth) for start in starts)


def links(source: str, mask: str) -> _Links:
    return _Links(source, _HEADING, _LINK)


def _literal_blocks(source: str) -> Iterator[tuple[int, int]]:
    """Such a block is indented deeper than the paragraph before it, or each of its lines starts with one mark."""
    at = 0
    while line := _ANNOUNCEMENT.search(source, at):
        depth = len(line[1].expandtabs()) + (_NOTE_INDENTATION if line[2].startswith("..") else 0)
        deeper = rf"(?:\s*\n(?: {{{depth}}} | *\t)[ \t]*\S.*)+"
        quoted = rf"\s*\n {{{depth}}}([!-/:-@[-`{{-~]).*(?:\n *\1.*)*"
        literal = re.compile(f"{deeper}|{quoted}").match(source, line.end())
        at = literal.end() if literal else line.end()
        if literal:
            yield line.end() + 1, at
