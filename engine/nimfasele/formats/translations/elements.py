"""XML files in which some elements hold a translation."""

import re
from collections.abc import Callable
from xml.parsers import expat

import numpy as np

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.translations import messages
from nimfasele.text import characters as ch

# From an element's name, its attributes and its parent's role, the role of its content:
# PROSE, BREAK if it may hold translations further in, or OPAQUE if it holds none.
Classify = Callable[[str, dict[str, str], Role], Role]
_DEEPEST_CUT, _CHUNK = 8, 1 << 16
_TAG = re.compile(r"""<(?:[^>"']|"[^"]*"|'[^']*')*+>""")
# What is never closed hides the rest.
_UNFINISHED = (expat.errors.XML_ERROR_UNCLOSED_TOKEN, expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION)
_NAME = re.compile(r"<[^\s/>]+")


class Painter:
    def __init__(self, source: str, canvas: Canvas, classify: Classify, quoting: messages.Quoting) -> None:
        self._source, self._canvas, self._classify, self._quoting = source, canvas, classify, quoting
        self._parser, self._origin = expat.ParserCreate("US-ASCII"), 0
        # For each open element, the role of its content, and whether it has an end tag.
        self._open = [(Role.BREAK, False)]
        self._done = 0
        # The start tags of the open elements, from which reading can go on after an edit.
        self._tags: list[str] = []
        # Those that were open just after the last cut.
        self._tags_at_cut: list[str] = []

    def run(self) -> None:
        self._canvas.paint(0, len(self._source), Role.BREAK)
        text = _ascii(self._source)
        at: int | None = 0
        while at is not None:
            try:
                self._parse(text, at)
                return
            except expat.ExpatError:
                at = self._recover()

    def _parse(self, text: bytes, at: int) -> None:
        flags = self._quoting.flags & ~Flag.ENTITIES
        in_cdata = self._quoting._replace(escapes=escapes.BACKSLASHES if flags else None, flags=flags)
        prelude = _ascii("".join(self._tags))
        parser = self._parser = expat.ParserCreate("US-ASCII")
        parser.Parse(prelude)
        self._origin = at - len(prelude)
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CommentHandler = lambda _: self._markup("-->", Role.BREAK)
        parser.ProcessingInstructionHandler = lambda *_: self._markup("?>", Role.BREAK)
        parser.StartCdataSectionHandler = lambda: self._markup("<![CDATA[", Role.MARKUP)
        parser.EndCdataSectionHandler = lambda: self._markup("]]>", Role.MARKUP, in_cdata)
        # In chunks, since the parser copies all that it is given, anew after each fault.
        for start in range(at, len(text), _CHUNK):
            parser.Parse(text[start : start + _CHUNK], start + _CHUNK >= len(text))

    def _recover(self) -> int | None:
        """After a fault, reading goes on at the next element that is like one of those around it."""
        at = self._origin + self._parser.ErrorByteIndex
        names = _NAME.findall("".join(self._tags_at_cut))
        if expat.ErrorString(self._parser.ErrorCode) in _UNFINISHED or not names:
            return None
        like = next((tag for tag in _NAME.finditer(self._source, at + 1) if tag[0] in names[1:]), None)
        self._canvas.fault(at)
        if not like:
            return None
        self._tags = self._tags_at_cut[: names.index(like[0], 1)]
        self._open = [(Role.BREAK, True)] * (len(self._tags) + 1)
        return like.start()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        outer = self._open[-1][0]
        inner = outer if outer == Role.OPAQUE else self._classify(name.rpartition(":")[2], attributes, outer)
        tag = _TAG.match(self._source, self._origin + self._parser.CurrentByteIndex)
        assert tag
        if outer == Role.BREAK and 0 < len(self._tags) < _DEEPEST_CUT:
            self._canvas.cuts[tag.start()] = "".join(self._tags)
            self._tags_at_cut = [*self._tags, tag[0]]
        self._tags.append(tag[0])
        is_empty = tag[0].endswith("/>")
        self._markup(tag[0], _tag_role(outer, Role.OPAQUE if is_empty else inner))
        self._open.append((inner, not is_empty))

    def _end(self, name: str) -> None:
        (outer, _), (inner, has_end_tag) = self._open[-2:]
        if has_end_tag:
            self._markup(">", _tag_role(outer, inner))
        self._open.pop()
        self._tags.pop()

    def _markup(self, ending: str, role: Role, quoting: messages.Quoting | None = None) -> None:
        """Paints the text before the parser's place, and the markup from there to its `ending`."""
        start = self._origin + self._parser.CurrentByteIndex
        if self._open[-1][0] == Role.PROSE and start > self._done:
            messages.embed(self._source, self._canvas, self._done, start, quoting or self._quoting, bulk=True)
        self._done = self._source.index(ending, start) + len(ending)
        self._canvas.paint(start, self._done, role)


def _ascii(source: str) -> bytes:
    """The parser sees no entity, so it expands none, and a byte for each character, so its offsets are ours."""
    points = ch.code_points(source.replace("&", "_"))
    return np.where(points < 0x80, points, ord("_")).astype(np.uint8).tobytes()


def _tag_role(outer: Role, inner: Role) -> Role:
    return Role.BREAK if outer != Role.PROSE else Role.MARKUP if inner == Role.PROSE else Role.OPAQUE
