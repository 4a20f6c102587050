"""HTML, also where it stands inside Markdown or subtitles."""

import html
import re
from html.parser import HTMLParser

from nimfasele.characters import ZWNJ
from nimfasele.formats.canvas import Canvas, Role

INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "c", "cite", "del", "dfn", "em", "font", "i", "ins", "mark", "s"),
    *("small", "span", "strike", "strong", "time", "u", "wbr"),
}
NOT_PROSE = {"code", "kbd", "math", "pre", "samp", "script", "style", "svg", "textarea", "tt", "var", "xmp"}
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_ENTITY = re.compile(r"&#?[0-9A-Za-z]{1,32};?")
_ENTITY_ROLES = {ZWNJ: Role.FIXED_ZWNJ, " ": Role.FIXED_SPACE, "\xa0": Role.FIXED_SPACE}


def paint(source: str, canvas: Canvas) -> None:
    # The extra tag flushes the last text. What a parser cannot finish, such as an open comment, stays hidden.
    _Painter(source, canvas).feed(source + "<hr>")


def entity_role(meaning: str) -> Role:
    return _ENTITY_ROLES.get(meaning, Role.OPAQUE)


class _Painter(HTMLParser):
    """The parser reports where a piece starts, so each is painted when the next one comes."""

    def __init__(self, source: str, canvas: Canvas) -> None:
        super().__init__()
        self._source, self._canvas = source, canvas
        self._line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", source))]
        self._start, self._role = 0, Role.BREAK
        # The element whose content is hidden, and how deeply it is nested in itself.
        self._hiding, self._depth = "", 0

    def feed(self, data: str) -> None:
        try:
            super().feed(data)
        except AssertionError:  # how the parser rejects an unknown <![ section
            self._piece(Role.BREAK)
        self._piece(Role.BREAK)
        self._canvas.paint(self._start, len(self._source), Role.BREAK)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == self._hiding:
            self._depth += 1
        elif not self._depth and tag not in VOID and (tag in NOT_PROSE or _is_foreign(tag, dict(attrs))):
            self._hiding, self._depth = tag, 1
        self._piece(Role.MARKUP if tag.partition(".")[0] in INLINE else Role.BREAK)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._piece(Role.MARKUP if tag in INLINE else Role.BREAK)

    def handle_endtag(self, tag: str) -> None:
        self._piece(Role.CLOSER if tag in INLINE else Role.BREAK)
        if tag == self._hiding:
            self._depth -= 1
            self._hiding = tag if self._depth else ""

    def handle_data(self, data: str) -> None:
        self._piece(Role.PROSE)

    def handle_comment(self, data: str) -> None:
        self._piece(Role.BREAK)

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def _piece(self, role: Role) -> None:
        line, column = self.getpos()
        start = self._line_starts[line - 1] + column
        if self._role == Role.PROSE:
            for entity in _ENTITY.finditer(self._source, self._start, start):
                self._canvas.paint(*entity.span(), entity_role(html.unescape(entity[0])))
        else:
            self._canvas.paint(self._start, start, self._role)
        self._start, self._role = start, Role.OPAQUE if self._depth else role


def _is_foreign(tag: str, attributes: dict[str, str | None]) -> bool:
    """Templates leave lang="en" on Persian pages, so only another language in this script counts."""
    language = (attributes.get("lang") or "").lower().partition("-")[0]
    return tag not in ("html", "body") and language in ("ar", "ur", "ps", "ckb", "ku", "az", "azb", "sd", "ug")
