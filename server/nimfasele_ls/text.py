"""The text of a document at one moment."""

import re
from typing import NamedTuple

from lsprotocol import types

from nimfasele_ls.positions import offset_of

# LSP breaks lines only here. `str.splitlines` also breaks at U+2028 and others.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Text(NamedTuple):
    """Each line holds its line end. The last has none, and may be empty."""

    lines: list[str]

    @classmethod
    def of(cls, content: str) -> "Text":
        lines = _LINE.findall(content)
        return cls([*lines, ""] if not lines or lines[-1].endswith(("\r", "\n")) else lines)

    def replaced(self, where: types.Range, new: str, encoding: str) -> "Text":
        (first, start), (last, end) = sorted(self._locate(place, encoding) for place in (where.start, where.end))
        # The line before is read again too, since a CR at its end may now meet an LF.
        before = max(0, first - 1)
        head = "".join(self.lines[before:first]) + self.lines[first][:start]
        middle = Text.of(head + new + self.lines[last][end:]).lines
        rest = self.lines[last + 1 :]
        return Text(self.lines[:before] + (middle[:-1] if rest else middle) + rest)

    def _locate(self, position: types.Position, encoding: str) -> tuple[int, int]:
        if position.line >= len(self.lines):
            return len(self.lines) - 1, len(self.lines[-1])
        return position.line, offset_of(self.lines[position.line], position.character, encoding)
