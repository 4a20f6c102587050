"""Counts how the corpus writes each word and pair, and makes the engine's tables from the counts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from nimfasele.language import usage
from nimfasele.language.encoding import BREAK, HALF_SPACE, JOINED, encode
from nimfasele.language.parts import Parts, pair_hashes
from nimfasele.language.usage import Table, Usage, keys_of
from nimfasele.text.characters import ZWNJ
from nimfasele_training.corpus import CLASSICAL, Source, fold
from nimfasele_training.job import Job, read_lines
from nimfasele_training.judge.labels import Judged, encode_judged
from nimfasele_training.spacing.cleaning import has_slip
from nimfasele_training.spacing.lexicon import Lexicon

Array = NDArray[Any]

# Rarer keys are dropped. One half-space is already a choice, so every tied pair stays.
LEAST_WORD, LEAST_SPACED, LEAST_PROFILED = 2, 5, 4
# In a tidy source, fewer lines slip than this share of those with a half-space.
TIDY_SHARE = 0.1
VECTOR_WIDTH, CONTEXT_WORDS = 12, 1500
# A bit for each: the lists, and whether it stands for their solid or their tied words.
LIST_BITS = [
    ("lilak lilak_users", False),
    ("shekar_vocab", False),
    ("hazm", False),
    ("fawiki_common_words wordfreq", False),
    ("fawiki_title_words given_names", False),
    ("lilak lilak_users shekar_compounds", True),
    ("hazm shekar_vocab", True),
    ("fawiki_title_words fawiki_common_words wordfreq", True),
]


class _Passage(NamedTuple):
    """What one kind of writer wrote in one source."""

    source: str
    writer: int
    words: Array
    pairs: Array
    tied: Array


class Counts:
    def __init__(self, job: Job, sources: Iterable[Source], lexicon: Lexicon, judged: Sequence[Judged]) -> None:
        passages = [passage for source in tqdm(sources, desc="counting") for passage in _passages(source, lexicon)]
        listed = [_listed(job, names.split(), tied) for names, tied in LIST_BITS]
        self._word_keys = np.unique(np.concatenate([*listed, *(passage.words for passage in passages)]))
        self._pair_keys = np.unique(np.concatenate([passage.pairs for passage in passages]))
        self._lists = np.packbits(np.stack([np.isin(self._word_keys, keys) for keys in listed], 1), 1)
        # From here on, words and pairs are known by their places among the keys.
        self._passages = [
            each._replace(
                words=self._word_keys.searchsorted(each.words), pairs=self._pair_keys.searchsorted(each.pairs)
            )
            for each in passages
        ]
        self._sides = np.zeros((2, len(self._pair_keys)), np.intp)
        for passage in self._passages:
            self._sides[:, passage.pairs] = passage.words[:-1], passage.words[1:]
        self._words, self._pairs = self._tally(self._passages)
        self._vectors = _vectors(self._words.sum(1), self._sides, self._pairs.sum((1, 2)))

        encoded, at = encode_judged(judged)
        parts = Parts(encoded)
        left, cut, right = parts.around(parts.cuts(at), 1).T
        self._judged_keys = keys_of(pair_hashes(parts.hashes(left, cut), parts.hashes(cut, right)))
        self._verdicts = np.array([[*(gap in row.accepted for gap in range(3)), 1] for row in judged])
        self._judged_sources = np.array([row.source for row in judged])

    def tables(self, without: Sequence[str] = ()) -> Usage:
        """With a source left out, its text looks as new to the judge as a user's does."""
        own_words, own_pairs = self._tally([passage for passage in self._passages if passage.source in without])
        words, pairs = self._words - own_words, self._pairs - own_pairs
        totals, (spaced, tied) = words.sum(1), pairs.sum(2).T
        edited = pairs[..., [usage.CAREFUL, usage.CLASSICAL]].sum(2).T
        ties = [
            np.bincount(side, weights, len(words))
            for side in self._sides
            for weights in (edited[1], edited[0], tied > 0, spaced > 0)
        ]
        is_known = totals >= LEAST_WORD
        others = ~np.isin(self._judged_sources, without)
        judged_keys, places = np.unique(self._judged_keys[others], return_inverse=True)
        verdicts = np.zeros((len(judged_keys), 4), np.intp)
        np.add.at(verdicts, places, self._verdicts[others])
        return Usage(
            _table(self._word_keys, is_known | self._lists.any(1), words * is_known[:, None], self._lists),
            _table(self._pair_keys, (spaced >= LEAST_SPACED) | (tied > 0), pairs.reshape(len(pairs), -1)),
            _table(self._word_keys, totals >= LEAST_PROFILED, np.stack(ties, 1), self._vectors),
            _table(judged_keys, verdicts[:, -1] > 0, verdicts),
        )

    def _tally(self, passages: Sequence[_Passage]) -> tuple[Array, Array]:
        words = np.zeros((len(self._word_keys), len(usage.WRITERS)), np.int32)
        pairs = np.zeros((len(self._pair_keys), 2, len(usage.WRITERS)), np.int32)
        for passage in passages:
            np.add.at(words[:, passage.writer], passage.words, np.int32(1))
            np.add.at(
                pairs.reshape(-1, len(usage.WRITERS))[:, passage.writer], 2 * passage.pairs + passage.tied, np.int32(1)
            )
        return words, pairs


