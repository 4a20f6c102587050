"""A painted source, and how an edit paints again only what it must."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.formats.canvas import STAND_INS, Canvas, Context, Flag, Role, next_or_end
from nimfasele.formats.catalog import FORMATS
from nimfasele.text import characters as ch
from nimfasele.text.edits import Span

Bytes = NDArray[np.uint8]
_CR, _LF = ord("\r"), ord("\n")
# How many cuts on each side of an edit are read at first. The nearest one may itself depend on the edit.
_REACH = 2
# How many characters after an edit count as near it: a few screens.
NEAR = 4000


class Marks(NamedTuple):
    """Texts by their offsets, in order."""

    offsets: NDArray[np.intp]
    texts: list[str]

    def between(self, start: int, end: int, shift: int = 0) -> "Marks":
        first, last = self.offsets.searchsorted([start, end])
        return Marks(self.offsets[first:last] + shift, self.texts[first:last])

    def spliced(self, start: int, end: int, new: "Marks", growth: int) -> "Marks":
        first, last = self.offsets.searchsorted([start, end])
        offsets = np.concatenate([self.offsets[:first], new.offsets + start, self.offsets[last:] + growth])
        return Marks(offsets, self.texts[:first] + new.texts + self.texts[last:])


def _marks(by_offset: Mapping[int, str]) -> Marks:
    offsets = sorted(by_offset)
    return Marks(np.array(offsets, np.intp), [by_offset[offset] for offset in offsets])


class Painting(NamedTuple):
    text: str
    roles: Bytes
    flags: Bytes
    cuts: Marks
    names: Marks
    # From an edit that was read only near its place, to where the paint of an earlier source goes on.
    unsettled: Span | None = None

    def between(self, start: int, end: int) -> "Painting":
        cuts, names = (marks.between(start, end, -start) for marks in (self.cuts, self.names))
        return Painting(self.text[start:end], self.roles[start:end], self.flags[start:end], cuts, names)

    def spliced(self, start: int, end: int, new: "Painting") -> "Painting":
        growth = len(new.text) - (end - start)
        return Painting(
            "".join((self.text[:start], new.text, self.text[end:])),
            np.concatenate([self.roles[:start], new.roles, self.roles[end:]]),
            np.concatenate([self.flags[:start], new.flags, self.flags[end:]]),
            self.cuts.spliced(start, end, new.cuts, growth),
            self.names.spliced(start, end, new.names, growth),
        )


def without_prose(length: int) -> Painting:
    roles, flags = np.full(length, Role.BREAK, np.uint8), np.zeros(length, np.uint8)
    return Painting(ch.BREAK * length, roles, flags, _marks({}), _marks({}))


class Painter:
    """Runs one format. The format sees no byte order mark, and only LF line ends."""

    def __init__(self, format: str, commands: Mapping[str, str], path: Path | None) -> None:
        self._row, self.context = FORMATS[format], Context(commands, path)

    @property
    def module(self) -> ModuleType:
        return import_module(f"{__package__}.{self._row.module}")

    def paint(self, source: str, known: frozenset[str] = frozenset()) -> Painting:
        normal = _normal(source)
        canvas = Canvas(len(normal), known, self.context)
        self.module.paint(normal, canvas, *self._row.options)
        cuts = _marks({at: text for at, text in canvas.cuts.items() if at and not canvas.flags.item(at) & Flag.HELD})
        names, meant = _marks(canvas.names), _marks(canvas.meant)
        roles, flags = np.frombuffer(canvas.roles, np.uint8), canvas.flags & ~np.uint8(Flag.HELD)
        points = ch.code_points(source)
        if len(normal) < len(source):
            roles, flags, places = _spread(points, roles, flags)
            cuts, names, meant = (Marks(places[marks.offsets], marks.texts) for marks in (cuts, names, meant))
        is_line_end = (points == _LF) | (points == _CR)
        roles = np.where(is_line_end & (roles < Role.WRAP.value), np.uint8(Role.PROSE), roles)
        points = points.copy()
        points[meant.offsets] = ch.code_points("".join(meant.texts))
        hidden = np.flatnonzero(roles)
        points[hidden] = STAND_INS[roles[hidden]]
        return Painting(ch.from_code_points(points), roles, flags, cuts, names)

    def repaint(self, old: Painting, source: str, start: int, end: int, near_only: bool) -> tuple[Painting, int, int]:
        """The painting of `source`, in which this span of the old one was replaced, and the part that may differ."""
        growth = len(source) - len(old.text)
        limit = max(end + growth + NEAR, old.unsettled[1] + growth if old.unsettled else 0)
        limit = next_or_end(source, "\n", limit) if near_only else len(source)
        if old.unsettled:
            start, end = min(start, old.unsettled[0]), max(end, old.unsettled[1])
        first, part, is_settled = self._read_around(old, source, start, end, limit)
        last = first + len(part.text)
        painting = old.spliced(first, last - growth, part)
        if len(part.text) < len(source) and set(painting.names.texts) != set(old.names.texts):
            return self.paint(source), 0, len(source)
        return painting._replace(unsettled=None if is_settled else (start, last)), first, last

    def _read_around(self, old: Painting, source: str, start: int, end: int, limit: int) -> tuple[int, Painting, bool]:
        """Reads from a cut before the edit. Returns that offset, the new paint, and whether the old holds after it.

        It ends where it meets an old cut, which may lie a little past `limit`, or else at `limit`.
        """
        (offsets, preludes), growth = old.cuts, len(source) - len(old.text)
        before = int(offsets.searchsorted(start)) - _REACH
        first, prelude = (offsets.item(before), preludes[before]) if before >= 0 else (0, "")
        after, origin, reach = int(offsets.searchsorted(end, "right")), first - len(prelude), _REACH
        known = frozenset(old.names.texts) if len(offsets) else frozenset()
        while after + reach < len(offsets) and (last := offsets.item(after + reach) + growth) <= limit + NEAR:
            part = self.paint(prelude + source[first:last], known)
            # The last cut may be there only because the text stops.
            for offset, text in zip(part.cuts.offsets[:-1].tolist(), part.cuts.texts, strict=False):
                old_offset = origin + offset - growth
                index = int(offsets.searchsorted(old_offset))
                if index >= after and (offsets.item(index), preludes[index]) == (old_offset, text):
                    return first, _from(part, prelude, offset, first), True
            reach *= 16
        # A format without cuts may need the end of its source to read any of it.
        last = limit if len(offsets) else len(source)
        part = self.paint(prelude + source[first:last], known if first or last < len(source) else frozenset())
        return first, _from(part, prelude, len(part.text), first), last == len(source)


def _normal(source: str) -> str:
    source = source.removeprefix("\ufeff")
    return source.replace("\r\n", "\n").replace("\r", "\n") if "\r" in source else source


def _from(part: Painting, prelude: str, end: int, first: int) -> Painting:
    """The paint after the prelude. It keeps the cut at which reading started."""
    part = part.between(len(prelude), end)
    return part._replace(cuts=part.cuts.spliced(0, 1, _marks({0: prelude}), 0)) if first else part


def _places(points: NDArray[np.uint32]) -> NDArray[np.intp]:
    """The offsets that a format sees: all but a byte order mark and the second halves of CRLF."""
    return np.flatnonzero(np.append(points[0] != 0xFEFF, (points[:-1] != _CR) | (points[1:] != _LF)))


def _spread(points: NDArray[np.uint32], roles: Bytes, flags: Bytes) -> tuple[Bytes, Bytes, NDArray[np.intp]]:
    """The paint with a byte order mark and the second halves of CRLF put back, and where each old offset went."""
    places = _places(points)
    all_roles, all_flags = np.full(len(points), Role.BREAK, np.uint8), np.zeros(len(points), np.uint8)
    all_roles[places], all_flags[places] = roles, flags
    halves = places[np.diff(places, append=len(points)) > 1] + 1
    all_roles[halves] = np.where(all_roles[halves - 1] == Role.WRAP.value, Role.PAD.value, all_roles[halves - 1])
    all_flags[halves] = all_flags[halves - 1] & ~np.uint8(Flag.FAULT)
    return all_roles, all_flags, places
