"""The text of a buffer at one moment, and the way between its code-point offsets and LSP's positions."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele import Edit
from nimfasele.text.characters import code_points

Json = dict[str, Any]
Span = tuple[int, int]

# LSP breaks lines only here. `str.splitlines` also breaks at U+2028 and others.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# A character takes one more unit for each of these that it reaches.
_WIDER_FROM = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}


class Change(NamedTuple):
    edit: Edit
    # The lines that it replaced, and how many stand in their place.
    old_lines: slice
    new_lines: int


class Text(NamedTuple):
    # Each line holds its line end. The last has none, and may be empty.
    lines: list[str]
    # Where each line starts, and then where the text ends.
    starts: NDArray[np.intp]
    encoding: str

    @classmethod
    def of(cls, content: str, encoding: str) -> "Text":
        lines = _split(content)
        return cls(lines, np.cumsum([0, *map(len, lines)]), encoding)

    @property
    def length(self) -> int:
        return self.starts.item(-1)

    def content(self) -> str:
        return "".join(self.lines)

    def head(self, length: int) -> str:
        return "".join(line[:length] for line in self.lines[: self.line_at(length) + 1])[:length]

    def edited(self, edit: Edit) -> tuple["Text", Change]:
        start, end, new = edit
        # From the character before, since a CR there may now meet an LF.
        first, after = self.line_at(max(0, start - 1)), self.line_at(end) + 1
        at, old = self.start_of(first), "".join(self.lines[first:after])
        middle = _split(old[: start - at] + new + old[end - at :])
        if after < len(self.lines):
            middle.pop()
        own_starts = list(accumulate(map(len, middle[:-1]), initial=at))
        starts = np.concatenate([self.starts[:first], own_starts, self.starts[after:] + len(new) - (end - start)])
        lines = self.lines.copy()
        lines[first:after] = middle
        return Text(lines, starts, self.encoding), Change(edit, slice(first, after), len(middle))

    def edit_towards(self, content: str) -> Edit:
        """An edit that gives this content, and spares the lines at both ends that stay."""
        new = _split(content)
        head = _shared(self.lines[:-1], new[:-1])
        tail = _shared(self.lines[head:][::-1], new[head:][::-1])
        return Edit(self.start_of(head), self.start_of(len(self.lines) - tail), "".join(new[head : len(new) - tail]))

    def line_at(self, offset: int) -> int:
        return min(int(self.starts.searchsorted(offset, "right")), len(self.lines)) - 1

    def start_of(self, line: int) -> int:
        return self.starts.item(min(line, len(self.lines)))

    def offset(self, line: int, column: int) -> int:
        """A place past the end means the end, and one inside a character means its start."""
        if line >= len(self.lines):
            return self.length
        within = int(_columns(self.lines[line], self.encoding).searchsorted(column, "right")) - 1
        return self.start_of(line) + min(within, len(self.lines[line].rstrip("\r\n")))

    def span(self, where: Any) -> Span:
        """The offsets of an LSP range."""
        start, end = sorted(self.offset(place.line, place.character) for place in (where.start, where.end))
        return start, end

    def position(self, offset: int) -> Json:
        line = self.line_at(offset)
        column = _columns(self.lines[line], self.encoding).item(offset - self.starts.item(line))
        return {"line": line, "character": column}

    def range(self, start: int, end: int) -> Json:
        return {"start": self.position(start), "end": self.position(end)}

    def text_edits(self, edits: Iterable[Edit]) -> list[Json]:
        return [{"range": self.range(start, end), "newText": new} for start, end, new in edits]


def _split(content: str) -> list[str]:
    lines = _LINE.findall(content)
    return [*lines, ""] if not lines or lines[-1].endswith(("\r", "\n")) else lines


def _shared(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(old), len(new)))


@lru_cache(maxsize=8)
def _columns(line: str, encoding: str) -> NDArray[np.intp]:
    """The units before each offset of the line, its end included."""
    points = code_points(line)
    widths = np.ones(len(points) + 1, np.intp)
    widths[0] = 0
    for limit in _WIDER_FROM[encoding]:
        widths[1:] += points >= limit
    return widths.cumsum()
