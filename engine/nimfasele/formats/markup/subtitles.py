"""SRT and WebVTT: only the lines under a cue's timing are prose."""

import re

from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.markup import tags

_CUE = re.compile(r"^[ \t]*+[\d:.,]++[ \t]*-->[ \t]*\d.*\n((?:(?![ \t]*$|.*-->).+\n?)*)", re.MULTILINE)
_OVERRIDE = re.compile(r"\{[^{}\n]*\}|<[\d:.]+>")


def paint(source: str, canvas: Canvas) -> None:
    canvas.paint(0, len(source), Role.BREAK)
    for cue in _CUE.finditer(source):
        canvas.cuts[cue.start()] = "\n"
        # Each cue is read alone, so that a tag left open does not reach into the next.
        canvas.embed(source, *cue.span(1), _paint_cue)


def _paint_cue(source: str, canvas: Canvas) -> None:
    if "<" in source or "&" in source:
        tags.paint(source, canvas)
    canvas.paint_matches(_OVERRIDE, source, Role.MARKUP)
