"""XML files in which some elements hold a translation."""

import re
from collections.abc import Callable
from itertools import pairwise
from xml.parsers import expat

from nimfasele.formats import escapes
from nimfasele.formats.canvas import DEEPEST_CUT, Canvas, Escape, Flag, Role, in_ascii
from nimfasele.formats.translations import messages
from nimfasele.text import characters as ch

# From an element's name, its attributes and its parent's role, the role of its content:
# PROSE, BREAK if it may hold translations further in, or OPAQUE if it holds none.
Classify = Callable[[str, dict[str, str], Role], Role]
_CHUNK = 1 << 16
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
        # The runs of text in the translation that is being read, between its inline tags.
        self._runs: list[tuple[int, int, messages.Quoting]] = []
        # The open spans that XLIFF 2 marks with a pair of empty tags as not to be translated. They end with their unit.
        self._protected: set[str] = set()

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
        self._paint_message(bulk=False)
        self._protected.clear()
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
        if (outer, inner) == (Role.PROSE, Role.BREAK):  # an end tag is missing
            inner = Role.OPAQUE
        tag = _TAG.match(self._source, self._origin + self._parser.CurrentByteIndex)
        assert tag
        if outer == Role.BREAK and 0 < len(self._tags) < DEEPEST_CUT and not self._protected:
            self._canvas.cuts[tag.start()] = "".join(self._tags)
            self._tags_at_cut = [*self._tags, tag[0]]
        self._tags.append(tag[0])
        is_empty = tag[0].endswith("/>")
        self._markup(tag[0], _tag_role(outer, Role.OPAQUE if is_empty else inner))
        self._open.append((inner, not is_empty))
        if outer == Role.PROSE and name == "sm" and attributes.get("translate") == "no":
            self._protected.add(attributes.get("id", ""))
        elif outer == Role.PROSE and name == "em":
            self._protected.discard(attributes.get("startRef", ""))

    def _end(self, name: str) -> None:
        (outer, _), (inner, has_end_tag) = self._open[-2:]
        if has_end_tag:
            self._markup(">", _tag_role(outer, inner))
        self._open.pop()
        self._tags.pop()
        if inner == Role.PROSE and outer != Role.PROSE:
            self._paint_message(bulk=True)
        if name == "unit":
            self._protected.clear()

    def _markup(self, ending: str, role: Role, quoting: messages.Quoting | None = None) -> None:
        """Notes the text before the parser's place, and paints the markup from there to its `ending`."""
        start = self._origin + self._parser.CurrentByteIndex
        if self._open[-1][0] == Role.PROSE and start > self._done and not self._protected:
            self._runs.append((self._done, start, quoting or self._quoting))
        self._done = self._source.index(ending, start) + len(ending)
        self._canvas.paint(start, self._done, role)

    def _paint_message(self, bulk: bool) -> None:
        """Its runs are read as one text, since the frame of a plural may span inline tags."""
        source, canvas, runs, self._runs = self._source, self._canvas, self._runs, []
        if len(runs) == 1:
            messages.embed(source, canvas, *runs[0], bulk)
        elif runs:
            between = [(end, start, canvas.roles[end:start]) for (_, end, _), (start, _, _) in pairwise(runs)]
            found: list[Escape] = [(start, end, ch.MARKUP) for start, end, _ in between]
            for start, end, quoting in runs:
                found += escapes.find(quoting.escapes, source, start, end) if quoting.escapes else ()
            canvas.embed(source, runs[0][0], runs[-1][1], messages.paint, sorted(found))
            for start, end, roles in between:
                canvas.roles[start:end] = roles
            for start, end, quoting in runs:
                messages.paint_syntax(source, canvas, start, end, quoting)
                canvas.flag(start, end, quoting.flags | (0 if bulk else Flag.HINT))


def _ascii(source: str) -> bytes:
    """The parser sees no entity, so it expands none."""
    return in_ascii(source.replace("&", "_"))


def _tag_role(outer: Role, inner: Role) -> Role:
    return Role.BREAK if outer != Role.PROSE else Role.MARKUP if inner == Role.PROSE else Role.OPAQUE
