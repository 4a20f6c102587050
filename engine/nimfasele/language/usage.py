"""The bundled counts of how the corpus writes each word and each pair of parts."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.language.parts import Hashes
from nimfasele.runtime.models import loaded_once

Codes = NDArray[np.uint8]

# Who wrote a line. Each count is kept for the three apart.
SLOPPY, CAREFUL, CLASSICAL = WRITERS = range(3)
# A profile starts with a word's counts of tied and of spaced neighbours: after and before it, by token and by type.
TIE_COLUMNS = 8
# A count is stored in a byte, as its logarithm in steps of this size.
LOG_STEP = 1 / 16
COUNTS = np.expm1(np.arange(256, dtype=np.float32) * LOG_STEP)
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
    # For each word: its count by each kind of writer, and a bit for each word list that has it.
    words: Table
    # For each pair: its counts with a space, then with a half-space.
    pairs: Table
    # For each common word: how readily it takes a half-space on each side, and a vector of its usual neighbours.
    profiles: Table
    # For each judged pair: how often each gap was accepted, and how often it was judged.
    verdicts: Table

    def save(self, path: Path) -> None:
        """As one record with an array in each field, which loads five times faster than an archive."""
        tables = self._asdict().items()
        arrays = {f"{name}.{side}": getattr(table, side) for name, table in tables for side in Table._fields}
        fields = np.dtype([(name, array.dtype, array.shape) for name, array in arrays.items()], align=True)
        np.save(path, np.array(tuple(arrays.values()), fields))


@loaded_once
def load_usage(path: Path) -> Usage:
    arrays = np.load(path)
    return Usage(*(Table(*(arrays[f"{name}.{side}"] for side in Table._fields)) for name in Usage._fields))


def keys_of(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes * _SCRAMBLE >> np.uint64(32)).astype(np.uint32)
