"""Git commit messages: comments, trailers, indented code and the diff under the scissors are not prose."""

import re

from nimfasele.formats.canvas import Canvas, Role

_NOT_PROSE = re.compile(
    r"^(?:(?:. -+ >8 -+|diff --git )[\s\S]*|(?:#|\t| {4}|[A-Za-z]+(?:-[A-Za-z]+)+: |(?:fixup|squash|amend)! ).*)",
    re.MULTILINE,
)


def paint(source: str, canvas: Canvas) -> None:
    canvas.paint_matches(_NOT_PROSE, source, Role.BREAK)
