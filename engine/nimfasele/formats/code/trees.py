"""Syntax trees from tree-sitter, with offsets in characters."""

import re
from bisect import bisect_left
from functools import cache
from importlib import import_module

import numpy as np
from tree_sitter import Language, Node, Parser

from nimfasele import characters as ch
from nimfasele.formats.canvas import Canvas, Flag

_PERSIAN = re.compile(r"[\u0600-\u06ff][^\0-\x1f!-\x7f]*|\\(?:u\{?0*|U0+)6")
# If one of these is out of place, the parser may have taken a string for a comment, or code for text.
_is_telling = re.compile(rf"""["'`<]|/\*|{ch.LETTER}""").search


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


class Tree:
    def __init__(self, source: str, grammar: str) -> None:
        self.source = source
        self.root = Parser(_language(grammar)).parse(_two_bytes_each(source), encoding="utf16le").root_node
        runs = [run.span() for run in _PERSIAN.finditer(source)]
        self._starts, self._ends = [2 * start for start, _ in runs], [2 * end for _, end in runs]

    def text(self, node: Node | None) -> str:
        return self.source[slice(*span(node))] if node else ""

    def has_persian(self, node: Node) -> bool:
        run = bisect_left(self._ends, node.start_byte + 1)
        return run < len(self._starts) and self._starts[run] < node.end_byte

    def flag_doubtful(self, canvas: Canvas) -> None:
        """After a quote or a tag that the parser could not place, nothing is known to be prose."""
        pending = [self.root] if self.root.has_error else []
        while pending:
            node = pending.pop()
            stray = [child for child in node.children if not child.child_count] if node.is_error else []
            stray = stray or ([node] if node.is_error or node.is_missing else [])
            for leaf in stray:
                if "comment" not in leaf.type and _is_telling(leaf.type if leaf.is_missing else self.text(leaf)):
                    canvas.flag(
                        self.source.rfind("\n", 0, span(leaf)[0]) + 1, len(self.source), Flag.HINT | Flag.UNCLOSED
                    )
                    return
            pending += [child for child in reversed(node.children) if child.has_error]
