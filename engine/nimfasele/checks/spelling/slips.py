"""Finds the words that one slip of the hand or ear turns into a typed word.

No string is built: the hash of each edited word follows from the typed word's by arithmetic, for many words at once.
"""

from typing import NamedTuple

import numpy as np

from nimfasele.checks.spelling.letters import ALPHABET, HEH, NEIGHBOUR_KEYS, POWERS, SOUND, Letters
from nimfasele.checks.spelling.lexicon import Lexicon, Numbers, matches
from nimfasele.language.parts import BASE, Indices

KINDS = range(11)
REPLACED, MISSING, EXTRA, SWAPPED, BY_EAR, DOUBLED, UNDOUBLED, NEIGHBOUR_KEY, EXTRA_HEH, MISSING_HEH, JUDGED = KINDS

_BASE, _INVERSE = np.uint64(BASE), np.uint64(pow(BASE, -1, 2**64))
_EACH_LETTER = POWERS[:, None] * ALPHABET
# The edits that are tried at each place: every letter in place of the typed one, every letter before it, none, and a
# swap with the next.
_EDIT_KINDS = np.repeat([REPLACED, MISSING, EXTRA, SWAPPED], [len(ALPHABET), len(ALPHABET), 1, 1])
_EDIT_LETTERS = np.concatenate([ALPHABET, ALPHABET, np.zeros(2, np.uint8)])
# Few enough places for the processor's cache.
_PLACES_AT_ONCE = 1024


class Slips(NamedTuple):
    """A row for each typed word and each entry of the vocabulary that it may stand for, in the order of the words."""

    words: Indices
    entries: Indices
    kinds: Indices
    typed: Letters
    meant: Letters
    places: Indices
    costs: Numbers

    def take(self, rows: Indices) -> "Slips":
        return Slips._make(column[rows] for column in self)


def find_slips(lexicon: Lexicon, letters: Letters) -> Slips:
    """`letters` are plain, and each row ends in a zero."""
    lengths = np.count_nonzero(letters, 1)
    words, places = np.nonzero(np.arange(letters.shape[1]) <= lengths[:, None])
    # Beyond either end of a word, these read the zero at the end of a row.
    before, typed, after = (letters.take(words * letters.shape[1] + places + step, mode="wrap") for step in (-1, 0, 1))
    terms = letters * POWERS[: letters.shape[1]]
    own = terms[words, places]
    heads = terms.cumsum(1)[words, places] - own
    tails = terms.sum(1)[words] - heads - own
    swaps = (POWERS[places] - POWERS[places + 1]) * (after.astype(np.uint64) - typed)
    stubs = np.stack(
        [heads + tails, heads + (own + tails) * _BASE, heads + tails * _INVERSE, heads + own + tails + swaps]
    )

    found = []
    for first in range(0, len(words), _PLACES_AT_ONCE):
        part = slice(first, first + _PLACES_AT_ONCE)
        added = _EACH_LETTER[places[part]]
        edited = np.hstack([stubs[0, part, None] + added, stubs[1, part, None] + added, stubs[2:, part].T])
        cells, entries = lexicon.vocabulary.find(edited)
        found.append((cells + first * len(_EDIT_KINDS), entries))
    cells, entries = np.hstack(found)
    at, edits = np.divmod(cells, len(_EDIT_KINDS))
    kinds, typed, meant = _named(_EDIT_KINDS[edits], before[at], typed[at], after[at], _EDIT_LETTERS[edits])
    slips = Slips(words[at], entries, kinds, typed, meant, places[at], lexicon.slip_costs[kinds, typed, meant])
    far = _far_slips(lexicon, letters)
    slips = Slips._make(np.concatenate([getattr(slips, name), getattr(far, name)]) for name in Slips._fields)

    is_other = lexicon.vocabulary.hashes[slips.entries] != terms.sum(1)[slips.words]
    rows = np.flatnonzero(is_other & (lexicon.counts[slips.entries] > 0))
    # Where several slips lead to one entry, the first stands.
    _, firsts = np.unique(slips.words[rows] * len(lexicon.counts) + slips.entries[rows], return_index=True)
    return slips.take(rows[firsts])


def _named(
    kinds: Indices, before: Letters, typed: Letters, after: Letters, meant: Letters
) -> tuple[Indices, Letters, Letters]:
    """Tells apart the extra and missing letters that have a cause of their own."""
    # After the last letter, a letter in place of the typed one is a missing letter too.
    kinds[(kinds == REPLACED) & (typed == 0)] = MISSING
    is_extra, is_missing = kinds == EXTRA, kinds == MISSING
    kinds[is_extra & (NEIGHBOUR_KEYS[typed, before] | NEIGHBOUR_KEYS[typed, after])] = NEIGHBOUR_KEY
    kinds[is_extra & ((typed == before) | (typed == after))] = DOUBLED
    kinds[is_extra & (typed == HEH) & ((after == 0) | (after == HEH))] = EXTRA_HEH
    kinds[is_missing & ((meant == before) | (meant == typed))] = UNDOUBLED
    kinds[is_missing & (meant == HEH) & (typed == 0)] = MISSING_HEH
    return kinds, typed * ~is_missing, meant


def _far_slips(lexicon: Lexicon, letters: Letters) -> Slips:
    """Words that sound the same, and corrections that were made before, in however many letters they differ."""
    powers, (judged_keys, corrections) = POWERS[: letters.shape[1]], lexicon.remembered
    heard, sounds = lexicon.vocabulary.sounding_like(SOUND[letters] @ powers)
    judged, rows = matches(judged_keys, letters @ powers)
    words, entries = np.append(heard, judged), np.append(sounds, corrections[rows])
    kinds, none = np.repeat([BY_EAR, JUDGED], [len(heard), len(judged)]), np.zeros(len(words), np.uint8)
    return Slips(words, entries, kinds, none, none, none.astype(np.intp), lexicon.slip_costs[kinds, 0, 0])
