"""Asks the spacing network about the gaps between letters."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nimfasele import characters as ch
from nimfasele.runtime import load_network
from nimfasele.spacing import encoding
from nimfasele.spacing.encoding import GAP_TEXT, HALF_SPACE, JOINED, SPACE, Encoded
from nimfasele.spacing.naming import name_change
from nimfasele.spacing.proposal import LONGEST_WORD, Proposal

HINT_THRESHOLD = 0.5
GAP_NAMES = ("joined", "space", "half-space")
SUFFIX_RULES = {"plural", "joined-plural", "comparative", "joined-comparative", "clitic"}

_WORD = re.compile(f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{ch.ZWNJ}{ch.FIXED_ZWNJ}{ch.TATWEEL}]*")
_EDITABLE_GAP = re.compile(f"[\u0653-\u0655]?({ch.CLOSER}*){ch.GAP}?")
_IN_TOKEN = encoding.IN_WORD.copy()
_IN_TOKEN[[encoding.DIGIT, encoding.LATIN]] = True


def edit_kind(rule: str, written: int) -> str:
    """What a threshold is calibrated for."""
    return f"{rule} from {GAP_NAMES[written]}"


class SpacingModel:
    def __init__(self, models: Path, thresholds: dict[str, float] | None = None) -> None:
        self._file = models / "spacing.onnx"
        self._thresholds = json.loads((models / "thresholds.json").read_bytes()) if thresholds is None else thresholds

    def chances(self, encoded: Encoded) -> NDArray[np.float32]:
        """For each character, how likely each kind of gap is to be the right one after it."""
        network = load_network(self._file)
        places, inputs = encoding.spaced_out(encoded.classes, encoded.gaps)
        return network.scores(**inputs).take(places - network.reach, axis=0, mode="clip")

    def propose(self, text: str) -> Iterator[Proposal]:
        encoded = classes, gaps, offsets = encoding.encode(text)
        chances = self.chances(encoded)
        # Doubt about the gap as written, not the top class: a tie between the other two must not hide an error.
        doubts = 1 - np.take_along_axis(chances, gaps[:, None], 1)[:-1, 0]
        at = np.flatnonzero(doubts > HINT_THRESHOLD)
        left, right = classes[at], classes[at + 1]
        at = at[_IN_TOKEN[left] & _IN_TOKEN[right] & (encoding.IN_WORD[left] | encoding.IN_WORD[right])]
        columns = (offsets[at] + 1, offsets[at + 1], gaps[at], doubts[at], chances[at])
        for start, end, written, doubt, own_chances in zip(*(column.tolist() for column in columns), strict=True):
            if proposal := self._proposal(text, start, end, written, doubt, own_chances):
                yield proposal

    def _proposal(
        self, text: str, start: int, end: int, written: int, doubt: float, chances: list[float]
    ) -> Proposal | None:
        gap = _EDITABLE_GAP.fullmatch(text, start, end)
        if not gap or ch.OPAQUE in (text[start - 1], text[end]) or text[end] in ch.ALL_MARKS:
            return None
        before = _word(text[max(0, start - LONGEST_WORD) : start][::-1])[::-1]
        after = _word(text[end : end + LONGEST_WORD])
        chances[written] = 0
        wanted = chances.index(max(chances))
        if before and before[-1] in ch.NON_JOINERS:
            wanted = SPACE if chances[SPACE] > chances[JOINED] + chances[HALF_SPACE] else JOINED
        name = name_change(before, after, written, wanted) if wanted != written else None
        if not name or (gap[1] and name.rule not in SUFFIX_RULES):
            return None
        confident = name.may_fix and doubt >= self._thresholds.get(edit_kind(name.rule, written), 1.1)
        rule = "zwnj-for-space" if wanted == SPACE and ch.ZWNJ in gap[0] else name.rule
        return Proposal(gap.end(1), end, GAP_TEXT[wanted], rule, round(doubt, 4), confident)


def _word(text: str) -> str:
    match = _WORD.match(text)
    assert match
    return ch.bare(match[0])
