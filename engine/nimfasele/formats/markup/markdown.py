"""Markdown, with what sites and Pandoc add to CommonMark: front matter, templates, admonitions, TeX and tables."""

import re

from nimfasele.formats.canvas import Canvas, Flag, Role, blanked, next_or_end
from nimfasele.formats.markup import anchors, commonmark, front_matter, headings, tags, templates
from nimfasele.formats.markup.patterns import IN_PARAGRAPH, NEAR_NUMBER
from nimfasele.formats.translations import messages
from nimfasele.text.edits import apply_edits

# The parser is shown these as list items, since their bodies are indented in the same way.
_ADMONITION = re.compile(r'^[ \t]*+((?:!!!|\?\?\?\+?|===[!+]?) +[\w"].*)', re.MULTILINE)
_DEFINITION = re.compile(r"^( *+)[:~](?=[ \t]+\S)", re.MULTILINE)
_TITLE = re.compile(r'[!?].*?"([^"]*)"')
_CODE = re.compile(
    # TeX, where the parser sees none.
    rf"\\\({IN_PARAGRAPH}*?(?:\\\)|(?P<open>(?=\n[ \t]*\n|\Z)))|"
    r"\\\[(?:[^\\\n]|\\[^][]|\n(?![ \t]*\n))*+\\\]|"
    r"\\\[(?=[ \t]*\n)(?s:.*?)(?:\\\]|\Z)|\$\$(?<![^\n]..)(?=[ \t]*\n)(?s:.*?)(?:\$\$|\Z)|"
    r"\\begin\{(?P<name>[A-Za-z*]+)\}(?s:.*?)(?:\\end\{(?P=name)\}|\Z)|\\[a-z]+\{[^{}\n]*\}|"
    # A target with a space in it, which a fix would turn into a link.
    r"\]\([^()\n]*\)?"
)
# Code that the parser takes for HTML's text, as right under a <details> tag.
_FENCE = re.compile("```+|~~~+")
_LAID_OUT = re.compile(
    # Pandoc's tables, whose columns are known by their places, and lines that are only markup.
    r"^(?:[ \t]*+\+[-=:]{2}[-=:+]*+ *(?:\n[ \t]*[+|].*)*|"
    r"(?:[ \t]*+\S.*+\n)? *+-{3,}+(?: +-{3,}+)+ *(?:\n[ \t]*+\S.*+)*|"
    r"[ \t]*+(?::::|///|--8<--|\*\[.*\]:).*)",
    re.MULTILINE,
)
# With one space more or less, these would become a list item or the definition of a link.
_NEAR_MISS = re.compile(
    rf"{NEAR_NUMBER}|^[ \t>]*+(?:[-*+] +)*+(?::|\[(?!\^)[^][\n]+\] *+:(?: *+\S++){{0,3}} *$)", re.MULTILINE
)
_OPENER = re.compile(templates.OPENER)


def paint(source: str, canvas: Canvas) -> None:
    body = front_matter.paint(source, canvas)
    canvas.embed(source, body, len(source), paint_body)


def paint_body(source: str, canvas: Canvas) -> None:
    admonitions = list(_ADMONITION.finditer(source))
    shown = apply_edits(source, [(*each.span(1), "-   #".ljust(len(each[1]))) for each in admonitions])
    reader = commonmark.Reader(_DEFINITION.sub(r"\1-", shown), canvas)
    reader.run()
    found = list(templates.find(source, _OPENER, canvas))
    if reader.html:
        _paint_html(blanked(source, [tag[:2] for tag in found if tag.closed], "x"), reader.html, canvas)
    for admonition in admonitions:
        if canvas.roles[admonition.end() - 1] != Role.OPAQUE and (title := _TITLE.match(source, *admonition.span(1))):
            canvas.embed(source, *title.span(1), messages.paint)
    _paint_extensions(source, canvas)
    templates.paint(found, canvas)
    headings.flag_linked(canvas, anchors.links(source), reader.headings)


def links(source: str, mask: str) -> anchors.Anchors:
    # As `paint` sees it, but with each character in its place.
    shown = re.sub("\r|\\A\ufeff", "\n", source.replace("\r\n", " \n"))
    canvas = Canvas(len(shown))
    body = front_matter.paint(shown, canvas)
    found = _headings("\n" * body + shown[body:], canvas)
    labels = frozenset(canvas.names.values())

    def text_of(heading: str) -> str:
        return "".join(text for *_, text in _headings(heading, Canvas(len(heading), labels)))

    return anchors.Anchors(source, mask, found, text_of)


def _headings(source: str, canvas: Canvas) -> list[headings.Heading]:
    reader = commonmark.Reader(source, canvas)
    reader.run()
    return reader.headings


def _paint_html(source: str, spans: list[tuple[int, int]], canvas: Canvas) -> None:
    edges = [0, *(edge for span in spans for edge in span), len(source)]
    shown = blanked(source, zip(edges[::2], edges[1::2], strict=True), " ")
    tags.paint(shown, canvas)
    at = 0
    while fence := _FENCE.search(shown, at):
        at = next_or_end(source, fence[0], fence.end()) + len(fence[0])
        canvas.hide(fence.start(), at)


def _paint_extensions(source: str, canvas: Canvas) -> None:
    for pattern in (_CODE, _LAID_OUT):
        at = 0
        while found := pattern.search(source, at):
            start, at = found.span()
            if canvas.roles[start] == Role.OPAQUE or (source[start] == "]" and canvas.roles[start] != Role.PROSE):
                at = start + 1
            elif found.lastgroup == "open":
                canvas.flag(start, at, Flag.UNCLOSED)
                canvas.flag(start + 1, at, Flag.HELD)
            else:
                canvas.hide(start, at)
    for line in _NEAR_MISS.finditer(source):
        canvas.flag(*line.span(), Flag.HINT)
