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
SCREEN = "screen"
# Few enough positions for the processor's cache.
WINDOW = 4096
SUFFIX_RULES = {"plural", "joined-plural", "comparative", "joined-comparative", "clitic"}

_WORD = re.compile(f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{ch.ZWNJ}{ch.FIXED_ZWNJ}{ch.TATWEEL}]*")
_EDITABLE_GAP = re.compile(f"[\u0653-\u0655]?({ch.CLOSER}*){ch.GAP}?")
_IN_TOKEN = encoding.IN_WORD.copy()
_IN_TOKEN[[encoding.DIGIT, encoding.LATIN]] = True


def edit_kind(rule: str, written: int) -> str:
    """What a threshold is calibrated for."""
    return f"{rule} from {encoding.GAP_NAMES[written]}"


def decided_gaps(classes: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The network decides between a Persian letter and a letter or digit. Punctuation is for the rules."""
    in_token, in_word = _IN_TOKEN[classes], encoding.IN_WORD[classes]
    return np.append(in_token[:-1] & in_token[1:] & (in_word[:-1] | in_word[1:]), False)


class SpacingModel:
    def __init__(self, models: Path, thresholds: dict[str, float] | None = None) -> None:
        self._file = models / "spacing.onnx"
        self._thresholds = json.loads((models / "thresholds.json").read_bytes()) if thresholds is None else thresholds

    def chances(self, encoded: Encoded, among: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The characters whose gap may be wrong, and for each how likely each kind of gap is to be right.

        A cheap screen inside the network clears most gaps, and only the rest go through all its layers.
        """
        places, inputs = encoding.spaced_out(encoded.classes, encoded.gaps)
        bars = np.full(len(inputs["symbols"]), np.inf, np.float32)
        bars[places[among]] = self._thresholds[SCREEN]
        runs = [
            (first + at, chances) for first, (at, chances) in load_network(self._file).run(WINDOW, bars=bars, **inputs)
        ]
        rows, chances = map(np.concatenate, zip(*runs, strict=True))
        return places.searchsorted(rows), chances

    def propose(self, text: str) -> Iterator[Proposal]:
        encoded = classes, gaps, offsets = encoding.encode(text)
        at, chances = self.chances(encoded, decided_gaps(classes))
        # Doubt about the gap as written, not the top class: a tie between the other two must not hide an error.
        doubts = 1 - chances[np.arange(len(at)), gaps[at]]
        doubted = doubts > HINT_THRESHOLD
        at = at[doubted]
        columns = (offsets[at] + 1, offsets[at + 1], gaps[at], doubts[doubted], chances[doubted])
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
        # A kind of edit that calibration never met stays a hint.
        confident = name.may_fix and (name.is_plain or doubt >= self._thresholds.get(edit_kind(name.rule, written), 2))
        rule = "zwnj-for-space" if wanted == SPACE and ch.ZWNJ in gap[0] else name.rule
        return Proposal(gap.end(1), end, GAP_TEXT[wanted], rule, round(doubt, 4), confident)


def _word(text: str) -> str:
    match = _WORD.match(text)
    assert match
    return ch.bare(match[0])
