"""An HTML page, which may be a template and have front matter."""

import re

from nimfasele.formats.canvas import Canvas, blanked
from nimfasele.formats.markup import front_matter, tags, templates

_UNREAD = r"(?P<skip>(?is:<!--.*?(?:-->|\Z)|<(?P<raw>script|style)\b[^<>]*(?<!/)>.*?(?:</(?P=raw)|\Z)))"
OPENER = re.compile(f"(?=[<{{@])(?:{_UNREAD}|{templates.OPENER})")


def paint(source: str, canvas: Canvas) -> None:
    body = front_matter.paint(source, canvas)
    breaks = paint_template(" " * body + source[body:], canvas)
    canvas.cuts.update(dict.fromkeys(breaks, "<hr>"))


def paint_template(source: str, canvas: Canvas, opener: re.Pattern[str] = OPENER) -> list[int]:
    """Returns where the tags start that end a sentence."""
    found = list(templates.find(source, opener, canvas))
    breaks = tags.paint(blanked(source, [tag[:2] for tag in found if tag.closed], "x"), canvas)
    templates.paint(found, canvas)
    canvas.join_lines(source)
    return breaks
