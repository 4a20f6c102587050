"""Front matter in YAML, TOML or JSON. Sites make a page's address from its title, unless a slug pins it."""

import re

from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.markup import templates
from nimfasele.formats.translations import messages

_FENCE = re.compile(r"\s*(---|\+\+\+|;;;)[a-z]*[ \t]*\n")
_JSON = re.compile(r'\s*(?=\{\s*")')
# Pelican and MultiMarkdown have no fence.
_HEADERS = re.compile(r"(?i:title|slug|date|tags|category|authors?): .*(?:\n[ \t]*+\S.*+)*")
_FIRST_PARAGRAPH = re.compile(r"\s*+([\w\"-]+ *[:=])?.*(?:\n[ \t]*+\S.*+)*")
_ENTRY = re.compile(r"""^([ \t]*)["']?([\w-]+)["']?[ \t]*[:=][ \t]*(.*)|^\[""", re.MULTILINE)
_VALUE = re.compile(r"""(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'|((?![-"'\[{&*!|>#])(?:[^#]|(?<! )#)+)),?\s*(?:#.*)?""")
_PINS, _SUMMARIES = ("slug", "permalink", "url"), ("subtitle", "description", "summary", "excerpt")


def paint(source: str, canvas: Canvas) -> int:
    """Returns where the body starts."""
    if fence := _FENCE.match(source):
        closer = re.compile(rf"^(?:{re.escape(fence[1])}|\.\.\.)[ \t]*$", re.MULTILINE).search(source, fence.end())
        if not closer:
            _flag_unclosed(source, fence.end(), canvas)
        end = closer.end() if closer else 0
    elif brace := _JSON.match(source):
        end = templates.bracketed(source, brace.end(), paragraphs=True).end
    else:
        headers = _HEADERS.match(source)
        end = headers.end() if headers else 0
    canvas.hide(0, end, Role.BREAK)
    _paint_titles(source[:end], canvas)
    return end


def _flag_unclosed(source: str, start: int, canvas: Canvas) -> None:
    """It may be only a rule across the page, so the text after it is still read."""
    paragraph = _FIRST_PARAGRAPH.match(source, start)
    assert paragraph
    canvas.flag(*paragraph.span(), Flag.UNCLOSED | (Flag.HINT if paragraph[1] else 0))
    canvas.flag(0, len(source), Flag.HELD)


def _paint_titles(source: str, canvas: Canvas) -> None:
    values, indentation = {}, None
    for entry in _ENTRY.finditer(source):
        if not entry[2]:  # a TOML table
            break
        indentation = entry[1] if indentation is None else indentation
        if entry[1] == indentation and (value := _VALUE.fullmatch(source, *entry.span(3))):
            values[entry[2].lower()] = value
    addresses = [values[key][values[key].lastindex or 0].strip() for key in _PINS if key in values]
    is_pinned = any(each not in ("", "~", "null", "false") and not re.search(r":[a-z]|\{", each) for each in addresses)
    for key in values.keys() & {"title", *_SUMMARIES}:
        value = values[key]
        quoting = {1: messages.ESCAPED, 2: messages.RAW, 3: messages.UNQUOTED}[value.lastindex or 0]
        start, end = value.span(value.lastindex or 0)
        messages.embed(source, canvas, start, end, quoting, bulk=key == "title" and is_pinned)
