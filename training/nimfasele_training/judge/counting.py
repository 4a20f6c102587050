"""Counts how the corpus writes each word and pair, and makes the engine's tables from the counts."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, groupby
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from nimfasele.language import usage
from nimfasele.language.encoding import BREAK, HALF_SPACE, JOINED, encode
from nimfasele.language.parts import Parts, pair_hashes
from nimfasele.language.usage import VECTOR_WIDTH, Table, Usage, keys_of
from nimfasele.text.characters import ZWNJ
from nimfasele_training.corpus import CLASSICAL, INFORMAL, Source, fold, letters_of
from nimfasele_training.job import Job, read_lines
from nimfasele_training.judge.labels import Judged, encode_judged
from nimfasele_training.judge.neighbours import fit_vectors
from nimfasele_training.judge.sentences import WRITTEN_SOURCES
from nimfasele_training.spacing.cleaning import has_slip
from nimfasele_training.spacing.lexicon import Lexicon

Array = NDArray[Any]

# Rarer keys are dropped. One half-space is already a choice, so every tied pair stays.
LEAST_WORD, LEAST_SPACED, LEAST_PROFILED = 2, 5, 8
# In a tidy source, fewer lines slip than this share of those with a half-space.
TIDY_SHARE = 0.1
CONTEXT_WORDS = 1500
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
    ("lilak", False),
    ("given_names", False),
    ("wordfreq", False),
    ("wikipedia_counts", False),
    ("uppsala", False),
]
# These lists give each word's count in a large corpus as their second column.
COUNTING_LISTS = ("shekar_vocab", "wikipedia_counts")


class Passage(NamedTuple):
    """What one kind of writer wrote in one source."""

    source: str
    writer: int
    is_colloquial: bool
    words: Array
    pairs: Array
    tied: Array


class Counts:
    def __init__(self, job: Job, sources: Iterable[Source], lexicon: Lexicon, judged: Sequence[Judged]) -> None:
        passages = [passage for source in tqdm(sources, desc="counting") for passage in _passages(source, lexicon)]
        listed = [_listed(job, names.split(), tied) for names, tied in LIST_BITS]
        self.word_keys = _distinct(np.concatenate([*listed, *(passage.words for passage in passages)]))
        self.pair_keys = _distinct(np.concatenate([passage.pairs for passage in passages]))
        self._lists = np.packbits(np.stack([np.isin(self.word_keys, keys) for keys in listed], 1), 1)
        self._elsewhere = _counts_in_lists(job, self.word_keys)
        # From here on, words and pairs are known by their places among the keys.
        self.passages = [
            each._replace(words=_places(self.word_keys, each.words), pairs=_places(self.pair_keys, each.pairs))
            for each in passages
        ]
        self.sides = np.zeros((2, len(self.pair_keys)), np.int32)
        for passage in self.passages:
            self.sides[:, passage.pairs] = passage.words[:-1], passage.words[1:]
        # Every pair has been seen, so these two have a row for each key.
        self.words, self.pairs = self._tally_words(self.passages), _tally_pairs(self.passages)[1]
        self._ties = self._tally_ties(self.sides, self.pairs)
        self._kept_pairs = np.flatnonzero(_is_kept(self.pairs))
        tallies = self.words[:, usage.WRITERS].sum(1), self.sides, self.pairs.sum((1, 2))
        self._vectors = np.hstack([_vectors(*tallies), fit_vectors(*tallies)])
        self.remember(judged)

    def remember(self, judged: Sequence[Judged]) -> None:
        """Takes the verdicts from these judged gaps."""
        encoded, at = encode_judged(judged)
        parts = Parts(encoded)
        left, cut, right = parts.around(parts.cuts(at), 1).T
        self._judged_keys = keys_of(pair_hashes(parts.hashes(left, cut), parts.hashes(cut, right)))
        self._judged_sources = np.array([row.source for row in judged])
        verdicts = np.array([[*(gap in row.accepted for gap in range(3)), 1] for row in judged])
        is_written = np.isin(self._judged_sources, WRITTEN_SOURCES)[:, None]
        self._verdicts = np.hstack([verdicts * ~is_written, verdicts * is_written])

    def tables(self, without: Sequence[str] = ()) -> Usage:
        """With a source left out, its text looks as new to a model as a user's does."""
        own = [passage for passage in self.passages if passage.source in without]
        words, (used, own_pairs) = self.words - self._tally_words(own), _tally_pairs(own)
        before, sides = self.pairs[used], self.sides[:, used]
        ties = self._ties - self._tally_ties(sides, before) + self._tally_ties(sides, before - own_pairs)
        pairs = self.pairs[self._kept_pairs]
        pairs[np.isin(self._kept_pairs, used, kind="table")] -= own_pairs[_is_kept(before)]
        totals = words[:, usage.WRITERS].sum(1)
        is_known = totals >= LEAST_WORD
        by_writer, spread = np.hsplit(coded(words * is_known[:, None]), [len(usage.WRITERS)])

        others = ~np.isin(self._judged_sources, without)
        judged_keys, places = np.unique(self._judged_keys[others], return_inverse=True)
        verdicts = np.zeros((len(judged_keys), self._verdicts.shape[1]), np.intp)
        np.add.at(verdicts, places, self._verdicts[others])
        return Usage(
            table(self.word_keys, is_known | self._lists.any(1), by_writer, self._lists, spread, self._elsewhere),
            table(self.pair_keys[self._kept_pairs], _is_kept(pairs), coded(pairs.reshape(len(pairs), -1))),
            table(self.word_keys, totals >= LEAST_PROFILED, coded(ties), self._vectors),
            table(judged_keys, verdicts.max(1) > 0, coded(verdicts)),
        )

    def _tally_words(self, passages: Sequence[Passage]) -> Array:
        """Each word's count by each kind of writer and in colloquial sources, and its number of sources."""
        words = np.zeros((len(self.word_keys), len(usage.WRITERS) + 2), np.int32)
        for _, of_source in groupby(passages, lambda passage: passage.source):
            is_used = np.zeros(len(words), bool)
            for passage in of_source:
                counts = np.bincount(passage.words, minlength=len(words))
                words[:, passage.writer] += counts
                words[:, -2] += counts * passage.is_colloquial
                is_used |= counts > 0
            words[:, -1] += is_used
        return words

    def _tally_ties(self, sides: Array, pairs: Array) -> Array:
        """The first columns of each word's profile, as far as these pairs go."""
        spaced, tied = pairs.sum(2).T
        edited = pairs[..., [usage.CAREFUL, usage.CLASSICAL]].sum(2).T
        kinds = (edited[1], edited[0], tied > 0, spaced > 0)
        ties = [np.bincount(side, weights, len(self.word_keys)) for side in sides for weights in kinds]
        return np.stack(ties, 1, dtype=np.int32, casting="unsafe")


