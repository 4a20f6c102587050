"""Words as rows of letter codes, and which letters are easily taken for each other."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nimfasele.language.encoding import CHARACTER_OF, CLASS_OF, LATIN
from nimfasele.language.parts import BASE, Hashes
from nimfasele.text import characters as ch

# A row for each word: its letters' classes, then zeros.
Letters = NDArray[np.uint8]

# Longer runs of letters are words run together, and are left to the spacing rules.
LONGEST = 16
HALF_SPACE = LATIN
CODE_COUNT = CLASS_OF[ch.LETTERS[-1]] + 1
HEH = CLASS_OF["ه"]

_CHARACTERS = CHARACTER_OF | {0: "", HALF_SPACE: ch.ZWNJ}
_KEYBOARD = ("ضصثقفغعهخحجچ", "شسیبلاتنمکگ", "ظطزرذدپو")
_KEYS = {key: (column + 0.3 * row, row) for row, keys in enumerate(_KEYBOARD) for column, key in enumerate(keys)}
# One is typed with Shift, and the other stands there on the older layout.
_KEYS |= {"ژ": _KEYS["ز"], "ئ": _KEYS["پ"]}
_KEY_REACH = 1.35


def _folding(groups: str) -> Letters:
    """Turns the letters of each group into its first, and all that is no letter into 0."""
    table = np.arange(CODE_COUNT, dtype=np.uint8)
    table[: CLASS_OF[ch.LETTERS[0]]] = 0
    for group in groups.split():
        table[[CLASS_OF[letter] for letter in group]] = CLASS_OF[group[0]]
    return table


AS_WRITTEN = _folding("هۀ")
# A missing hamza or madda is no misspelling, and has a rule of its own.
PLAIN = _folding("اآأإ وؤ هةۀ")
SOUND = _folding("اآأإعء وؤ هةۀح سصث زذضظ تط قغ یئ")
_SHAPE = _folding("بپتثنیئ جچحخ دذ رزژ سش صض طظ عغ فق کگ")

ALPHABET = np.unique(PLAIN[PLAIN > 0])
SOUND_ALIKE, LOOK_ALIKE = (table[:, None] == table for table in (SOUND, _SHAPE))
NEIGHBOUR_KEYS = np.zeros((CODE_COUNT, CODE_COUNT), bool)
NEIGHBOUR_KEYS[np.ix_(*[[CLASS_OF[key] for key in _KEYS]] * 2)] = [
    [math.dist(one, other) < _KEY_REACH for other in _KEYS.values()] for one in _KEYS.values()
]
POWERS = np.array([pow(BASE, place, 2**64) for place in range(LONGEST + 2)], np.uint64)


def to_letters(words: Sequence[str]) -> Letters:
    """Of words in bare letters, which may hold half-spaces."""
    codes = {ord(character): code for code, character in _CHARACTERS.items() if character}
    rows = "".join(word.translate(codes).ljust(LONGEST, "\0") for word in words)
    return np.frombuffer(rows.encode("ascii"), np.uint8).reshape(-1, LONGEST)


def to_word(letters: Letters) -> str:
    return letters.tobytes().decode("ascii").translate(_CHARACTERS)


def hashed(letters: Letters) -> Hashes:
    """The hashes that `Parts` gives these words. Zeros are passed over wherever they stand."""
    hashes = np.zeros(len(letters), np.uint64)
    for column in letters.T[::-1]:
        hashes = np.where(column > 0, hashes * np.uint64(BASE) + column, hashes)
    return hashes
