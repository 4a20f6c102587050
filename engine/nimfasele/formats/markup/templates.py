"""The tags of template languages, and the code between pairs of them: Liquid, Hugo, Jinja, PHP, ERB, Blade, Vue."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nimfasele.formats.canvas import Canvas, Flag, Role

OPENER = (
    r"\{[{%$/.#:@!*=A-Za-z]|\{ +[.#]|<\?(?:php|=|\s)|<%(?!\d)|@(?<![\w@]@)(?:php\b(?! ?\()|verbatim\b|[a-z]\w* ?\()"
)
_STRING = r"""\\.|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_ENDS = {"{%": "%}", "{{%": "%}}", "{{<": ">}}", "<?": "?>", "<%": "%>", "@php": "@endphp", "@verbatim": "@endverbatim"}
_RESTS = {
    opener: re.compile(rf"(?:{_STRING}|(?!{re.escape(end)}).)*+({re.escape(end)})?", re.DOTALL)
    for opener, end in _ENDS.items()
}
_BRACKETS = re.compile(rf"{_STRING}|`[^`\n]*`|[][(){{}}]|\n[ \t]*\n")
# Tags whose body is code, data or the key of a translation.
_CODE_TAG = re.compile(
    r"\{(?:%|\{[<%])[-+~]?\s*(set(?=\s+\w+\s*[-+]?%)|(?:code|tabbed_code|raw)[\w-]*|highlight|verbatim|comment|capture|"
    r"schema|(?:java)?script|style(?:sheet)?|(?:ka|la)?tex|math(?:jax)?|mermaid|chart|graphviz|plantuml|goat|"
    r"(?:block)?trans(?:late)?(?!\s+[\"'])|prism|terminal)(?![\w-])"
)


class Tag(NamedTuple):
    start: int
    end: int
    closed: bool


def find(source: str, opener: re.Pattern[str], canvas: Canvas) -> Iterator[Tag]:
    """Passes over what is painted as code, and hides what the group `skip` of `opener` matches."""
    at = 0
    while found := opener.search(source, at):
        at = found.end()
        if found.lastgroup == "skip":
            canvas.hide(found.start(), at, Role.BREAK)
        elif canvas.roles[found.start()] != Role.OPAQUE:
            yield (tag := _tag(source, found.start(), found.end()))
            at = tag.end


def paint(tags: list[Tag], canvas: Canvas) -> None:
    for start, end, closed in tags:
        canvas.hide(start, end)
        if not closed:
            canvas.flag(start, end, Flag.UNCLOSED)


def bracketed(source: str, start: int, paragraphs: bool = False) -> Tag:
    """From an opening bracket to its match. Unless it may span `paragraphs`, a blank line ends the search."""
    depth = 0
    for token in _BRACKETS.finditer(source, start):
        if token[0][0] == "\n" and not paragraphs:
            return Tag(start, token.start(), False)
        depth += (token[0] in ("{", "(", "[")) - (token[0] in ("}", ")", "]"))
        if depth <= 0:
            return Tag(start, token.end(), True)
    return Tag(start, len(source), False)


def _tag(source: str, start: int, opener_end: int) -> Tag:
    opener = next((each for each in _RESTS if source.startswith(each, start)), None)
    is_call = source[opener_end - 1] == "("
    if is_call or not opener:
        return bracketed(source, opener_end - 1 if is_call else start)._replace(start=start)
    rest = _RESTS[opener].match(source, start + len(opener))
    assert rest
    code = _CODE_TAG.match(source, start)
    if not code or source.endswith(("/>}}", "/%}}"), start, rest.end()):
        return Tag(start, rest.end(), bool(rest[1]))
    closer = re.compile(rf"\{{(?:%[-+~]?\s*end|\{{[<%]\s*/\s*){code[1]}\b[^{{}}]*\}}\}}?").search(source, rest.end())
    return Tag(start, closer.end() if closer else len(source), bool(closer))
