"""Learns how likely each slip is, and types slips into right text."""

from random import Random

import numpy as np

from nimfasele.checks.spelling import slips
from nimfasele.checks.spelling.letters import (
    ALPHABET,
    CODE_COUNT,
    LOOK_ALIKE,
    NEIGHBOUR_KEYS,
    SOUND_ALIKE,
    to_word,
)
from nimfasele.language.encoding import CLASS_OF
from nimfasele_training.judge.counting import Array

SHAPE = len(slips.KINDS), CODE_COUNT, CODE_COUNT
# Before any slip is counted, these are minus the logs of their chances, for a word that offers the letter.
PRIOR_COSTS = {
    slips.REPLACED: 11.5,
    slips.MISSING: 7.5,
    slips.EXTRA: 11.0,
    slips.SWAPPED: 8.0,
    slips.BY_EAR: 9.0,
    slips.DOUBLED: 8.0,
    slips.UNDOUBLED: 6.0,
    slips.NEIGHBOUR_KEY: 9.5,
    slips.EXTRA_HEH: 7.0,
    slips.MISSING_HEH: 7.5,
    slips.JUDGED: 5.0,
}
BY_SOUND, BY_KEY_OR_SHAPE = 6.5, 8.5
# The prior weighs as much as this many counted slips of a kind.
PRIOR_WEIGHT = 3.0
# Of the slips in a word with خا or خوا, which sound the same, this share confuses them.
SILENT_VAV_SHARE = 0.15

_LETTERS = to_word(ALPHABET)


def slip_costs(seen: Array, letter_shares: Array) -> Array:
    """`seen` counts the slips of the judged words. Only those that replace or drop a letter are told apart by it."""
    costs: Array = np.zeros(SHAPE) + np.array([PRIOR_COSTS[kind] for kind in slips.KINDS])[:, None, None]
    costs[slips.REPLACED][NEIGHBOUR_KEYS | LOOK_ALIKE] = BY_KEY_OR_SHAPE
    costs[slips.REPLACED][SOUND_ALIKE] = BY_SOUND
    is_typed = np.isin(np.arange(CODE_COUNT), ALPHABET)[:, None] & ~np.eye(CODE_COUNT, dtype=bool)
    for kind, possible in ((slips.REPLACED, is_typed), (slips.MISSING, np.arange(CODE_COUNT)[:, None] == 0)):
        expected = np.exp(-costs[kind]) * letter_shares * possible
        expected *= seen[kind].sum() / expected.sum()
        costs[kind] -= np.log((seen[kind] + PRIOR_WEIGHT) / (expected + PRIOR_WEIGHT))
    return costs.astype(np.float32)


def _others(table: Array) -> dict[str, str]:
    return {letter: to_word(ALPHABET[table[CLASS_OF[letter], ALPHABET]]).replace(letter, "") for letter in _LETTERS}


_SOUNDS, _SHAPES, _KEYS = map(_others, (SOUND_ALIKE, LOOK_ALIKE, NEIGHBOUR_KEYS))


def mistyped(word: str, random: Random) -> str:
    """With one slip, or now and then as it was."""
    if "خا" in word.replace("خوا", "خا") and random.random() < SILENT_VAV_SHARE:
        return word.replace("خوا", "خا") if "خوا" in word else word.replace("خا", "خوا")
    place = random.randrange(len(word))
    head, letter, tail = word[:place], word[place], word[place + 1 :]

    def one(of: dict[str, str]) -> str:
        return random.choice(of.get(letter) or letter)

    shares = {
        tail: 22,
        tail[:1] + letter + tail[1:]: 11,
        one(_KEYS) + tail: 15,
        one(_SHAPES) + tail: 13,
        one(_SOUNDS) + tail: 45,
        letter + letter + tail: 3,
        one(_KEYS) + letter + tail: 4,
        letter + one(_KEYS) + tail: 4,
        random.choice(_LETTERS) + letter + tail: 4,
        random.choice("اوی") + letter + tail: 3,
        random.choice(_LETTERS) + tail: 5,
    }
    return head + random.choices(list(shares), list(shares.values()))[0]
