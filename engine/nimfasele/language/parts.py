"""Text cut at its gaps into parts, with a hash for any run of its letters."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from nimfasele.language.encoding import BREAK, CLASS_COUNT, CLASS_OF, IN_WORD, JOINED, Encoded, flags
from nimfasele.text import characters as ch

Hashes = NDArray[np.uint64]
Indices = NDArray[np.intp]

# How many parts can be asked for beyond each end of the text. They read as line breaks.
MARGIN = 4
BASE = 0x9E3779B97F4A7C15
_PAIRING = np.uint64(0xC2B2AE3D27D4EB4F)

IS_MARK = flags(ch.MARKS)
_FOLDED = np.arange(CLASS_COUNT, dtype=np.uint8)
_FOLDED[CLASS_OF["ۀ"]] = CLASS_OF["ه"]


class Parts:
    """A part is a run of joined letters, a number, a Latin word or a punctuation mark. Vowel marks are dropped."""

    def __init__(self, encoded: Encoded) -> None:
        self.encoded = classes, gaps, _ = encoded
        dropped = IS_MARK[classes]
        dropped[1:] |= (classes[1:] == classes[:-1]) & ~IN_WORD[classes[1:]] & (gaps[:-1] == JOINED)
        # A line break stands as a whole margin, so that nothing is read of the next line.
        self._kept = np.repeat(np.arange(len(classes)), np.where(classes == BREAK, MARGIN, 1) * ~dropped)
        self.symbols = _with_margin(_FOLDED[classes[self._kept]], BREAK)
        # What stands before each symbol.
        self.gaps = np.zeros_like(self.symbols)
        self.gaps[MARGIN + 1 : -MARGIN] = gaps[self._kept[1:] - 1]
        is_letter = IN_WORD[self.symbols]
        begins = (self.gaps != JOINED) | ~is_letter
        begins[1:] |= ~is_letter[:-1]
        self.edges = np.append(np.flatnonzero(begins), len(begins))

        powers, self._inverses = _powers(len(begins).bit_length())
        self._sums = np.zeros(len(begins) + 1, np.uint64)
        np.cumsum(powers[: len(begins)] * self.symbols, out=self._sums[1:])
        self._powers = powers

    @cached_property
    def lines(self) -> Indices:
        """The number of the line that each encoded character is in."""
        return np.cumsum(self.encoded.classes == BREAK)

    def cuts(self, characters: Indices) -> Indices:
        """Where the gap after each of these encoded characters lies among the symbols."""
        return self._kept.searchsorted(characters, "right") + MARGIN

    def offsets(self, symbols: Indices) -> Indices:
        """Where these symbols stand in the text."""
        return self.encoded.offsets[self._kept[symbols - MARGIN]]

    def around(self, cuts: Indices, parts: int) -> Indices:
        """For each cut, a row of the edges of that many parts on each side, with the cut in the middle."""
        before = self.edges.searchsorted(cuts)[:, None] + np.arange(-parts, 0)
        after = self.edges.searchsorted(cuts, "right")[:, None] + np.arange(parts)
        return np.hstack([self.edges[before], cuts[:, None], self.edges[after]])

    def hashes(self, starts: Indices, ends: Indices) -> Hashes:
        """The same letters get the same hash anywhere, whatever gaps stand between them."""
        hashes: Hashes = (self._sums[ends] - self._sums[starts]) * self._inverses[starts]
        return hashes

    def extended(self, starts: Indices, ends: Indices, endings: Hashes) -> Hashes:
        """The hashes that these runs would have with those endings."""
        hashes: Hashes = self.hashes(starts, ends) + self._powers[ends - starts] * endings
        return hashes


def word_hash(word: str) -> int:
    """Of a word in bare Persian letters."""
    return sum(int(_FOLDED[CLASS_OF[letter]]) * BASE**place for place, letter in enumerate(word)) % 2**64


def pair_hashes(left: Hashes, right: Hashes) -> Hashes:
    return left * _PAIRING + right


def _with_margin(values: NDArray[np.uint8], filler: int) -> NDArray[np.uint8]:
    margin = np.full(MARGIN, filler, np.uint8)
    return np.concatenate([margin, values, margin])


@lru_cache(maxsize=8)
def _powers(bits: int) -> tuple[Hashes, Hashes]:
    """The base's powers, and their inverses. The arithmetic wraps at 64 bits."""
    factors = np.empty((2, 1 << bits), np.uint64)
    factors[0], factors[1], factors[:, 0] = BASE, pow(BASE, -1, 2**64), 1
    powers, inverses = factors.cumprod(1)
    return powers, inverses
