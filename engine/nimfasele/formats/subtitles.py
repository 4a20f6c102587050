"""SRT and WebVTT: only the lines under a cue's timing are prose."""

import re

from nimfasele.formats import html
from nimfasele.formats.canvas import Canvas, Role

_CUE = re.compile(r"^[ \t]*[\d:.,]+ *--> *\d.*\n((?:(?![ \t]*$|.*-->).+\n?)*)", re.MULTILINE)
_OVERRIDE = re.compile(r"\{[^{}\n]*\}|<[\d:.]+>")


def paint(source: str, canvas: Canvas) -> None:
    canvas.paint(0, len(source), Role.BREAK)
    for cue in _CUE.finditer(source):
        # A tag left open must not reach into the next cue.
        own = Canvas(len(cue[1]))
        if "<" in cue[1] or "&" in cue[1]:
            html.paint(cue[1], own)
        own.paint_matches(_OVERRIDE, cue[1], Role.MARKUP)
        canvas.roles[cue.start(1) : cue.end(1)] = own.roles