def _tally_pairs(passages: Sequence[Passage]) -> tuple[Array, Array]:
    """The pairs that occur, and their counts: spaced and tied, by each kind of writer."""
    shape = 2, len(usage.WRITERS)
    cells = [(2 * each.pairs + each.tied) * shape[1] + each.writer for each in passages]
    cell, counts = np.unique(np.concatenate([np.zeros(0, np.int32), *cells]), return_counts=True)
    used, rows = np.unique(cell // math.prod(shape), return_inverse=True)
    pairs = np.zeros((len(used), math.prod(shape)), np.int32)
    pairs[rows, cell % math.prod(shape)] = counts
    return used, pairs.reshape(-1, *shape)


def _is_kept(pairs: Array) -> Array:
    spaced, tied = np.einsum("pgw->gp", pairs)
    is_kept: Array = (spaced >= LEAST_SPACED) | (tied > 0)
    return is_kept


def _distinct(keys: Array) -> Array:
    # Asked for counts too, numpy sorts, which is many times faster here than its hash table.
    return np.unique(keys, return_counts=True)[0]


def _places(keys: Array, wanted: Array) -> Array:
    distinct, rows = np.unique(wanted, return_inverse=True)
    return keys.searchsorted(distinct).astype(np.int32)[rows]


def _passages(source: Source, lexicon: Lexicon) -> Iterator[Passage]:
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
        is_tied = parts.gaps[parts.edges[1:-1]] == HALF_SPACE
        yield Passage(source.name, writer, source.register == INFORMAL, keys_of(hashes), pairs, is_tied)


def list_rows(job: Job, names: Sequence[str]) -> list[list[str]]:
    paths = (path for name in names for path in job.data.glob(f"words/{name}.txt*"))
    return [line.split("\t") for path in paths for line in read_lines(path)]


def _keys_of_words(words: Iterable[str]) -> tuple[Array, Array]:
    """The key of each word, and whether it holds a gap."""
    parts = Parts(encode(fold("\n".join(["", *words]))))
    breaks = np.flatnonzero(parts.symbols == BREAK)
    is_word, has_gap = np.diff(breaks) > 1, np.logical_or.reduceat(parts.gaps != JOINED, breaks[:-1])
    return keys_of(parts.hashes(breaks[:-1] + 1, breaks[1:])[is_word]), has_gap[is_word]


def _listed(job: Job, names: Sequence[str], tied: bool) -> Array:
    keys, has_gap = _keys_of_words(row[0] for row in list_rows(job, names))
    listed: Array = keys[has_gap == tied]
    return listed


def _counts_in_lists(job: Job, word_keys: Array) -> Array:
    rows = [row for row in list_rows(job, COUNTING_LISTS) if len(row) > 1 and row[1].isdigit() and letters_of(row[0])]
    keys, has_gap = _keys_of_words(row[0] for row in rows)
    counts = np.array([int(row[1]) for row in rows])[~has_gap]
    return coded(np.bincount(word_keys.searchsorted(keys[~has_gap]), counts, len(word_keys)))[:, None]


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


def coded(counts: Array) -> Array:
    codes: Array = np.rint(np.log1p(counts, dtype=np.float32) / usage.LOG_STEP).clip(0, 255).astype(np.uint8)
    return codes


def table(keys: Array, kept: Array, *columns: Array) -> Table:
    rows = np.hstack([column[kept] for column in columns])
    return Table(np.append(keys[kept], ~np.uint32(0)), np.pad(rows, ((0, 1), (0, 0))))
