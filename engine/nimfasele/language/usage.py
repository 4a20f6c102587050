"""The bundled counts of how the corpus writes each word and each pair of parts. Spacing and spelling share them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.language.parts import Hashes
from nimfasele.runtime.models import expect_features, loaded_once

Codes = NDArray[np.uint8]

# Who wrote a line. Each count is kept for the three apart.
SLOPPY, CAREFUL, CLASSICAL = WRITERS = range(3)
# After those three, a word's row has: two bytes with a bit for each word list that has it, its count in colloquial
# sources, the number of sources that use it, and its count in the large corpora behind the word lists.
LISTS, MORE_LISTS, COLLOQUIAL, SOURCES, ELSEWHERE = range(3, 8)
# How many of those bits are used. The first is that of Lilak, a dictionary of right words.
LIST_COUNT, IN_DICTIONARY = 13, 0x80
# A profile starts with a word's counts of tied and of spaced neighbours: after and before it, by token and by type.
TIE_COLUMNS = 8
# Then come a vector that stands in for its part of speech, and two that say which words fit after it and before it.
VECTOR_WIDTH, FIT_WIDTH, FIT_SCALE = 12, 16, 32
# A count is stored in a byte, as its logarithm in steps of this size.
LOG_STEP = 1 / 16
COUNTS = np.expm1(np.arange(256, dtype=np.float32) * LOG_STEP)
# Stored in the file. It must change whenever a column does.
LAYOUT = (
    "words: writers lists colloquial sources elsewhere; pairs: spaced tied; profiles: ties vector fit; "
    "verdicts: real written"
)
_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)


class Table(NamedTuple):
    """A row of bytes for each sorted key. The last key is the largest possible, and has the zeros of a miss."""

    keys: NDArray[np.uint32]
    rows: Codes

    def __call__(self, hashes: Hashes) -> Codes:
        wanted = keys_of(hashes)
        # A search in order stays in the processor's cache.
        order, found = wanted.argsort(None), np.empty(wanted.shape, np.intp)
        found.put(order, self.keys.searchsorted(wanted.take(order)))
        found[self.keys[found] != wanted] = -1
        return self.rows.take(found, 0)


class Usage(NamedTuple):
    # For each word: its count by each kind of writer, and the other columns named above.
    words: Table
    # For each pair: its counts with a space, then with a half-space.
    pairs: Table
    # For each common word: how readily it takes a half-space on each side, and a vector of its usual neighbours.
    profiles: Table
    # For each judged pair: how often each gap was accepted, and how often it was judged. In real text, and then in
    # model-written sentences.
    verdicts: Table

    def save(self, path: Path) -> None:
        tables = self._asdict().items()
        arrays = {f"{name}.{side}": getattr(table, side) for name, table in tables for side in Table._fields}
        save_arrays(path, LAYOUT, arrays)


@loaded_once
def load_usage(path: Path) -> Usage:
    arrays = load_arrays(path, LAYOUT)
    return Usage(*(Table(*(arrays[f"{name}.{side}"] for side in Table._fields)) for name in Usage._fields))


def save_arrays(path: Path, layout: str, arrays: Mapping[str, NDArray[Any]]) -> None:
    """As one record with an array in each field, which loads five times faster than an archive."""
    arrays = {**arrays, "layout": np.array(layout)}
    fields = np.dtype([(name, array.dtype, array.shape) for name, array in arrays.items()], align=True)
    np.save(path, np.array(tuple(arrays.values()), fields))


def load_arrays(path: Path, layout: str) -> dict[str, NDArray[Any]]:
    record = np.load(path)
    arrays = {name: record[name] for name in record.dtype.names or ()}
    expect_features(path, str(arrays.pop("layout", "")), layout)
    return arrays


def keys_of(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes * _SCRAMBLE >> np.uint64(32)).astype(np.uint32)
