"""The findings that the writer has ignored and the fixes that they took back. Each follows its place through edits."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit
from nimfasele.text.words import words_around

_GAP_CHARACTERS = " \xa0" + ch.ZWNJ + ch.FALSE_HALF_SPACES
_GAP = re.compile(f"[{_GAP_CHARACTERS}]{{0,8}}")

# The text that an edit replaces, with the gap and the character on each side, and what replaces it.
_Signature = tuple[str, str]


class TrackedEdits:
    """Edits, each known by where its gap starts and by its signature. A mark is disturbed once its text changes."""

    def __init__(self) -> None:
        self._offsets: NDArray[np.intp] = np.empty(0, np.intp)
        self._disturbed: NDArray[np.bool_] = np.empty(0, np.bool_)
        self._signatures: list[_Signature] = []

    def __bool__(self) -> bool:
        return bool(self._signatures)

    def add(self, text: str, edits: Iterable[Edit]) -> None:
        new = [_identify(text, edit) for edit in edits]
        offsets = np.append(self._offsets, np.array([offset for offset, _ in new], np.intp))
        self._keep(
            offsets.argsort(kind="stable"),
            offsets,
            np.append(self._disturbed, np.zeros(len(new), np.bool_)),
            self._signatures + [signature for _, signature in new],
        )

    def forget_undisturbed(self) -> None:
        self._keep(np.flatnonzero(self._disturbed), self._offsets, self._disturbed, self._signatures)

    def has(self, text: str, edit: Edit, disturbed_only: bool = False) -> bool:
        """Whether this edit is marked anywhere in its words, since retyping a word moves a mark to its start."""
        if not self:
            return False
        (start, end), (offset, signature) = words_around(text, edit.start, edit.end), _identify(text, edit)
        near = range(*self._offsets.searchsorted((min(start, offset), end + 1)))
        return any(self._signatures[i] == signature and (self._disturbed[i] or not disturbed_only) for i in near)

    def follow(self, old: str, new: str, start: int, end: int) -> None:
        """`new` is `old` with something else from `start` to `end`."""
        if not self:
            return
        growth = len(new) - len(old)
        near, inside, after = self._offsets.searchsorted((start - 20, start + 1, max(end, start + 1)))
        if inside < after:
            moved = _aligned(old[start:end], new[start : end + growth], self._offsets[inside:after] - start)
            self._offsets[inside:after] = start + moved
        self._offsets[after:] += growth
        for index in range(near, self._offsets.searchsorted(end + growth, "right")):
            if not new.startswith(self._signatures[index][0], max(0, self._offsets[index] - 1)):
                self._disturbed[index] = True

    def _keep(
        self,
        order: NDArray[np.intp],
        offsets: NDArray[np.intp],
        disturbed: NDArray[np.bool_],
        signatures: list[_Signature],
    ) -> None:
        self._offsets, self._disturbed = offsets[order], disturbed[order]
        self._signatures = [signatures[index] for index in order.tolist()]


def _identify(text: str, edit: Edit) -> tuple[int, _Signature]:
    before, after = _GAP.match(text[max(0, edit.start - 8) : edit.start][::-1]), _GAP.match(text, edit.end)
    assert before and after
    start = edit.start - before.end()
    return start, (text[max(0, start - 1) : after.end() + 1], edit.text)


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
    places = np.flatnonzero(~np.isin(points, ch.code_points(_GAP_CHARACTERS)))
    return places, points[places]
