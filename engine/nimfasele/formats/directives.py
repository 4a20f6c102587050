"""Comments that switch checking off for a line, a region or the file."""

import re

from nimfasele.text import characters as ch
from nimfasele.text.edits import apply_edits

_DIRECTIVE = re.compile(r"nimfasele: *(ignore-file|ignore-next-line|ignore-line|off|on)(?![\w-])")
_LINE_AND_NEXT = re.compile(r"([^\r\n]*)(?:\r\n?|\n)?([^\r\n]*)")


def switched_off(text: str, prose: str) -> str:
    """`prose` with the parts blanked that the comments in `text` name. One inside code is only an example."""
    spans: list[tuple[int, int]] = []
    off_from = None
    line_start = line_end = next_end = 0
    for directive in _DIRECTIVE.finditer(text):
        at, kind = directive.start(), directive[1]
        if prose[at] == ch.OPAQUE:
            continue
        if at >= line_end:
            line_start = max(text.rfind("\n", line_end, at), text.rfind("\r", line_end, at)) + 1
            lines = _LINE_AND_NEXT.match(text, at)
            assert lines
            line_end, next_end = lines.end(1), lines.end(2)
        if kind == "ignore-file":
            return ch.BREAK * len(text)
        if kind.startswith("ignore"):
            spans.append((line_start, line_end) if kind == "ignore-line" else (line_end, next_end))
        elif kind == "off" and off_from is None:
            off_from = at
        elif kind == "on" and off_from is not None:
            spans.append((off_from, at))
            off_from = None
    if off_from is not None:
        spans.append((off_from, len(text)))
    blanks, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            blanks.append((max(start, done), end, ch.BREAK * (end - max(start, done))))
            done = end
    return apply_edits(prose, blanks) if blanks else prose
