"""Git commit messages: comments, trailers, indented code and the diff under the scissors are not prose."""

import re

from nimfasele.formats.canvas import Canvas, Role, blanked
from nimfasele.formats.markup import plain

_DIFF = re.compile(r"^(?:. -+ >8 -+|diff --git )", re.MULTILINE)
_NOT_PROSE = re.compile(r"^(?:#|\t| {4}|[A-Za-z]+(?:-[A-Za-z]+)+: |(?:fixup|squash|amend)! ).*", re.MULTILINE)


def paint(source: str, canvas: Canvas) -> None:
    diff = _DIFF.search(source)
    message = source[: diff.start()] if diff else source
    hidden = [line.span() for line in _NOT_PROSE.finditer(message)]
    canvas.embed(blanked(message, hidden, "\n"), 0, len(message), plain.paint)
    canvas.cuts.clear()
    canvas.paint_matches(_NOT_PROSE, message, Role.BREAK)
    canvas.paint(len(message), len(source), Role.OPAQUE)
