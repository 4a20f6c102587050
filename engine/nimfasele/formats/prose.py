"""A source, and what in it is prose."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from nimfasele.errors import InputError
from nimfasele.formats import escapes
from nimfasele.formats.canvas import Flag, Role
from nimfasele.formats.catalog import FORMATS
from nimfasele.formats.directives import switched_off
from nimfasele.formats.painting import Painter, Painting, without_prose
from nimfasele.text import characters as ch
from nimfasele.text.characters import PAD
from nimfasele.text.edits import Edit

MOST_CHARACTERS = 10_000_000
# Text that was copied from a PDF may hold only the shapes of letters.
_LETTER_OR_SHAPE = f"[{ch.ALL_LETTERS}\ufb50-\ufbff\ufe80-\ufefc]"
# Three searches, since each is far quicker than one for all.
_PERSIAN = [
    re.compile(each) for each in (_LETTER_OR_SHAPE, r"\\(?:u\{?0*|U0+)6\w\w", r"&#(?:0*1[5-7]\d\d|[xX]0*6\w\w);")
]


class _Links(Protocol):
    """What a format's `links` returns, if it has headings."""

    def companions(self, edits: Iterable[Edit]) -> Iterable[Edit]: ...


class Prose:
    """`text` has the length of `source`, with stand-ins for all that is not prose. No method changes the object."""

    def __init__(self, source: str, format: str, painter: Painter, painting: Painting) -> None:
        self.source, self.format, self._painter, self._painting = source, format, painter, painting
        self.is_source_code = FORMATS[format].is_source_code
        self.unsettled = painting.unsettled is not None
        self.text = switched_off(source, painting.text)
        self._flags = painting.flags
        if len(faults := np.flatnonzero(painting.flags >= Flag.FAULT.value)):
            self._flags = painting.flags.copy()
            self._flags[faults[0] :] |= Flag.HINT | Flag.UNCLOSED
        # A directive or a fault changes more than the part that an edit paints again.
        self._acts_from_afar = self.text is not painting.text or len(faults) > 0
        # Outside this span, all is as it was before the last edit.
        self.changed = (0, len(source))

    def hint_only(self, start: int, end: int) -> bool:
        """Whether an edit of this span must stay out of fix-all."""
        barred = Flag.HINT | Flag.FULL if start == end else Flag.HINT
        return any(flags & barred for flags in self._flags[max(start - 1, 0) : end + 1].tolist())

    def unclosed(self, offset: int) -> bool:
        """Whether the offset lies in code, maths or front matter whose closing mark is not typed yet."""
        return any(flags & Flag.UNCLOSED for flags in self._flags[max(offset - 1, 0) : offset + 1].tolist())

    def spelled(self, edit: Edit) -> Edit:
        """The edit as it is written in this source."""
        start, end, text = edit
        roles, flags = self._painting.roles, self._painting.flags.item(max(start - 1, 0))
        if flags & (Flag.BACKSLASHES | Flag.ENTITIES):
            text = self._style.spell(text, start, end, flags)
        if PAD in self.text[start:end]:
            while end > start and roles[end - 1] == Role.JOINT:
                end -= 1
            text += "".join(self.source[at] for at in range(start, end) if roles[at] == Role.JOINT)
        return Edit(start, end, text)

    def companions(self, *edits: Edit) -> list[Edit]:
        """The other edits that must go with these, in order: those of the links to a heading."""
        is_near_link = any(self.hint_only(start, end) for start, end, _ in edits)
        return sorted(self._links.companions(edits)) if is_near_link and self._links else []

    def edited(self, source: str, start: int, end: int, near_only: bool = False) -> "Prose":
        """The same as reading `source` afresh, but quicker. It is this source with the span replaced.

        An opening quote may change how all the rest reads. With `near_only`, the far text then reads as it did, and
        the result is `unsettled`. The key that closes the quote settles it at little cost, and so does `settled`.
        """
        _check_length(source)
        if has_persian(self.source) and has_persian(source):
            painting, first, last = self._painter.repaint(self._painting, source, start, end, near_only)
        else:
            painting, first, last = _paint(source, self._painter), 0, len(source)
        prose = Prose(source, self.format, self._painter, painting)
        if prose._acts_from_afar or self._acts_from_afar:
            first, last = 0, len(source)
        prose.changed = prose._differing(self, first, last, start, end + len(source) - len(self.source))
        return prose

    def is_outdated(self) -> bool:
        """Whether other files now link to other headings than when it was read. It searches, so no key should ask."""
        return self._painter.context.is_outdated()

    def settled(self) -> "Prose":
        at = self._painting.unsettled[0] if self._painting.unsettled else 0
        return self.edited(self.source, at, at)

    @cached_property
    def _links(self) -> _Links | None:
        find = getattr(self._painter.module, "links", None)
        return find(self.source, self._painting.text) if find else None

    @cached_property
    def _style(self) -> escapes.Style:
        return escapes.Style(self.source, self.text)

    def _differing(self, old: "Prose", first: int, last: int, start: int, end: int) -> tuple[int, int]:
        """Widens the edit's span by what differs from `old` between `first` and `last`."""
        growth = len(self.source) - len(old.source)
        before = np.flatnonzero(self._looks(first, start) != old._looks(first, start))
        after = np.flatnonzero(self._looks(end, last) != old._looks(end - growth, last - growth))
        # An edit is a hint if a neighbour is flagged, so the span takes in one more on each side.
        start, end = first + before.item(0) if len(before) else start, end + after.item(-1) + 1 if len(after) else end
        return max(start - 1, 0), min(end + 1, len(self.source))

    def _looks(self, start: int, end: int) -> np.ndarray:
        return ch.code_points(self.text[start:end]) << 8 | self._flags[start:end]


def read(
    source: str, format: str = "plain", latex_commands: Mapping[str, str] | None = None, path: Path | None = None
) -> Prose:
    """With the `path` of the source, links to its headings are also looked for in the files around it."""
    if format not in FORMATS:
        known = ", ".join(FORMATS)
        raise InputError(f"unknown format {format}; use one of {known}", f"قالب {format} ناشناخته است؛ قالب‌ها: {known}")
    _check_length(source)
    painter = Painter(format, latex_commands or {}, path)
    return Prose(source, format, painter, _paint(source, painter))


def has_persian(source: str) -> bool:
    """Whether it holds a Persian letter, written out or escaped."""
    return any(pattern.search(source) for pattern in _PERSIAN)


def too_long() -> InputError:
    return InputError(
        f"longer than {MOST_CHARACTERS:,} characters; split it into smaller files",
        f"بیش از {MOST_CHARACTERS:,} نویسه دارد؛ آن را به پرونده‌های کوچک‌تر بخش کنید",
    )


def _check_length(source: str) -> None:
    if len(source) > MOST_CHARACTERS:
        raise too_long()


def _paint(source: str, painter: Painter) -> Painting:
    """A source without Persian needs no parser."""
    return painter.paint(source) if has_persian(source) else without_prose(len(source))
