"""Paints what pulldown-cmark finds: CommonMark with GitHub's extensions, maths, footnotes and wiki links."""

import re
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.markup import tags
from nimfasele.text import characters as ch

OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
INLINE = {"Emphasis", "Strong", "Strikethrough", "Link"}
OPAQUE = {"Code", "InlineMath", "DisplayMath", "FootnoteReference"}
# Ends every block, and is no front matter.
FRESH_START = "***\n\n"
_LABEL = re.compile(r"\[((?:[^][\\\n]|\\.|\n(?![ \t]*\n)){1,999}+)\](:?)")
_NOT_IN_LABEL = re.compile(rf"[\s>{ch.ZWNJ}{ch.FALSE_HALF_SPACES}]+")
_LINE_END = re.compile("\n")
_LINE_PREFIX = re.compile(r"\s[\s>]*")
_OPENER = re.compile(r"`|(?<![\d\\$])\$(?!\s)")
_may_open = re.compile(r"[][*_~`$<|\\]").search


class Reader:
    """Leaves the HTML to its caller, and tells it where that is."""

    def __init__(self, source: str, canvas: Canvas) -> None:
        self.html: list[tuple[int, int]] = []
        # The span and the text of each heading whose anchor is made from its text.
        self.headings: list[tuple[int, int, str]] = []
        self._source, self._canvas = source, canvas
        self._open: list[str] = []
        self._done = 0
        # What stands between two events is the opening markup of the last element to start.
        self._between = Role.BREAK
        self._words: list[str] = []
        # Of the current block: where a ` or $ is left open, and whether a later line could close any markup.
        self._unclosed: int | None = None
        self._pending = False
        self._table_head = ""

    def run(self) -> None:
        definitions = self._definitions()
        encoded = (definitions + self._source).encode("utf-8", "replace")
        # The parser counts bytes.
        is_first_byte = np.frombuffer(b"\0" + encoded, np.uint8) & 0xC0 != 0x80
        offset = (np.cumsum(is_first_byte, dtype=np.int32) - 1 - len(definitions)).item
        for event, span in pyromark.events_with_range(encoded.decode(), options=OPTIONS):
            start, end = offset(span["start"]), offset(span["end"])
            if start >= 0:
                kind, value = _unpack(event)
                if kind == "End":
                    self._end(_unpack(value)[0], end)
                elif kind == "Start":
                    self._start(*_unpack(value), start, end)
                elif start >= self._done:  # not inside an element that was hidden whole
                    self._leaf(kind, value, start, end)
        self._canvas.paint(self._done, len(self._source), Role.BREAK)

    def _definitions(self) -> str:
        """Defines each label that the document defines, here or elsewhere, or that a fix could turn into one."""
        labels = [(label, "[" + _NOT_IN_LABEL.sub("", label[1]).casefold()) for label in _LABEL.finditer(self._source)]
        self._canvas.names.update((label.start(), name) for label, name in labels if label[2])
        defined = self._canvas.known.union(self._canvas.names.values())
        used = dict.fromkeys(_LINE_PREFIX.sub(" ", label[1]) for label, name in labels if name in defined)
        return "".join(f"[{label}]: x\n\n" for label in used) + FRESH_START

    def _start(self, name: str, details: Any, start: int, end: int) -> None:
        if start >= self._done:
            self._cut(name, start)
            self._reach(start)
            if name == "CodeBlock" or (name in ("Link", "Image") and _text_is_target(details["link_type"])):
                self._canvas.paint(start, end, Role.OPAQUE)
                self._done = end
            elif name in INLINE:
                self._between = Role.MARKUP
        if name not in INLINE and name != "Image":
            self._close_block(start)
        if name == "Heading" and not details["id"]:
            self.headings.append((start, end, ""))
        elif name == "Table":
            self._table_head = "".join(self._source[start:end].splitlines(keepends=True)[:2])
        self._open.append(name)

    def _end(self, name: str, end: int) -> None:
        self._open.pop()
        if end > self._done:
            self._canvas.paint(self._done, end, self._closing_role(name))
            if name in INLINE:  # the gap after it is ruled by its last character
                self._canvas.paint(self._done, end - 1, Role.CLOSER)
            self._done = end
        if name == "Heading" and self.headings and self.headings[-1][1] == end:
            self.headings[-1] = (*self.headings[-1][:2], "".join(self._words))
        if name not in INLINE and name != "Image":
            self._close_block(end)

    def _leaf(self, kind: str, value: Any, start: int, end: int) -> None:
        self._reach(start)
        self._done = end
        if kind == "Text":
            self._words.append(value)
            if self._source[start] == "&" and value != self._source[start:end]:
                self._canvas.paint(start, end, tags.entity_role(value))
            elif _may_open(value):
                self._pending = True
                if self._unclosed is None and (opener := _OPENER.search(self._source, start, end)):
                    self._unclosed = opener.start()
        elif kind == "SoftBreak":
            self._canvas.wrap(start, end)
            self._between = Role.PAD
            if self._open == ["Paragraph"] and not self._pending and self._source[end : end + 1].isalpha():
                self._canvas.cuts[end] = FRESH_START + "x\n"
        elif kind in ("Html", "InlineHtml"):
            self.html.append((start, end))
        else:
            self._words.append(value if kind == "Code" else "")
            self._canvas.paint(start, end, Role.OPAQUE if kind in OPAQUE else Role.BREAK)
            for line_end in _LINE_END.finditer(self._source, start, end) if kind in ("Code", "InlineMath") else ():
                self._canvas.wrap(*line_end.span())

    def _reach(self, start: int) -> None:
        if start > self._done:
            is_escape = start == self._done + 1 and self._source[self._done] == "\\"
            self._canvas.paint(self._done, start, Role.MARKUP if is_escape else self._between)
        self._done, self._between = start, Role.BREAK

    def _close_block(self, at: int) -> None:
        if self._unclosed is not None:
            self._canvas.flag(self._unclosed, at, Flag.UNCLOSED)
        self._unclosed, self._pending, self._words = None, False, []

    def _cut(self, name: str, start: int) -> None:
        if self._source[start - 1 : start] != "\n" or not self._source[start : start + 1].strip():
            return
        if name == "TableRow" and self._open == ["Table"]:
            self._canvas.cuts[start] = FRESH_START + self._table_head
        elif self._open == ["List"] or (not self._open and self._source.endswith("\n\n", 0, start)):
            self._canvas.cuts[start] = FRESH_START

    def _closing_role(self, name: str) -> Role:
        if name not in INLINE:
            return Role.BREAK
        # With no space after it, _ never closes emphasis, and * or ~ does so only right after a letter.
        at = self._done
        last = self._source[max(0, at - 6) : at].rstrip("*~")[-1:]
        return Role.CLOSER if name == "Link" or (self._source[at] != "_" and last.isalnum()) else Role.MARKUP


def _unpack(item: Any) -> tuple[str, Any]:
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


def _text_is_target(link_type: Any) -> bool:
    kind, details = _unpack(link_type)
    return not details["has_pothole"] if kind == "WikiLink" else kind not in ("Inline", "Reference")
