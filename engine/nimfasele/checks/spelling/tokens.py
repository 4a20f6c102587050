"""A text's tokens as the counts know them, and how well a word fits between two of them."""

from typing import NamedTuple

import numpy as np

from nimfasele.checks.spelling.letters import LONGEST, Letters
from nimfasele.checks.spelling.lexicon import Lexicon, Numbers
from nimfasele.language.encoding import IN_WORD, encode
from nimfasele.language.parts import Hashes, Indices, Parts, pair_hashes
from nimfasele.language.usage import COUNTS, WRITERS, Codes, Usage

# How often a pair is taken to occur if the filter of rare pairs has it, and how often chance alone would put it there.
_RARE_COUNT, _FALSE_RARE = 2.0, 0.02
# The share of its expected count that a pair is granted even if it was never seen.
_UNSEEN_SHARE = 0.6


class Words(NamedTuple):
    """Words as the pair counts know them."""

    hashes: Hashes
    # Their rows in the shared counts.
    rows: Codes
    counts: Numbers
    classes: Codes

    def take(self, at: Indices) -> "Words":
        return Words._make(column.take(at, 0) for column in self)

    def joined(self, other: "Words") -> "Words":
        return Words._make(np.concatenate([getattr(self, name), getattr(other, name)]) for name in self._fields)


class Links(NamedTuple):
    """What is known of pairs of neighbours."""

    counts: Numbers
    # The logs of how much likelier than chance a pair is: by its classes alone, and by all that is known.
    affinities: Numbers
    fits: Numbers


class Tokens:
    """A token is a part: a half-space parts two, so that affixes need little morphology."""

    def __init__(self, usage: Usage, lexicon: Lexicon, text: str) -> None:
        self.usage, self.lexicon, self.text = usage, lexicon, text
        self.parts = parts = Parts(encode(text))
        self.starts, self.ends = parts.edges[:-1], parts.edges[1:]
        self.lengths = self.ends - self.starts
        self.is_word = IN_WORD[parts.symbols[self.starts]]
        self.words = self.look_up(parts.hashes(self.starts, self.ends))

    def look_up(self, hashes: Hashes) -> Words:
        rows = self.usage.words(hashes)
        return Words(hashes, rows, total_counts(rows), self.lexicon.classes(hashes)[..., 0])

    def links(self, left: Words, right: Words) -> Links:
        pairs = pair_hashes(left.hashes, right.hashes)
        counts = COUNTS.take(self.usage.pairs(pairs)) @ np.ones(2 * len(WRITERS), np.float32)
        is_rare = (counts == 0) & self.lexicon.rare_pairs.has(pairs)
        counts[is_rare] = _RARE_COUNT
        affinities = self.lexicon.affinities[0, left.classes, right.classes]
        expected = (left.counts + 1) * (right.counts + 1) / self.lexicon.total * np.exp(affinities)
        surplus = (counts + _UNSEEN_SHARE * np.minimum(expected, 1)) / (expected + np.float32(_FALSE_RARE) * is_rare)
        return Links(counts, affinities, affinities + np.log(surplus))

    def letters(self, at: Indices) -> Letters:
        """Of tokens that are no longer than `LONGEST`. Each row ends in a zero."""
        places = np.arange(min(self.lengths[at].max(), LONGEST) + 1)
        letters: Letters = self.parts.symbols.take(self.starts[at, None] + places, mode="clip")
        letters *= places < self.lengths[at, None]
        return letters

    def spans(self, at: Indices) -> tuple[Indices, Indices]:
        """Where these tokens start and end in the text, without any marks on their last letters."""
        return self.parts.offsets(self.starts[at]), self.parts.offsets(self.ends[at] - 1) + 1


def total_counts(rows: Codes) -> Numbers:
    """Of words, by all writers."""
    counts: Numbers = COUNTS.take(rows[..., : len(WRITERS)]) @ np.ones(len(WRITERS), np.float32)
    return counts
