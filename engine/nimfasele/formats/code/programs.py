"""A program's comments, strings and JSX text."""

import re
from collections.abc import Iterable

from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.code import comments, lexer
from nimfasele.formats.markup import tags
from nimfasele.formats.translations import messages

_may_be_persian = re.compile(r"[^\0-\x7f]|\\[uU]").search


def paint(source: str, canvas: Canvas, language: str) -> None:
    canvas.paint(0, len(source), Role.BREAK)
    paint_tokens(source, canvas, lexer.tokens_of(language).finditer(source))


def paint_tokens(
    source: str, canvas: Canvas, tokens: Iterable[re.Match[str]], prelude: str = "", done: int = 0
) -> None:
    """`prelude` is the text that opens the program, if it stands inside a page at the offset `done`."""
    for token in tokens:
        start, end = token.span()
        # A token may depend on the rest of its line, so a line has one cut at most.
        if source.find("\n", done, start) >= 0:
            canvas.cuts[start] = prelude + ("\n" if source[start - 1] == "\n" else "\n;")
        if _may_be_persian(source, start, end):
            paint_token(source, canvas, token)
        done = end


def paint_token(source: str, canvas: Canvas, token: re.Match[str], bulk: bool = False) -> None:
    match token.lastgroup:
        case "comment":
            comments.paint(source, canvas, *token.span())
        case "docstring":
            comments.paint(source, canvas, *lexer.content(token))
        case "string" | "raw":
            quoting = messages.RAW if token.lastgroup == "raw" else messages.ESCAPED
            messages.embed(source, canvas, *lexer.content(token), quoting, bulk)
        case "text":
            canvas.paint(token.start() + 1, token.end(), Role.PROSE)
            tags.paint_entities(source, canvas, *token.span())
