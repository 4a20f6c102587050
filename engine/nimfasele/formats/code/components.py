"""Vue, Svelte and PHP: an HTML template with programs in it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nimfasele.formats.canvas import Canvas, Role, blanked
from nimfasele.formats.code import lexer, programs
from nimfasele.formats.markup import html

_OPENERS = {"vue": re.compile(r"\{\{"), "svelte": re.compile(r"\{"), "php": html.OPENER}
_ATTRIBUTES = r"""(?:[^<>"']|"[^"\n]*"|'[^'\n]*')*+"""
# Comments, scripts, and blocks in other languages, such as Pug, CSS and tables of translations.
_BLOCK = re.compile(
    r"<!--(?P<comment>.*?)(?:-->|\Z)|"
    rf"<(?P<name>script|style|i18n|docs|route|template(?= [^<>]*lang=.(?!html)))\b{_ATTRIBUTES}(?<!/)>"
    r"(?P<body>.*?)(?:</(?P=name)\s*>|\Z)",
    re.DOTALL,
)
_COMMENT = re.compile("(?P<comment>.+)", re.DOTALL)
_PHP = re.compile(r"<\?(?:php\b|=)")


class _Block(NamedTuple):
    start: int
    end: int
    tokens: list[re.Match[str]]


def paint(source: str, canvas: Canvas, framework: str) -> None:
    is_php = framework == "php"
    blocks = list(_php_blocks(source) if is_php else _component_blocks(source))
    page = blanked(source, [block[:2] for block in blocks], "x")
    canvas.cuts.update(dict.fromkeys(html.paint_template(page, canvas, _OPENERS[framework]), "<hr>"))
    for start, end, tokens in blocks:
        canvas.paint(start, end, Role.BREAK if tokens or not is_php else Role.OPAQUE)
        programs.paint_tokens(source, canvas, tokens, "<?php" if is_php else "<script>", start)


def _php_blocks(source: str) -> Iterator[_Block]:
    end = 0
    while opener := _PHP.search(source, end):
        tokens, end = [], len(source)
        for token in lexer.tokens_of("php").finditer(source, opener.end()):
            if token.lastgroup == "end":
                end = token.end()
                break
            tokens.append(token)
        yield _Block(opener.start(), end, tokens)


def _component_blocks(source: str) -> Iterator[_Block]:
    for block in _BLOCK.finditer(source):
        if block["name"] == "script":
            yield _Block(*block.span(), list(lexer.tokens_of("javascript").finditer(source, *block.span("body"))))
        else:
            yield _Block(*block.span(), list(_COMMENT.finditer(source, *block.span("comment"))))
