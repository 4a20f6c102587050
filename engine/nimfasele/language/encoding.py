"""Text as the spacing network reads it: a class for each character, and the gap that follows it."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.text import characters as ch
from nimfasele.text.words import bare

JOINED, SPACE, HALF_SPACE, HIDDEN = range(4)
GAP_TEXT = ("", " ", ch.ZWNJ)
GAP_NAMES = ("joined", "space", "half-space")

PAD, BREAK, OTHER, DIGIT, LATIN = range(5)
PUNCTUATION = '.،؛؟!:«»()"-/_٪#@…'
CLASS_OF = {character: index for index, character in enumerate(ch.LETTERS + ch.MARKS + PUNCTUATION, LATIN + 1)}
# A character that stands for each class.
CHARACTER_OF = {number: character for character, number in CLASS_OF.items()}
CHARACTER_OF |= {BREAK: ch.BREAK, DIGIT: "0", LATIN: "a", OTHER: "*"}
CLASS_COUNT = 80
# How many characters on each side can sway a decision. Lines this far apart never affect each other.
REACH = 17
NGRAM_REACH = 3
NGRAM_ORDERS = 5
TABLE_ROWS = 1 << 18
# What the network's file records of its input.
FEATURES = f"characters:{''.join(CLASS_OF)} gaps:{','.join(GAP_NAMES)} hashed_ngrams:{NGRAM_ORDERS} rows:{TABLE_ROWS}"

Array = Any

_SAME_PUNCTUATION = dict(zip(",;?%[]“”'–—", '،؛؟٪()"""--', strict=True))
# Characters that are part of a gap get codes above the classes. The strongest one in a gap names it.
_NOTHING, _HALF, _FULL = range(CLASS_COUNT, CLASS_COUNT + 3)
_GAP_OF = np.zeros(_FULL + 1, np.uint8)
_GAP_OF[[_HALF, _FULL]] = HALF_SPACE, SPACE


def _code_table() -> NDArray[np.uint8]:
    table = np.full(0x10000, OTHER, np.uint8)
    latin = "abcdefghijklmnopqrstuvwxyz"
    aliases = ch.SAME_LETTER | ch.SAME_MARK | _SAME_PUNCTUATION
    groups = {
        **CLASS_OF,
        **{alias: CLASS_OF[character] for alias, character in aliases.items()},
        ch.BREAK: BREAK,
        ch.DIGITS: DIGIT,
        latin + latin.upper() + ch.OPAQUE: LATIN,
        ch.UNREAD + "\u200b\u200e\u200f\xad": _NOTHING,
        ch.ZWNJ + ch.FIXED_ZWNJ: _HALF,
        " \xa0\u2009\u202f" + ch.FIXED_SPACE: _FULL,
    }
    for members, code in groups.items():
        table[ch.code_points(members)] = code
    return table


def flags(characters: str) -> NDArray[np.bool_]:
    return np.isin(np.arange(CLASS_COUNT), [CLASS_OF[character] for character in characters])


_CODES = _code_table()
# The mark of a letter such as آ that was saved as two characters.
_DECOMPOSED = re.compile("[\u0653-\u0655](?<=ا.|[ويە]\u0654)")
IN_WORD = flags(ch.LETTERS + ch.MARKS)
NEVER_JOINS = flags(ch.NON_JOINERS)


class Encoded(NamedTuple):
    classes: NDArray[np.uint8]
    gaps: NDArray[np.uint8]
    offsets: NDArray[np.intp]


def encode(text: str) -> Encoded:
    """A ZWNJ that shows nothing, and any gap at the edge of a line, count as joined."""
    codes = _CODES.take(ch.code_points(text), mode="clip")
    for pair in _DECOMPOSED.finditer(text):
        codes[pair.start() - 1 : pair.end()] = CLASS_OF[bare(text[pair.start() - 1 : pair.end()])], _NOTHING
    offsets = np.flatnonzero(codes < CLASS_COUNT)
    classes = codes[offsets]
    gaps = _GAP_OF[np.maximum.reduceat(codes, offsets)]
    at_edge = classes == BREAK
    at_edge[:-1] |= at_edge[1:]
    at_edge[-1:] = True
    gaps[at_edge | ((gaps == HALF_SPACE) & NEVER_JOINS[classes])] = JOINED
    return Encoded(classes, gaps, offsets)


def table_rows(classes: Array) -> list[Array]:
    """The hashed 2- to 6-grams around each gap, for all but the first and last `NGRAM_REACH` positions.

    `classes` holds 64-bit integers. Only operators are used, so that training can pass a torch tensor.
    """
    length = classes.shape[-1] - 2 * NGRAM_REACH
    ngram, rows = classes[..., NGRAM_REACH : NGRAM_REACH + length], []
    for order, offset in enumerate((1, -1, 2, -2, 3), 2):
        ngram = ngram * CLASS_COUNT + classes[..., NGRAM_REACH + offset : NGRAM_REACH + offset + length]
        rows.append(_modulo_prime(_modulo_prime(ngram * 7 + order) * 1103515245) & (TABLE_ROWS - 1))
    return rows


def _modulo_prime(values: Array) -> Array:
    prime = 2**31 - 1
    return values - values // prime * prime  # numpy vectorises // but not %


def spaced_out(classes: NDArray[np.uint8], gaps: NDArray[np.uint8]) -> tuple[NDArray[np.intp], dict[str, Array]]:
    """The network's inputs, with `REACH` breaks around each line, and the input row of each character."""
    is_break = classes == BREAK
    places = np.cumsum(np.where(is_break, REACH, 1)) + (REACH - 1)
    padded = np.full(places[-1] + REACH + 1, BREAK, np.int64)
    padded[places] = classes
    symbols = (padded * 4).astype(np.int32)
    symbols[places] += gaps
    rows = np.stack(table_rows(padded), -1, dtype=np.int32)
    return places - NGRAM_REACH, {"symbols": symbols[NGRAM_REACH:-NGRAM_REACH], "rows": rows}
