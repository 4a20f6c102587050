"""What the right-to-left editor dims, sets apart, joins and unescapes. All is read off the mask of the prose."""

import re

from nimfasele.formats import FORMATS, Prose
from nimfasele.text import characters as ch
from nimfasele.text.characters import PAD
from nimfasele_ls.text import Json, Text

_MEANINGS = str.maketrans({ch.FIXED_SPACE: "\xa0", ch.FIXED_ZWNJ: ch.ZWNJ})
_RUN = re.compile(
    f"(?P<code>[{ch.OPAQUE}{ch.PRINTED}]+)|(?P<between>{ch.BREAK}+)|(?P<markup>[{ch.MARKUP}{ch.CLOSER}{ch.NOTE}{PAD}]+)"
    f"|(?P<escape>[^{PAD}]{PAD}+|{ch.FIXED_SPACE}+|{ch.FIXED_ZWNJ}+)"
)


def appearance(prose: Prose, text: Text, start: int, end: int) -> Json:
    shown: Json = {"markup": [], "code": [], "escapes": [], "wraps": []}
    between = "code" if FORMATS[prose.format].code else "markup"
    for line in range(text.line_at(start), text.line_at(max(start, end - 1)) + 1):
        first = text.start_of(line)
        last = first + len(text.lines[line].rstrip("\r\n"))
        if last < text.start_of(line + 1) and prose.text[last] in (ch.FIXED_SPACE, PAD):
            shown["wraps"].append(line)
        for run in _RUN.finditer(prose.text, first, last):
            if run.lastgroup != "escape":
                shown[between if run.lastgroup == "between" else str(run.lastgroup)].append(text.range(*run.span()))
            elif run[0][0] == prose.source[run.start()]:  # no escape, but a character before the joint of two strings
                shown["markup"].append(text.range(run.start() + 1, run.end()))
            else:
                shown["escapes"].append({"range": text.range(*run.span()), "text": run[0][0].translate(_MEANINGS)})
    return shown
