"""What a format paints on: a role and flags for each character of the source."""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nimfasele.formats import backlinks
from nimfasele.text import characters as ch
from nimfasele.text.characters import PAD
from nimfasele.text.edits import apply_edits

# A stretch of the source, and the character that it stands for, or "" for none.
Escape = tuple[int, int, str]
Paint = Callable[[str, "Canvas"], object]


class Role(IntEnum):
    """`characters` says how the first nine are read. Only the last three may cover a line end."""

    PROSE = 0
    BREAK = 1
    OPAQUE = 2
    MARKUP = 3
    CLOSER = 4
    FIXED_SPACE = 5
    FIXED_ZWNJ = 6
    PRINTED = 7
    NOTE = 8
    WRAP = 9  # a line end that reads as a space
    PAD = 10
    JOINT = 11  # reads as nothing and outlives any edit, such as the quotes between two parts of a string


STAND_INS = ch.code_points(
    f"\0{ch.BREAK}{ch.OPAQUE}{ch.MARKUP}{ch.CLOSER}{ch.FIXED_SPACE}{ch.FIXED_ZWNJ}{ch.PRINTED}{ch.NOTE}"
    f"{ch.FIXED_SPACE}{PAD}{PAD}"
)


class Flag(IntEnum):
    HINT = 1  # no fix in bulk
    FULL = 2  # no fix in bulk that adds a character
    UNCLOSED = 4  # no correction while typing
    HELD = 8  # no cut, since what came before still matters
    BACKSLASHES = 16  # \u200c is an escape here
    ENTITIES = 32  # &#8204; is an escape here
    FAULT = 64  # the parser lost its way here, so all that follows is a hint


# A cut repeats all that is open around it, so deeper levels of nested data have none.
DEEPEST_CUT = 8
_LINE_END = re.compile(r"\n[ \t]*+(?=[^\n])")


class Context:
    """What lies outside the source, and stays the same through its edits."""

    def __init__(self, commands: Mapping[str, str] | None = None, path: Path | None = None) -> None:
        # The writer's own LaTeX commands.
        self.commands = commands or {}
        self._path = path
        self._backlinks: backlinks.Backlinks | None = None

    def find_backlinks(self) -> backlinks.Backlinks:
        """The search is made when a heading first needs it."""
        if not self._backlinks:
            self._backlinks = backlinks.find(self._path) if self._path else backlinks.Backlinks(frozenset())
        return self._backlinks

    def is_outdated(self) -> bool:
        return bool(self._path and self._backlinks and self._backlinks != backlinks.find(self._path))


class Canvas:
    """Starts as all prose. Later paint covers earlier paint, and flags add up."""

    def __init__(self, length: int, known: frozenset[str] = frozenset(), context: Context | None = None):
        self.roles = bytearray(length)
        self.flags = np.zeros(length, np.uint8)
        # What the escape at an offset stands for.
        self.meant: dict[int, str] = {}
        # Where an edit may start reading again: the text given here, then the source from that offset, paints the
        # same. A cut, and the paint before it, may depend on the source only as far as the next cut.
        self.cuts: dict[int, str] = {}
        # What holds throughout the document, such as the label of a link, by the offset that declares it.
        self.names: dict[int, str] = {}
        # The names that the rest of the document declares.
        self.known, self.context = known, context or Context()

    def paint(self, start: int, end: int, role: Role) -> None:
        end = min(end, len(self.roles))
        self.roles[start:end] = role.to_bytes() * (end - start)

    def paint_matches(self, pattern: re.Pattern[str], source: str, role: Role) -> None:
        for match in pattern.finditer(source):
            self.paint(*match.span(), role)

    def flag(self, start: int, end: int, flags: int) -> None:
        self.flags[start:end] |= int(flags)

    def fault(self, offset: int) -> None:
        self.flag(offset, offset + 1, Flag.FAULT)

    def hide(self, start: int, end: int, role: Role = Role.OPAQUE) -> None:
        """Paints something that may span several blocks. Reading cannot start again inside it."""
        self.paint(start, end, role)
        self.flag(start + 1, end, Flag.HELD)

    def wrap(self, start: int, end: int) -> None:
        self.paint(start, end, Role.PAD)
        self.roles[start] = Role.WRAP

    def join_lines(self, source: str, start: int = 0, end: int | None = None) -> None:
        """Reads a line end as a space where the sentence goes on after it."""
        for line_end in _LINE_END.finditer(source, start + 1, len(source) if end is None else end + 1):
            first, after = line_end.span()
            before = first - 1
            while before > start and source[before] in " \t":
                before -= 1
            sides = self.roles[before], self.roles[after]
            if self.roles[first] == Role.PROSE and Role.BREAK not in sides and not source[before].isspace():
                self.wrap(first, after)

    def embed(self, source: str, start: int, end: int, paint: Paint, escapes: Iterable[Escape] = ()) -> None:
        """Has a part of the source painted as a text of its own, with its escapes read."""
        text, escapes = source[start:end], list(escapes)
        if escapes:
            text = apply_edits(text, [(first - start, last - start, meaning) for first, last, meaning in escapes])
        inner = Canvas(len(text), self.known, self.context)
        paint(text, inner)
        if escapes:
            places = self._paint_escapes(start, end, escapes)
            np.frombuffer(self.roles, np.uint8)[places] = np.frombuffer(inner.roles, np.uint8)
            self.flags[places] |= inner.flags
        else:
            self.roles[start:end] = inner.roles
            self.flags[start:end] |= inner.flags
        for own, inners in ((self.meant, inner.meant), (self.cuts, inner.cuts), (self.names, inner.names)):
            for offset, value in inners.items():
                own[places.item(offset) if escapes else start + offset] = value

    def _paint_escapes(self, start: int, end: int, escapes: list[Escape]) -> NDArray[np.intp]:
        """Returns the offset of each character that is read."""
        self.paint(start, end, Role.PROSE)
        for first, last, meaning in escapes:
            self.paint(first + len(meaning), last, Role.PAD if meaning else Role.JOINT)
            if meaning:
                self.meant[first] = meaning
        return start + np.flatnonzero(np.frombuffer(self.roles[start:end], np.uint8) == 0)


def blanked(source: str, spans: Iterable[tuple[int, int]], filler: str) -> str:
    """The source with these parts written over, to keep them from a parser."""
    return apply_edits(source, [(start, end, filler * (end - start)) for start, end in spans])


def in_ascii(source: str) -> bytes:
    """For a native parser: a harmless byte for each character that is not ASCII text, so that its offsets are ours."""
    points = ch.code_points(source)
    is_text = (points < 0x7F) & ((points >= ord(" ")) | (points == ord("\n")) | (points == ord("\t")))
    return np.where(is_text, points, ord("_")).astype(np.uint8).tobytes()


def next_or_end(source: str, text: str, start: int) -> int:
    """Where `text` next stands. What is never closed runs to the end."""
    found = source.find(text, start)
    return found if found >= 0 else len(source)
