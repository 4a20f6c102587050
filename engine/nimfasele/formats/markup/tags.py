"""HTML's tags and entities, wherever they stand: in a page, Markdown, subtitles or a translation."""

import html
import re
from collections import Counter
from html.parser import HTMLParser

from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.catalog import is_foreign
from nimfasele.text import characters as ch

INLINE = set("a abbr b bdi bdo big c cite del dfn em font i ins mark s small span strike strong time u wbr".split())
NOT_PROSE = set("code kbd math pre samp script style svg textarea tt var xmp listing plaintext".split())
VOID = set("area base br col embed hr img input link meta source track wbr".split())
_BLOCKS = (
    "address article aside blockquote dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 "
    "header hr li main menu nav ol p pre section table td th tr ul"
)
# Elements that may lack an end tag, with the start tags that end them.
_ENDED_BY = {
    "p": set(_BLOCKS.split()),
    "li": {"li"},
    **dict.fromkeys(("dt", "dd"), frozenset({"dt", "dd"})),
    **dict.fromkeys(("td", "th"), frozenset({"td", "th", "tr", "tbody", "tfoot"})),
    **dict.fromkeys(("thead", "tbody"), frozenset({"tbody", "tfoot"})),
    "tr": {"tr", "tbody", "tfoot"},
    "option": {"option", "optgroup"},
    "rt": {"rt", "rp"},
}
# A script draws what such an element holds.
_DRAWN_CLASSES = {"mermaid", "math"}
_NESTING = {"ul", "ol", "menu", "dl", "table"}
_READ_ATTRIBUTES = {"alt", "title", "placeholder", "aria-label", "aria-description", "aria-placeholder"}
_READ_META = {"description", "og:description", "og:title", "twitter:description", "twitter:title"}
_ATTRIBUTE = re.compile(r"""[^\s"'=]++(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|\S*))?""")
_ENTITY = re.compile(r"&#?[0-9A-Za-z]{1,32};?")
_ENTITY_ROLES = {ch.ZWNJ: Role.FIXED_ZWNJ, " ": Role.FIXED_SPACE, "\xa0": Role.FIXED_SPACE}
_has_letter = re.compile(ch.LETTER).search


def paint(source: str, canvas: Canvas) -> list[int]:
    """Returns where the tags start that end a sentence."""
    painter = _Painter(source, canvas)
    painter.run()
    return painter.breaks


def paint_entities(source: str, canvas: Canvas, start: int, end: int) -> None:
    for entity in _ENTITY.finditer(source, start, end):
        canvas.paint(*entity.span(), entity_role(html.unescape(entity[0])))


def entity_role(meaning: str) -> Role:
    return _ENTITY_ROLES.get(meaning, Role.OPAQUE)


class _Painter(HTMLParser):
    """The parser reports where a piece starts, so each is painted when the next one comes."""

    def __init__(self, source: str, canvas: Canvas) -> None:
        super().__init__()
        self.breaks: list[int] = []
        self._source, self._canvas = source, canvas
        self._line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", source))]
        self._start, self._role, self._flags = 0, Role.BREAK, 0
        # The values of the last tag that people read, and whether they may be fixed in bulk.
        self._values: list[tuple[int, int, bool]] = []
        # The element whose content is hidden, and the elements that are open inside it.
        self._hiding, self._inner = "", Counter[str]()

    def run(self) -> None:
        try:
            # The parser fails on long entities, so it sees none. The extra tag flushes the last text.
            self.feed(self._source.replace("&", "*") + "<hr>")
        except AssertionError:  # how it rejects an unknown <![ section
            self._piece(Role.BREAK)
        self._piece(Role.BREAK)
        # What it cannot finish, such as an open comment, stays hidden.
        self._canvas.hide(self._start, len(self._source), Role.BREAK)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        was_hiding = bool(self._hiding)
        if tag in _ENDED_BY.get(self._hiding, ()) and not any(self._inner[each] for each in _NESTING):
            self._hiding = ""
        attributes = dict(attrs)
        if self._hiding:
            self._inner[tag] += 1
        elif tag not in VOID and _is_hidden(tag, attributes):
            self._hiding, self._inner = tag, Counter()
        self._tag(tag, attributes, was_hiding)
        if tag == "option" and "value" not in attributes:  # a form sends its text
            self._flags = Flag.HINT

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tag(tag, dict(attrs), bool(self._hiding))

    def handle_endtag(self, tag: str) -> None:
        was_hiding = bool(self._hiding)
        if self._hiding and self._inner[tag]:
            self._inner[tag] -= 1
        elif tag not in INLINE and self._hiding not in NOT_PROSE and tag != self._hiding:  # its parent ends
            self._hiding = ""
        elif tag == self._hiding:
            self._piece(Role.OPAQUE, was_hiding)
            self._hiding = ""
            return
        self._piece(Role.CLOSER if tag in INLINE else Role.BREAK, was_hiding)

    def handle_data(self, data: str) -> None:
        flags = self._flags & Flag.HINT
        self._piece(Role.PROSE, bool(self._hiding))
        self._flags |= flags

    def handle_comment(self, data: str) -> None:
        self._piece(Role.BREAK, bool(self._hiding))

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def _tag(self, tag: str, attributes: dict[str, str | None], held: bool) -> None:
        self._piece(Role.MARKUP if tag.partition(".")[0] in INLINE else Role.BREAK, held)
        if self._role == Role.BREAK and self._start < len(self._source):
            self.breaks.append(self._start)
        is_summary = tag == "meta" and (attributes.get("name") or attributes.get("property")) in _READ_META
        names = {"content"} if is_summary else _READ_ATTRIBUTES
        text = self.get_starttag_text() or ""
        if attributes.keys() & names and not self._hiding and not _is_hidden(tag, attributes):
            # A component may use such an attribute as a key.
            is_standard = tag.isalnum() and not re.match("<[A-Z][a-z]", text)
            for attribute in _ATTRIBUTE.finditer(text):
                value = attribute.lastindex
                if value and attribute[0].partition("=")[0].strip().lower() in names and _has_letter(attribute[value]):
                    start, end = attribute.span(value)
                    self._values.append((self._start + start, self._start + end, is_standard))

    def _piece(self, role: Role, held: bool = False) -> None:
        line, column = self.getpos()
        start = self._line_starts[line - 1] + column
        if self._role == Role.PROSE:
            paint_entities(self._source, self._canvas, self._start, start)
        else:
            self._canvas.hide(self._start, start, self._role)
        if self._flags:
            self._canvas.flag(self._start, start, self._flags)
        for first, last, bulk in self._values:
            self._canvas.paint(first - 1, last + 1, Role.BREAK)
            self._canvas.paint(first, last, Role.PROSE)
            self._canvas.flag(first, last, Flag.HELD if bulk else Flag.HELD | Flag.HINT)
            paint_entities(self._source, self._canvas, first, last)
        self._start, self._role = start, Role.OPAQUE if self._hiding else role
        self._flags, self._values = Flag.HELD if held else 0, []


def _is_hidden(tag: str, attributes: dict[str, str | None]) -> bool:
    """Templates leave lang="en" on Persian pages, so only another language in this script counts."""
    is_drawn = not _DRAWN_CLASSES.isdisjoint((attributes.get("class") or "").split())
    return tag in NOT_PROSE or is_drawn or (tag not in ("html", "body") and is_foreign(attributes.get("lang") or ""))
