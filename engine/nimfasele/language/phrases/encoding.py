"""Words as the phrase network reads them: eight rows of a hashed table each."""

import re
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from nimfasele.text import characters as ch

OUTSIDE, BEGIN, INSIDE = range(3)
TAG_COUNT = 3
PARTS_OF_SPEECH = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
UNKNOWN_PART = PARTS_OF_SPEECH.index("X")
ROWS = 1 << 17
ROWS_PER_WORD = 8
# What the network's file records of its input and output.
FEATURES = f"word stem prefixes:2,4 suffixes:1,2,3,5 rows:{ROWS} parts_of_speech:{','.join(PARTS_OF_SPEECH)}"
# How many words on each side can sway a tag. This many blank words keep sentences apart.
REACH = 12

_IN_TOKEN = rf"[\w{ch.ALL_MARKS}{ch.OPAQUE}]"
_BETWEEN_LETTERS = f"[{ch.ZWNJ}{ch.FIXED_ZWNJ}{ch.UNREAD}]"
TOKEN = re.compile(
    rf"{_IN_TOKEN}+(?:{_BETWEEN_LETTERS}+{_IN_TOKEN}+)*"
    rf"|[^\s{ch.ZWNJ}{ch.FIXED_ZWNJ}{ch.FIXED_SPACE}{ch.UNREAD}{ch.FALSE_HALF_SPACES}]"
)
# A sentence as what stands before its first word, that word, what stands before the next, and so on.
split = re.compile(f"({TOKEN.pattern})").split
_FOLD = str.maketrans(
    {
        **ch.SAME_LETTER,
        **dict.fromkeys(ch.DIGITS, "0"),
        **dict.fromkeys(ch.UNREAD),
        ch.FIXED_ZWNJ: ch.ZWNJ,
        "ۀ": "هٔ",
    }
)
_FOREIGN = re.compile(f"[A-Za-z{ch.OPAQUE}]+")
_SLOT_SEEDS = [zlib.crc32(b"%d" % slot) for slot in range(ROWS_PER_WORD)]
_pack = struct.Struct(f"={ROWS_PER_WORD}i").pack
_BLANK = bytes(4 * ROWS_PER_WORD * REACH)


@lru_cache(maxsize=1 << 14)
def _rows(word: str) -> bytes:
    word = _FOREIGN.sub("a", unicodedata.normalize("NFC", word).translate(_FOLD))
    stem = word.partition(ch.ZWNJ)[0]
    if stem == word and len(word) > 4:
        stem = word[:-1]
    keys = (word.replace(ch.ZWNJ, ""), stem, word[:2], word[:4], word[-1:], word[-2:], word[-3:], word[-5:])
    hashes = map(zlib.crc32, [key.encode("utf-8", "replace") for key in keys], _SLOT_SEEDS)
    return _pack(*[1 + value % (ROWS - 1) for value in hashes])


def encode(sentences: Sequence[Sequence[str]]) -> NDArray[np.int32]:
    """All the sentences in one sequence. Blank words, whose rows are 0, surround each."""
    packed = _BLANK.join([b"", *(b"".join(map(_rows, words)) for words in sentences), b""])
    return np.frombuffer(packed, np.int32).reshape(-1, ROWS_PER_WORD)


def spans(tags: Sequence[int]) -> list[tuple[int, int]]:
    """The first word of each phrase, and the word after its last."""
    found: list[tuple[int, int]] = []
    for index, tag in enumerate(tags):
        if tag == INSIDE and found and found[-1][1] == index:
            found[-1] = (found[-1][0], index + 1)
        elif tag != OUTSIDE:
            found.append((index, index + 1))
    return found
