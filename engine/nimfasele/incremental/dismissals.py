"""The findings that the writer has ignored and the fixes that they took back. Each follows its place through edits."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from nimfasele.incremental.cursor import Cursor
from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit
from nimfasele.text.words import bare, words_around

_GAP = re.compile(f"[{ch.GAP_CHARACTERS}]{{0,8}}")
_WITHOUT_GAPS = str.maketrans("", "", ch.GAP_CHARACTERS)


@dataclass(slots=True)
class _Tracked:
    # What the edit replaces, with its gap and a character on each side, and what replaces it.
    old: str
    new: str
    # The letters of the words on each side.
    left: str
    right: str
    # Those that were added together share it.
    group: int
    has_changed: bool = False


class TrackedEdits:
    """Edits that are known by their words and by where their gap starts."""

    def __init__(self) -> None:
        self._offsets: NDArray[np.intp] = np.empty(0, np.intp)
        self._edits: list[_Tracked] = []
        self._groups = 0

    def __bool__(self) -> bool:
        return bool(self._edits)

    def add(self, text: str, edits: Iterable[Edit]) -> int:
        """Returns a number by which to remove them."""
        self._groups += 1
        new = [_track(text, edit, self._groups) for edit in edits]
        rows = sorted([*zip(self._offsets.tolist(), self._edits, strict=True), *new], key=lambda row: row[0])
        self._offsets, self._edits = np.array([offset for offset, _ in rows], np.intp), [edit for _, edit in rows]
        return self._groups

    def remove(self, group: int) -> None:
        self._keep(np.array([edit.group != group for edit in self._edits], np.bool_))

    def has(self, text: str, edit: Edit) -> bool:
        return any(True for _ in self._matches(text, edit))

    def follow(self, old: str, change: Edit) -> None:
        start, end, new = change
        inside, after = self._offsets.searchsorted((start + 1, max(end, start + 1)))
        if inside < after:
            self._offsets[inside:after] = start + _aligned(old[start:end], new, self._offsets[inside:after] - start)
        self._offsets[after:] += len(new) - (end - start)

    def _matches(self, text: str, edit: Edit) -> Iterator[int]:
        """Anywhere in the edit's words will do, since retyping a word moves what was in it to its start."""
        if not self._edits:
            return
        (start, end), (offset, own) = words_around(text, edit.start, edit.end), _track(text, edit)
        for index in range(*self._offsets.searchsorted((min(start, offset), end + 1))):
            known = self._edits[index]
            # A fix beside it may have joined or parted the words since.
            before = _letters(text[max(0, edit.start - 2 * len(known.left) - 8) : edit.start])
            after = _letters(text[edit.end : edit.end + 2 * len(known.right) + 8])
            if (
                (known.old, known.new) == (own.old, own.new)
                and before.endswith(known.left)
                and after.startswith(known.right)
            ):
                yield index

    def _keep(self, kept: NDArray[np.bool_]) -> None:
        self._offsets, self._edits = self._offsets[kept], list(compress(self._edits, kept))


class OfferedFixes(TrackedEdits):
    """One that was made, and whose fault came back by an undo or by retyping its words, counts as undone."""

    def add(self, text: str, edits: Iterable[Edit]) -> int:
        self._keep(np.array([edit.has_changed for edit in self._edits], np.bool_))
        return super().add(text, edits)

    def was_undone(self, text: str, edit: Edit) -> bool:
        return any(self._edits[index].has_changed for index in self._matches(text, edit))

    def notice(self, old: str, new: str, change: Edit) -> None:
        touched = slice(*self._offsets.searchsorted((change.start - 1, change.end + 1)))
        if _is_new_text(old[change.start : change.end], change.text, self._edits[touched]):
            kept = np.ones(len(self._edits), np.bool_)
            kept[touched] = False
            self._keep(kept)
        self.follow(old, change)
        for index in range(*self._offsets.searchsorted((change.start - 20, change.start + len(change.text) + 1))):
            self._edits[index].has_changed |= not new.startswith(
                self._edits[index].old, max(0, self._offsets[index] - 1)
            )


class Dismissals:
    """All that the writer's own acts hold back. It outlives changes of the settings."""

    def __init__(self) -> None:
        self.ignored, self.offered, self.cursor = TrackedEdits(), OfferedFixes(), Cursor()


def _is_new_text(old: str, new: str, fixes: list[_Tracked]) -> bool:
    """Typing brings a word at a time, and making or undoing fixes changes only their own characters."""
    if not fixes or len(new.split(None, 1)) < 2 or _letters(new) in (fix.left + fix.right for fix in fixes):
        return False
    changeable = str.maketrans("", "", ch.GAP_CHARACTERS + "".join({fix.old[1:-1] + fix.new for fix in fixes}))
    return old.translate(changeable) != new.translate(changeable)


def _track(text: str, edit: Edit, group: int = 0) -> tuple[int, _Tracked]:
    before, after = _GAP.match(text[max(0, edit.start - 8) : edit.start][::-1]), _GAP.match(text, edit.end)
    assert before and after
    start, (first, last) = edit.start - before.end(), words_around(text, edit.start, edit.end)
    left, right = _letters(text[first : edit.start]), _letters(text[edit.end : last])
    return start, _Tracked(text[max(0, start - 1) : after.end() + 1], edit.text, left, right, group)


def _letters(text: str) -> str:
    return bare(text).translate(_WITHOUT_GAPS)


def _aligned(old: str, new: str, offsets: NDArray[np.intp]) -> NDArray[np.intp]:
    """Where offsets in `old` lie in `new`. An editor may send a fix or an undo as one change of many lines.

    Fixes keep all but gaps, so an offset keeps the number of other characters before it, or else after it.
    """
    (old_places, old_solid), (new_places, new_solid) = _solid(old), _solid(new)
    shorter = min(len(old_solid), len(new_solid))
    differences = np.flatnonzero(old_solid[:shorter] != new_solid[:shorter])
    same = differences[0] if len(differences) else shorter
    ranks = old_places.searchsorted(offsets)
    ranks = np.where(ranks <= same, ranks, np.maximum(ranks + len(new_solid) - len(old_solid), same))
    return np.append(0, new_places + 1)[ranks]


def _solid(text: str) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    points = ch.code_points(text)
    places = np.flatnonzero(~np.isin(points, ch.code_points(ch.GAP_CHARACTERS)))
    return places, points[places]
