"""What the judge is told about each doubted gap. Training and the engine both get it from here."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.checks.spacing import surroundings
from nimfasele.checks.spacing.network import Scored
from nimfasele.language.encoding import CLASS_COUNT
from nimfasele.language.parts import IS_MARK, Hashes, Indices, Parts, pair_hashes, word_hash
from nimfasele.language.usage import (
    CAREFUL,
    COLLOQUIAL,
    COUNTS,
    FIT_SCALE,
    FIT_WIDTH,
    LISTS,
    LOG_STEP,
    MORE_LISTS,
    TIE_COLUMNS,
    VECTOR_WIDTH,
    Usage,
    keys_of,
)

Numbers = NDArray[np.float32]

# The edges of three parts on each side of a gap.
_FIRST, _BEFORE, _LEFT, _CUT, _RIGHT, _AFTER, _LAST = range(7)
_RUNS = {
    "left": (_LEFT, _CUT),
    "right": (_CUT, _RIGHT),
    "both": (_LEFT, _RIGHT),
    "before": (_BEFORE, _LEFT),
    "after": (_RIGHT, _AFTER),
    "first": (_FIRST, _BEFORE),
    "last": (_AFTER, _LAST),
    "before+left": (_BEFORE, _CUT),
    "right+after": (_CUT, _AFTER),
    "before+both": (_BEFORE, _RIGHT),
    "both+after": (_LEFT, _AFTER),
}
_PAIRS = [
    ("left", "right"),
    ("before", "left"),
    ("before", "both"),
    ("right", "after"),
    ("both", "after"),
    ("before+left", "right"),
    ("left", "right+after"),
]
_STARTS, _ENDS = np.array(list(_RUNS.values())).T
_FIRSTS, _SECONDS = np.array([[list(_RUNS).index(name) for name in pair] for pair in _PAIRS]).T
# The first runs are the ones that the judge knows by id and by word vector.
_NEAREST = 5
# The letters that it is shown, each by an edge and a distance from it.
_LETTER_EDGES = np.repeat([_LEFT, _CUT, _RIGHT], [3, 6, 3])
_LETTER_STEPS = np.array([-1, 0, 1, -3, -2, -1, 0, 1, 2, -2, -1, 0])
_BIGRAMS = np.array([1, 4, 5, 6, 9])
_ONE_HOT = np.eye(3, dtype=np.float32)
# Roughly. It only sets how often two words would meet by chance.
_CORPUS_WORDS = 3e7

_ENDINGS = "ی ها های هایی ان یی تر ترین ه م ت ش مان تان شان مون تون شون و یم ید ند ن ست یه شو مو تو گی گان".split()
_ENDING_HASHES = np.array(sorted(map(word_hash, _ENDINGS)), np.uint64)
_ENDING_LENGTHS = np.arange(1 + max(map(len, _ENDINGS)))
_OTHER_ENDINGS = np.array([word_hash(ending) for ending in ("", "ی", "ه", "ان")], np.uint64)


class Evidence(NamedTuple):
    """Each array has a row for each gap."""

    numbers: Numbers
    # The words and letters around the gap, as ids that differ from those of every other column.
    categories: NDArray[np.int64]
    # How often careful writers join, space and tie the pair.
    spellings: Numbers
    # Whether the vocabulary has the part after the gap.
    is_right_known: NDArray[np.bool_]
    # The name and width of each group of columns, in order. The judge's file records the same.
    features: str


def gather(usage: Usage, parts: Parts, at: Indices, chances: Numbers, doubted: Scored) -> Evidence:
    """For the gaps after the encoded characters `at`, to which the network gave these chances.

    `doubted` is all that it doubts in the text.
    """
    edges = parts.around(parts.cuts(at), 3)
    runs = parts.hashes(edges[:, _STARTS], edges[:, _ENDS])
    letters = parts.symbols.take(edges[:, _LETTER_EDGES] + _LETTER_STEPS).astype(np.int64)
    written = _ONE_HOT[parts.encoded.gaps[at]]
    lengths = (edges[:, _ENDS] - edges[:, _STARTS])[:, :_NEAREST]
    spellings, is_right_known, counted = _counted(usage, parts, edges, runs)
    numbers = {
        "finder_chances": chances,
        "finder_log_chances": np.log(chances + 1e-6),
        "finder_log_doubt": np.log((chances * (1 - written)).sum(1) + 1e-6),
        "written_gap": written,
        "neighbouring_gaps": _ONE_HOT[parts.gaps[edges[:, [_BEFORE, _LEFT, _RIGHT, _AFTER]]]],
        "log_lengths": np.log(lengths),
        "inverse_lengths": 1 / lengths[:, :2],
        "doubled_word": runs[:, 0] == runs[:, 1],
        "doubled_letter": letters[:, 5] == letters[:, 6],
        "vowel_mark_before": IS_MARK[parts.encoded.classes[at]],
        **surroundings.read(parts, at, doubted),
        **counted,
    }
    categories = {
        "word_ids": keys_of(runs[:, :_NEAREST]),
        "letter_ids": letters,
        "bigram_ids": letters[:, _BIGRAMS] * CLASS_COUNT + letters[:, _BIGRAMS + 1],
    }
    ids = np.hstack(list(categories.values()))
    return Evidence(
        np.concatenate([group.reshape(len(at), -1) for group in numbers.values()], 1, dtype=np.float32),
        ids * ids.shape[1] + np.arange(ids.shape[1]),
        spellings,
        is_right_known,
        " ".join([f"{name}:{group.size // len(at)}" for name, group in (numbers | categories).items()]),
    )


def _counted(
    usage: Usage, parts: Parts, edges: Indices, runs: Hashes
) -> tuple[Numbers, NDArray[Any], dict[str, NDArray[Any]]]:
    """What the tables give: the evidence's `spellings` and `is_right_known`, and groups of columns."""
    paired = pair_hashes(runs[:, _FIRSTS], runs[:, _SECONDS])
    entries, profiles = usage.words(runs), usage.profiles(runs[:, :_NEAREST])
    words, lists = COUNTS[entries[..., :3]], entries[..., LISTS]
    pairs = COUNTS[usage.pairs(paired)].reshape(len(runs), -1, 2, 3)
    totals, pair_totals = words.sum(-1), pairs.sum(-1)
    word_totals = np.log1p(totals)
    ties = COUNTS[profiles[:, :2, :TIE_COLUMNS]].reshape(len(runs), -1, 2)
    inflected = _inflected(usage, parts, edges, runs[:, 0])
    by_writer = np.stack([words[:, 2], pairs[:, 0, 0], pairs[:, 0, 1]], -1)
    spellings = np.hstack([by_writer, by_writer.sum(1, keepdims=True), inflected.spellings])
    verdicts = np.stack([COUNTS[usage.verdicts(paired[:, 0])], inflected.verdicts], 1).reshape(len(runs), -1, 4)
    met, by_chance = pair_totals.sum(-1), totals[:, _FIRSTS] * totals[:, _SECONDS] / _CORPUS_WORDS
    vectors = profiles[..., TIE_COLUMNS:].view(np.int8)
    fits = vectors[..., VECTOR_WIDTH:] / np.float32(FIT_SCALE)
    fit = np.einsum("gpw,gpw->gp", fits[:, _FIRSTS[:5], :FIT_WIDTH], fits[:, _SECONDS[:5], FIT_WIDTH:])
    groups = {
        "spelling_counts": np.log1p(spellings),
        "verdict_counts": np.log1p(verdicts),
        "half_space_counts": np.log1p(ties),
        "word_counts": np.log1p(words[:, :7]),
        "neighbouring_pair_counts": np.log1p(pairs[:, 1:5]),
        "pair_totals": np.log1p(pair_totals),
        "stem_count": np.log1p(inflected.stem),
        "word_totals": word_totals,
        "spelling_shares": _shares(spellings),
        "half_space_shares": _shares(ties)[..., 0],
        "verdict_shares": (verdicts[..., :3] - verdicts[..., 3:] / 2) / (verdicts[..., 3:] + 1),
        "mutual_information": np.log(met + 0.3) - word_totals[:, _FIRSTS] - word_totals[:, _SECONDS],
        "word_lists": np.unpackbits(lists[:, :3], 1),
        "neighbours_listed": lists[:, 3:] > 0,
        "inflection_listed": inflected.is_listed,
        "word_vectors": vectors[..., :VECTOR_WIDTH],
        "more_word_lists": np.unpackbits(entries[:, :3, MORE_LISTS, None], 2, 5),
        "word_spread": entries[:, [0, 1, 2, 7, 8], COLLOQUIAL:] * LOG_STEP,
        "counted_fit": _with_readings_compared(np.log((met + 1.5) / (by_chance + 1.5))),
        "estimated_fit": _with_readings_compared(fit),
    }
    return by_writer[:, CAREFUL], entries[:, 1].max(1) > 0, groups


