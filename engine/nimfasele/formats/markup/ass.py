"""ASS and SSA subtitles: only the last field of a dialogue line is prose."""

import re

from nimfasele.formats.canvas import Canvas, Role

_LINE = re.compile(r"^[ \t]*+(?:(Format:.*\bText)[ \t]*$|Dialogue:.*)", re.MULTILINE | re.IGNORECASE)
_USUAL_FORMAT = "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
_MARKUP = re.compile(r"\{[^}]*\}?|\\[Nnh]")
_ROLES = {r"\N": Role.BREAK, r"\n": Role.BREAK, r"\h": Role.FIXED_SPACE}


def paint(source: str, canvas: Canvas) -> None:
    canvas.paint(0, len(source), Role.BREAK)
    format = _USUAL_FORMAT + "\n"
    for line in _LINE.finditer(source):
        canvas.cuts[line.start()] = format
        if line[1]:
            format = line[1] + "\n"
        elif len(fields := line[0].split(",", format.count(","))) > format.count(","):
            start = line.end() - len(fields[-1])
            canvas.paint(start, line.end(), Role.PROSE)
            for markup in _MARKUP.finditer(source, start, line.end()):
                canvas.paint(*markup.span(), _ROLES.get(markup[0], Role.MARKUP))
