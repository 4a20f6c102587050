"""XML files in which some elements hold a translation."""

import re
from collections.abc import Callable
from contextlib import suppress
from xml.parsers import expat

import numpy as np

from nimfasele import characters as ch
from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.translations import messages

# From an element's name, its attributes and its parent's role, the role of its content:
# PROSE, BREAK if it may hold translations further in, or OPAQUE if it holds none.
Classify = Callable[[str, dict[str, str], Role], Role]
_DEEPEST_CUT = 8
_TAG = re.compile(r"""<(?:[^>"']|"[^"]*"|'[^']*')*+>""")


class Painter:
    def __init__(self, source: str, canvas: Canvas, classify: Classify, quoting: messages.Quoting) -> None:
        self._source, self._canvas, self._classify, self._quoting = source, canvas, classify, quoting
        self._parser = expat.ParserCreate("US-ASCII")
        # For each open element, the role of its content, and whether it has an end tag.
        self._open = [(Role.BREAK, False)]
        self._done = 0
        # The start tags of the open elements, from which reading can go on after an edit.
        self._tags: list[str] = []

    def run(self) -> None:
        self._canvas.paint(0, len(self._source), Role.BREAK)
        flags = self._quoting.flags & ~Flag.ENTITIES
        in_cdata = self._quoting._replace(escapes=escapes.BACKSLASHES if flags else None, flags=flags)
        parser = self._parser
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CommentHandler = lambda _: self._markup("-->", Role.BREAK)
        parser.ProcessingInstructionHandler = lambda *_: self._markup("?>", Role.BREAK)
        parser.StartCdataSectionHandler = lambda: self._markup("<![CDATA[", Role.MARKUP)
        parser.EndCdataSectionHandler = lambda: self._markup("]]>", Role.MARKUP, in_cdata)
        # It sees no entity, so it expands none, and a byte for each character, so its offsets are ours.
        points = ch.code_points(self._source.replace("&", "_"))
        with suppress(expat.ExpatError):  # what follows a fault stays hidden
            parser.Parse(np.where(points < 0x80, points, ord("_")).astype(np.uint8).tobytes(), True)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        outer = self._open[-1][0]
        inner = outer if outer == Role.OPAQUE else self._classify(name.rpartition(":")[2], attributes, outer)
        tag = _TAG.match(self._source, self._parser.CurrentByteIndex)
        assert tag
        if outer == Role.BREAK and 0 < len(self._tags) < _DEEPEST_CUT:
            self._canvas.cuts[tag.start()] = "".join(self._tags)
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
        start = self._parser.CurrentByteIndex
        if self._open[-1][0] == Role.PROSE and start > self._done:
            messages.embed(self._source, self._canvas, self._done, start, quoting or self._quoting, bulk=True)
        self._done = self._source.index(ending, start) + len(ending)
        self._canvas.paint(start, self._done, role)


def _tag_role(outer: Role, inner: Role) -> Role:
    return Role.BREAK if outer != Role.PROSE else Role.MARKUP if inner == Role.PROSE else Role.OPAQUE