def _with_readings_compared(fit: Numbers) -> Numbers:
    """Adds how much better the neighbours fit two words than one: on the left, on the right, and in all."""
    leads = fit[:, 1:5:2] - fit[:, 2:5:2]
    return np.concatenate([fit, leads, leads.sum(1, keepdims=True)], 1)


class _Inflected(NamedTuple):
    # Joined, spaced and tied: by careful writers, and by all.
    spellings: Numbers
    verdicts: Numbers
    is_listed: NDArray[np.bool_]
    # The count of the right part's commonest stem.
    stem: Numbers


def _inflected(usage: Usage, parts: Parts, edges: Indices, left: Hashes) -> _Inflected:
    """What is known of the pair with other endings on its right part, since most inflected pairs are rare."""
    cut, right = edges[:, [_CUT]], edges[:, [_RIGHT]]
    stem_ends = np.maximum(right - _ENDING_LENGTHS, cut)
    endings = parts.hashes(stem_ends, right)
    is_stem = _ENDING_HASHES.take(_ENDING_HASHES.searchsorted(endings), mode="clip") == endings
    is_stem &= stem_ends - cut > 1
    is_stem[:, 0] = True
    rows, stripped = np.nonzero(is_stem)
    ends, firsts = stem_ends[rows, stripped][:, None], np.flatnonzero(stripped == 0)

    forms = parts.extended(cut[rows], ends, _OTHER_ENDINGS)
    paired = pair_hashes(left[rows, None], forms)
    joined, apart = usage.words(parts.extended(edges[rows, _LEFT, None], ends, _OTHER_ENDINGS)), usage.pairs(paired)
    counts = np.add.reduceat(COUNTS[np.stack([joined[..., :3], apart[..., :3], apart[..., 3:]], -1)].sum(1), firsts)
    return _Inflected(
        np.stack([counts[:, CAREFUL], counts.sum(1)], 1),
        np.add.reduceat(COUNTS[usage.verdicts(paired)].sum(1), firsts),
        np.maximum.reduceat(joined[..., LISTS].max(1), firsts) > 0,
        np.maximum.reduceat(COUNTS[usage.words(forms[:, 0])[:, :3]].sum(1) * (stripped > 0), firsts),
    )


def _shares(counts: Numbers) -> Numbers:
    smoothed = counts + np.float32(0.1)
    shares: Numbers = smoothed / smoothed.sum(-1, keepdims=True)
    return shares
