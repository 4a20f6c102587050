"""What the speller knows beyond the shared counts."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.checks.spelling.letters import AS_WRITTEN, HALF_SPACE, PLAIN, SOUND, Letters, hashed, to_word
from nimfasele.language.parts import Hashes, Indices
from nimfasele.language.usage import Codes, Table, keys_of
from nimfasele.runtime.models import expect_features, loaded_once

Numbers = NDArray[np.float32]

# Stored in the file. It must change whenever the meaning of an array does.
LAYOUT = (
    "vocabulary counts; classes affinities; rare pairs; letter triples; slip costs; verdicts corrections remembered"
)
# Of a hash, this many top bits tell at one look that most strings of letters are no word.
_SIEVE_BITS = 21
_SIEVE_SHIFT = np.uint64(64 - _SIEVE_BITS)


class Vocabulary:
    """The words that may be suggested, in the order of their plain hashes. Each has one part, or two tied ones."""

    def __init__(self, spellings: Letters, marked: NDArray[np.str_]) -> None:
        # As the corpus most often writes them.
        self.spellings = spellings
        # Pairs of such a spelling and the same with the hamza or tanvin that most writers leave out.
        self.marked = marked
        self.hashes = hashed(PLAIN[spellings])
        is_second = np.logical_or.accumulate(spellings == HALF_SPACE, 1)
        self.is_tied = is_second[:, -1].copy()
        self.first_parts = hashed(AS_WRITTEN[spellings] * ~is_second)
        self.last_parts = hashed(AS_WRITTEN[spellings] * (is_second == self.is_tied[:, None]))
        self._sieve = np.zeros(1 << _SIEVE_BITS, bool)
        self._sieve[self.hashes >> _SIEVE_SHIFT] = True
        sounds = keys_of(hashed(SOUND[spellings]))
        self._by_sound = sounds.argsort(kind="stable").astype(np.int32)
        self._sounds = sounds[self._by_sound]

    def find(self, hashes: Hashes) -> tuple[Indices, Indices]:
        """Which of these plain hashes are words, by their places in the flattened array, and their entries."""
        places = np.flatnonzero(self._sieve.take((hashes >> _SIEVE_SHIFT).view(np.int64)))
        wanted = hashes.take(places)
        entries = self.hashes.searchsorted(wanted)
        is_word = self.hashes.take(entries, mode="clip") == wanted
        return places[is_word], entries[is_word]

    def sounding_like(self, hashes: Hashes) -> tuple[Indices, Indices]:
        """The same for hashes of sounds, each of which may stand for several entries."""
        places, rows = matches(self._sounds, hashes)
        return places, self._by_sound[rows].astype(np.intp)

    def word(self, entry: int) -> str:
        word = to_word(self.spellings[entry])
        return self._marked.get(word, word)

    @cached_property
    def _marked(self) -> dict[str, str]:
        return dict(self.marked.tolist())


class BloomFilter(NamedTuple):
    """A set of keys in about a byte each. It also claims a few keys in a hundred that it was never given."""

    cells: NDArray[np.uint32]
    # The patterns of bits that a key may set in its cell.
    patterns: NDArray[np.uint32]

    def places(self, keys: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        return keys % np.uint32(len(self.cells)), self.patterns.take(keys % np.uint32(len(self.patterns)))

    def has(self, hashes: Hashes) -> NDArray[np.bool_]:
        cells, bits = self.places(keys_of(hashes))
        has: NDArray[np.bool_] = self.cells.take(cells) & bits == bits
        return has


class Lexicon(NamedTuple):
    vocabulary: Vocabulary
    # How often each of its entries occurs. One with a count of 0 is not suggested.
    counts: Codes
    # How many tokens were counted.
    total: Numbers
    # For each word that is not rare: its class of words with like neighbours. The rest are of class 0.
    classes: Table
    # The log of how much more often than chance one class stands before another: next to it, and next but one.
    affinities: Numbers
    # The pairs that occur, but too seldom for the shared counts.
    rare_pairs: BloomFilter
    # The log of the chance of a word's letter, given the two before it. 0 stands for the word's edges.
    letter_triples: Numbers
    # Minus the log of the chance of each slip, by its kind, the letter typed and the letter meant.
    slip_costs: Numbers
    # For each judged word, by its plain hash: how often it was right, how often wrong, and whether a list says
    # that it has no other reading.
    verdicts: Table
    # For each pair of such a word and its correction: how often it was made.
    corrections: Table
    # The same pairs as two rows: the words' sorted keys, and their corrections' entries.
    remembered: NDArray[np.uint32]

    def save(self, path: Path) -> None:
        arrays = {"layout": LAYOUT, "spellings": self.vocabulary.spellings, "marked": self.vocabulary.marked}
        for name, value in list(self._asdict().items())[1:]:
            is_pair = isinstance(value, tuple)
            arrays |= {f"{name}.{side}": array for side, array in enumerate(value)} if is_pair else {name: value}
        np.savez_compressed(path, **arrays)  # type: ignore[arg-type]


@loaded_once
def load_lexicon(path: Path) -> Lexicon:
    with np.load(path) as arrays:
        expect_features(path, str(arrays.get("layout")), LAYOUT)
        fields = [
            arrays[name] if name in arrays else kind(arrays[f"{name}.0"], arrays[f"{name}.1"])
            for name, kind in list(Lexicon.__annotations__.items())[1:]
        ]
        return Lexicon(Vocabulary(arrays["spellings"], arrays["marked"]), *fields)


def matches(keys: NDArray[np.uint32], hashes: Hashes) -> tuple[Indices, Indices]:
    """The places of each hash, and of each of these sorted keys that is its key."""
    wanted = keys_of(hashes)
    first, after = keys.searchsorted(wanted), keys.searchsorted(wanted, "right")
    places = np.repeat(np.arange(len(wanted)), after - first)
    return places, first[places] + ranks(places)


def ranks(groups: Indices) -> Indices:
    """For each of these sorted numbers, how many equal ones stand before it."""
    places = np.arange(len(groups))
    firsts = places.copy()
    firsts[1:] *= groups[1:] != groups[:-1]
    return places - np.maximum.accumulate(firsts)
