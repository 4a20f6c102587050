"""MDX: Markdown with imports, JSX tags and expressions, in which indentation never means code."""

import re
from collections.abc import Iterator

from nimfasele.formats.canvas import Canvas, Flag, Role, blanked, next_or_end
from nimfasele.formats.markup import front_matter, markdown, tags, templates
from nimfasele.formats.markup.markdown import links

__all__ = ["links", "paint"]

_TOKEN = re.compile(
    r"(?P<fence>^(?:[ \t>]|[-*+] |[0-9]+\. )*+(?P<marks>```+(?!.*`)|~~~+)"
    r"(?s:.*?)(?:^[ \t>]*(?P=marks)[`~]*[ \t]*$|\Z))|"
    r"(?P<module>^(?:import|export) )|(?P<tag></?(?:[A-Za-z][\w.:-]*+(?![:@]|//)|(?=>)))|\{|"
    r"(?P<skip>\\.|(?P<quote>(?<!`)`++|\$\$)(?:[^\n]|\n(?![ \t]*\n)){1,999}?(?P=quote))",
    re.MULTILINE,
)
_IN_TAG = re.compile(r""""[^"]*"?|'[^']*'?|[{>]""")
_IN_MODULE = re.compile(r"[\[({]|`[^`]*`?|\n[ \t]*\n")
_INDENTATION = re.compile(r"^[ \t]+", re.MULTILINE)
_CODE_ELEMENT = re.compile(r"[A-Za-z]*(?:Code|Math|Mermaid|Terminal)[A-Za-z]*")


def paint(source: str, canvas: Canvas) -> None:
    body = front_matter.paint(source, canvas)
    found = list(_syntax(source, body, canvas))
    shown = blanked(source, [(start, end) for start, end, _ in found], "x")
    indentation = [(*each.span(), "") for each in _INDENTATION.finditer(shown, body)]
    canvas.embed(shown, body, len(source), markdown.paint_body, indentation)
    for start, end, role in found:
        canvas.hide(start, end, role)


def _syntax(source: str, at: int, canvas: Canvas) -> Iterator[tuple[int, int, Role]]:
    while token := _TOKEN.search(source, at):
        start, at = token.span()
        if token.lastgroup == "fence":
            canvas.flag(start + 1, at, Flag.HELD)
        elif token.lastgroup == "module":
            at = _past(_IN_MODULE, source, at)
            yield start, at, Role.BREAK
        elif token.lastgroup == "tag":
            at, name = _past(_IN_TAG, source, at), token[0].lstrip("</")
            is_code = name in tags.NOT_PROSE or (_CODE_ELEMENT.fullmatch(name) and not name.endswith(("Group", "Tabs")))
            if is_code and token[0][1] != "/" and not source.endswith("/>", 0, at):
                at = next_or_end(source, f"</{name}", at)
            yield start, at, Role.OPAQUE if is_code else Role.MARKUP if name in tags.INLINE else Role.BREAK
        elif token[0] == "{":
            at = templates.bracketed(source, start, paragraphs=True).end
            yield start, at, Role.OPAQUE


def _past(pattern: re.Pattern[str], source: str, at: int) -> int:
    """The end of a tag or of a module's statement, with the brackets and strings in it passed over."""
    while token := pattern.search(source, at):
        if token[0][0] in ">\n":
            return token.start() + (token[0] == ">")
        at = templates.bracketed(source, token.start(), paragraphs=True).end if token[0] in "[({" else token.end()
    return len(source)
