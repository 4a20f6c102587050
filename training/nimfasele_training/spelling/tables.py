"""Makes the speller's lexicon, whole or with sources left out."""

from collections.abc import Sequence

import numpy as np

from nimfasele.checks.spelling.letters import CODE_COUNT, LONGEST, PLAIN, hashed, to_letters
from nimfasele.checks.spelling.lexicon import BloomFilter, Lexicon, Vocabulary
from nimfasele.checks.spelling.slips import find_slips
from nimfasele.checks.spelling.tokens import total_counts
from nimfasele.language import usage
from nimfasele.language.parts import pair_hashes
from nimfasele.language.usage import COUNTS, Table, Usage, keys_of
from nimfasele_training.corpus import letters_of
from nimfasele_training.job import Job
from nimfasele_training.judge.counting import LEAST_SPACED, Array, Counts, coded, table
from nimfasele_training.spelling import classes, slips
from nimfasele_training.spelling.labels import Example, read_misspellings
from nimfasele_training.spelling.vocabulary import LEAST_LISTED, LEAST_UNLISTED

LEAST_RARE_PAIR = 2
# The filter of rare pairs has this many bits for each, and sets this many for each.
FILTER_BITS, PATTERN_BITS, PATTERN_COUNT = 9, 4, 4093
# A listed misspelling counts as this many verdicts.
LISTED_VERDICTS = 3
# A word that was judged wrong this often, and never right, is not suggested.
LEAST_WRONG = 2
# A letter's chance after two others leans on its chance after one, as if that had been seen this often.
LETTER_SMOOTHING = 8


