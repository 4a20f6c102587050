"""Syntax trees from tree-sitter, with offsets in characters. After an edit, only what it may change is walked."""

import re
from bisect import bisect_left, bisect_right
from functools import cache, cached_property
from importlib import import_module
from operator import attrgetter

import numpy as np
import tree_sitter
from tree_sitter import Language, Node, Parser

from nimfasele.formats.canvas import Canvas
from nimfasele.text import characters as ch

_PERSIAN = re.compile(r"[\u0600-\u06ff][^\0-\x1f!-\x7f]*|\\(?:u\{?0*|U0+)6")
# If one of these is out of place, the parser may have taken a string for a comment, or code for text.
_is_telling = re.compile(rf"""["'`<]|/\*|{ch.LETTER}""").search
# The types of node that are painted as a whole, and the fields that decide how the rest of their node is.
_is_whole = re.compile("comment|string|heredoc|nowdoc|scalar|template_literal|jsx_element").search
_DECIDING = ("key", "operator", "left")
_START, _END = attrgetter("start_byte"), attrgetter("end_byte")


def _two_bytes_each(source: str) -> bytes:
    """UTF-16 with a stand-in for each character that needs more, so that a parser's offsets need only halving."""
    points = ch.code_points(source)
    return np.where((points >= 0xD800) & (points < 0xE000) | (points > 0xFFFD), 0xFFFD, points).astype("<u2").tobytes()


@cache
def _language(grammar: str) -> Language:
    package, _, function = grammar.partition(".")
    return Language(getattr(import_module(f"tree_sitter_{package}"), function or "language")())


def span(node: Node) -> tuple[int, int]:
    return node.start_byte // 2, node.end_byte // 2


def _point(source: str, offset: int) -> tuple[int, int]:
    return source.count("\n", 0, offset), 2 * (offset - source.rfind("\n", 0, offset) - 1)


class Tree:
    """It is parsed when it is first asked for its root."""

    def __init__(self, source: str, grammar: str) -> None:
        self.source, self._grammar = source, grammar
        self._tree: tree_sitter.Tree | None = None
        self._changed = (0, len(source))

    def edited(self, source: str, before: int, after: int) -> "Tree":
        """The tree of a source that shares so many characters with this one at its start and at its end."""
        assert self._tree
        old_end, end = len(self.source) - after, len(source) - after
        points = _point(source, before), _point(self.source, old_end), _point(source, end)
        tree = Tree(source, self._grammar)
        tree._tree, tree._changed = self._tree.copy(), (before, end)
        tree._tree.edit(2 * before, 2 * old_end, 2 * end, *points)
        return tree

    @cached_property
    def root(self) -> Node:
        parser, text, old = Parser(_language(self._grammar)), _two_bytes_each(self.source), self._tree
        self._tree = parser.parse(text, old, encoding="utf16le") if old else parser.parse(text, encoding="utf16le")
        for each in old.changed_ranges(self._tree) if old else ():
            self._changed = min(self._changed[0], each.start_byte // 2), max(self._changed[1], each.end_byte // 2)
        return self._tree.root_node

    @cached_property
    def window(self) -> tuple[int, int]:
        """Where the paint may differ from that before the edit: the change, the comments by it, and one token more."""
        root = self.root
        start, end = self._changed
        while start > 0:
            start -= 1
            if not self.source[start].isspace():
                node = self._piece(root, start, start, end)
                start = min(start, span(node)[0]) if node else start
                if not (node and "comment" in node.type):
                    break
        while end < len(self.source):
            end += 1
            if not self.source[end - 1].isspace():
                node = self._piece(root, end - 1, start, end)
                end = max(end, span(node)[1]) if node else end
                if not (node and "comment" in node.type):
                    break
        while self.source.startswith(" ", end):  # they are part of a value in YAML
            end += 1
        return start, end

    def widen(self) -> None:
        self.window = 0, len(self.source)

    def text(self, node: Node | None) -> str:
        return self.source[slice(*span(node))] if node else ""

    def in_window(self, siblings: list[Node]) -> list[Node]:
        start, end = self.window
        return siblings[bisect_right(siblings, 2 * start, key=_END) : bisect_left(siblings, 2 * end, key=_START)]

    def has_persian(self, start: int, end: int) -> bool:
        """Whether the span holds any within the window."""
        run = bisect_left(self._persian_ends, start + 1)
        return run < len(self._persian) and self._persian[run][0] < end

    def flag_fault(self, canvas: Canvas) -> None:
        """Finds the first quote or tag that the parser could not place."""
        pending = [self.root] if self.root.has_error else []
        while pending:
            node = pending.pop()
            stray = [child for child in node.children if not child.child_count] if node.is_error else []
            stray = stray or ([node] if node.is_error or node.is_missing else [])
            for leaf in stray:
                if "comment" not in leaf.type and _is_telling(leaf.type if leaf.is_missing else self.text(leaf)):
                    canvas.fault(self.source.rfind("\n", 0, span(leaf)[0]) + 1)
                    return
            pending += [child for child in reversed(node.children) if child.has_error]

    @cached_property
    def _persian(self) -> list[tuple[int, int]]:
        return [run.span() for run in _PERSIAN.finditer(self.source, *self.window)]

    @cached_property
    def _persian_ends(self) -> list[int]:
        return [end for _, end in self._persian]

    @staticmethod
    def _piece(node: Node, offset: int, start: int, end: int) -> Node | None:
        """The largest node at the offset that must be painted again as a whole if `start` to `end` is."""
        token = node.descendant_for_byte_range(2 * offset, 2 * offset + 2) or node
        while node.child_count and not _is_whole(node.type):
            deciding = list(map(node.child_by_field_name, _DECIDING))
            if node.type == "array_element_initializer":  # PHP's grammar does not name its key
                deciding += node.children[:-1]
            if any(each and each.start_byte < 2 * end and 2 * start < each.end_byte for each in deciding):
                break
            child = node.child_with_descendant(token) if node != token else None
            if not child:
                return None
            node = child
        return node