def _passages(source: Source, lexicon: Lexicon) -> Iterator[_Passage]:
    writers = np.full(len(source.lines), usage.CLASSICAL)
    if source.register != CLASSICAL:
        slips = np.array([has_slip(line, lexicon) for line in source.lines], bool)
        tied = np.array([ZWNJ in line for line in source.lines], bool)
        is_tidy = slips.sum() < TIDY_SHARE * tied.sum()
        writers = np.where(~slips & (tied | is_tidy), usage.CAREFUL, usage.SLOPPY)
    for writer in np.unique(writers).tolist():
        parts = Parts(encode("\n".join(compress(source.lines, writers == writer))))
        hashes = parts.hashes(parts.edges[:-1], parts.edges[1:])
        pairs = keys_of(pair_hashes(hashes[:-1], hashes[1:]))
        yield _Passage(source.name, writer, keys_of(hashes), pairs, parts.gaps[parts.edges[1:-1]] == HALF_SPACE)


def _listed(job: Job, names: Sequence[str], tied: bool) -> Array:
    lines = (line for name in names for path in job.data.glob(f"words/{name}.txt*") for line in read_lines(path))
    parts = Parts(encode(fold("\n".join(["", *(line.partition("\t")[0] for line in lines)]))))
    breaks = np.flatnonzero(parts.symbols == BREAK)
    wanted = (np.diff(breaks) > 1) & (np.logical_or.reduceat(parts.gaps != JOINED, breaks[:-1]) == tied)
    return keys_of(parts.hashes(breaks[:-1] + 1, breaks[1:])[wanted])


def _vectors(totals: Array, sides: Array, counts: Array) -> Array:
    """A few bytes a word that stand in for its part of speech: the main axes of which common words it stands beside."""
    contexts = np.full(len(totals), -1)
    common = np.argsort(-totals, kind="stable")[:CONTEXT_WORDS]
    contexts[common] = np.arange(len(common))
    words, neighbours = np.concatenate(sides), contexts[np.concatenate(sides[::-1])]
    kept = (neighbours >= 0) & (totals[words] >= LEAST_PROFILED)
    rows, columns = words[kept], (neighbours + np.repeat([0, CONTEXT_WORDS], len(counts)))[kept]
    values = np.sqrt(np.tile(counts, 2)[kept])
    values *= np.bincount(columns, values)[columns] ** -0.2
    values /= np.sqrt(np.bincount(rows, values**2))[rows]
    profiled, rows = np.unique(rows, return_inverse=True)
    matrix = torch.sparse_coo_tensor(
        torch.tensor(np.stack([rows, columns])), torch.tensor(values).float(), check_invariants=True
    )
    axes = torch.svd_lowrank(matrix, 2 * VECTOR_WIDTH, niter=6)[0][:, :VECTOR_WIDTH].numpy()
    vectors = np.zeros((len(totals), VECTOR_WIDTH), np.int8)
    vectors[profiled] = np.rint(32 * (axes - axes.mean(0)) / axes.std(0)).clip(-127, 127)
    return vectors.view(np.uint8)


def _table(keys: Array, kept: Array, counts: Array, *others: Array) -> Table:
    codes = np.rint(np.log1p(counts[kept]) / usage.LOG_STEP).clip(0, 255).astype(np.uint8)
    rows = np.hstack([codes, *(other[kept] for other in others)])
    return Table(np.append(keys[kept], ~np.uint32(0)), np.pad(rows, ((0, 1), (0, 0))))
