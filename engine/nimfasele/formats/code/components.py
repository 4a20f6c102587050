"""Vue and Svelte components: an HTML template, and scripts."""

import re
from functools import partial

from nimfasele.formats.canvas import Canvas, Role, blanked
from nimfasele.formats.code import comments, programs
from nimfasele.formats.markup import html

WORDS_ARE_INERT = True

_OPENERS = {"vue": re.compile(r"\{\{"), "svelte": re.compile(r"\{")}
_ATTRIBUTES = r"""(?:[^<>"']|"[^"]*"|'[^']*')*+"""
# Comments, scripts, and blocks in other languages, such as Pug, CSS and tables of translations.
_BLOCK = re.compile(
    rf"<!--(?P<comment>.*?)(?:-->|\Z)|"
    rf"<(?P<name>script|style|i18n|docs|route|template(?= [^<>]*lang=.(?!html)))\b(?P<attributes>{_ATTRIBUTES})(?<!/)>"
    r"(?P<body>.*?)(?:</(?P=name)\s*>|\Z)",
    re.DOTALL,
)
_LANGUAGE = re.compile(r"""lang=["']?(\w+)|type=["']?[\w/+]*(json)""")
_SCRIPTS = {"": "javascript", "js": "javascript", "jsx": "javascript", "ts": "typescript", "tsx": "tsx"}


def paint(source: str, canvas: Canvas, framework: str) -> None:
    blocks = list(_BLOCK.finditer(source))
    breaks = html.paint_template(blanked(source, [block.span() for block in blocks], " "), canvas, _OPENERS[framework])
    canvas.cuts.update(dict.fromkeys([*breaks, *(block.start() for block in blocks)], "<hr>"))
    for block in blocks:
        canvas.hide(*block.span(), Role.BREAK)
        declared = _LANGUAGE.search(block["attributes"] or "")
        language = _SCRIPTS.get(declared[declared.lastindex or 0] if declared else "")
        if not block["name"] and block[0].endswith("-->"):
            canvas.embed(source, *block.span("comment"), comments.paint)
        elif block["name"] == "script" and language:
            canvas.embed(source, *block.span("body"), partial(programs.paint, language=language))