class Tables:
    def __init__(self, job: Job, counts: Counts, vocabulary: Vocabulary, judged: Sequence[Example]) -> None:
        self._counts, self._vocabulary = counts, vocabulary
        self._totals = counts.words[:, usage.WRITERS].sum(1)
        self._classes = classes.word_classes(counts, self._totals, job.recipe.seed)
        self._affinities = classes.affinities(self._classes[passage.words] for passage in counts.passages)
        self._letter_triples = _letter_triples(vocabulary)
        self._pair_totals = counts.pairs.sum((1, 2), np.int32)
        bits = np.random.default_rng(job.recipe.seed).random((PATTERN_COUNT, 32)).argsort()[:, :PATTERN_BITS]
        self._patterns = (1 << bits).sum(1).astype(np.uint32)

        listed = [
            Example("", when, 1, "", wrong, "", correction)
            for wrong, right, when in read_misspellings(job)
            for correction in [right] * LISTED_VERDICTS + [""] * (when != "always")
        ]
        known = [row for row in [*judged, *listed] if max(len(row.word), len(row.correction)) <= LONGEST]
        self._sources = np.array([row.source for row in known])
        self._is_wrong = np.array([bool(row.correction) for row in known])
        self._is_always_wrong = np.array([row.kind == "always" for row in known])
        typed, meant = (
            PLAIN[to_letters([letters_of(word) for word in words])]
            for words in zip(*((row.word, row.correction) for row in known), strict=True)
        )
        self._typed, self._meant = hashed(typed), hashed(meant)
        self._slips = np.full(len(known), -1)
        found = find_slips(self.without(())[1], np.pad(typed, ((0, 0), (0, 1))))
        made = found.take(np.flatnonzero(vocabulary.hashes[found.entries] == self._meant[found.words]))
        self._slips[made.words] = np.ravel_multi_index((made.kinds, made.typed, made.meant), slips.SHAPE)

    def without(self, sources: Sequence[str]) -> tuple[Usage, Lexicon]:
        """The classes and the letter triples stay, since no one source sways them."""
        counts, shared = self._counts, self._counts.tables(sources)
        totals, pair_totals = self._totals.copy(), self._pair_totals.copy()
        for passage in counts.passages:
            if passage.source in sources:
                np.subtract.at(totals, passage.words, 1)
                np.subtract.at(pair_totals, passage.pairs, np.int32(1))
        others = ~np.isin(self._sources, sources)
        errors = others & self._is_wrong
        seen = np.bincount(self._slips[errors & (self._slips >= 0)], minlength=np.prod(slips.SHAPE))
        kinds = ~self._is_wrong, self._is_wrong, self._is_always_wrong
        entry_counts = self._entry_counts(shared) * ~self._is_misspelling(shared, others)
        letters = PLAIN[self._vocabulary.spellings]
        letter_shares = np.bincount(letters.ravel(), (entry_counts[:, None] * (letters > 0)).ravel(), CODE_COUNT)
        return shared, Lexicon(
            self._vocabulary,
            coded(entry_counts),
            np.array(totals.sum(), np.float32),
            table(counts.word_keys, totals >= classes.LEAST_CLASSED, self._classes[:, None]),
            self._affinities,
            self._filter(counts.pair_keys[(pair_totals >= LEAST_RARE_PAIR) & (pair_totals < LEAST_SPACED)]),
            self._letter_triples,
            slips.slip_costs(seen.reshape(slips.SHAPE), letter_shares),
            _tally(self._typed[others], *(each[others] for each in kinds)),
            _tally(pair_hashes(self._typed, self._meant)[errors], self._is_wrong[errors]),
            self._remembered(errors),
        )

    def _entry_counts(self, shared: Usage) -> Array:
        entries = self._vocabulary
        rows, joined = shared.words(entries.first_parts), shared.words(entries.hashes)
        tied = COUNTS[shared.pairs(pair_hashes(entries.first_parts, entries.last_parts))].sum(1)
        counts = np.where(entries.is_tied, tied + total_counts(joined), total_counts(rows))
        is_listed = ~entries.is_tied & (rows[:, usage.LISTS] > 0)
        kept: Array = counts * (counts.round() >= np.where(is_listed | entries.is_tied, LEAST_LISTED, LEAST_UNLISTED))
        return kept

    def _is_misspelling(self, shared: Usage, known: Array) -> Array:
        """Some misspellings are common enough to get into the vocabulary."""
        hashes, errors = self._vocabulary.hashes, known & self._is_wrong
        wrong, times = np.unique(self._typed[errors], return_counts=True)
        is_right = np.isin(hashes, np.append(self._typed[known & ~errors], self._meant[errors]))
        is_listed = shared.words(hashes)[:, usage.LISTS] >= usage.IN_DICTIONARY
        return np.isin(hashes, wrong[times >= LEAST_WRONG]) & ~is_right & ~is_listed

    def _remembered(self, errors: Array) -> Array:
        places, entries = self._vocabulary.find(self._meant[errors])
        pairs = np.stack([keys_of(self._typed[errors][places]), entries.astype(np.uint32)], 1)
        return np.ascontiguousarray(np.unique(pairs, axis=0).T)

    def _filter(self, keys: Array) -> BloomFilter:
        made = BloomFilter(np.zeros(len(keys) * FILTER_BITS // 32 + 1, np.uint32), self._patterns)
        np.bitwise_or.at(made.cells, *made.places(keys))
        return made


def _tally(hashes: Array, *columns: Array) -> Table:
    keys, places = np.unique(keys_of(hashes), return_inverse=True)
    counts = np.stack([np.bincount(places, column, len(keys)) for column in columns], 1)
    return table(keys, np.ones(len(keys), bool), coded(counts))


def _letter_triples(vocabulary: Vocabulary) -> Array:
    """From each word once, since new words are more like rare words than like common ones."""
    letters = np.pad(PLAIN[vocabulary.spellings[~vocabulary.is_tied]], ((0, 0), (2, 1)))
    is_inside = (letters[:, 1:-1] > 0) | (letters[:, 2:] > 0)
    seen = np.zeros((CODE_COUNT,) * 3)
    np.add.at(seen, (letters[:, :-2][is_inside], letters[:, 1:-1][is_inside], letters[:, 2:][is_inside]), 1)
    chances = np.full(CODE_COUNT, 1 / CODE_COUNT)
    for counts in (seen.sum((0, 1)), seen.sum(0), seen):
        chances = (counts + LETTER_SMOOTHING * chances) / (counts.sum(-1, keepdims=True) + LETTER_SMOOTHING)
    return classes.rounded(np.log(chances))
