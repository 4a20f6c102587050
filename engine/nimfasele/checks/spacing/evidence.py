"""What the judge is told about each doubted gap. Training and the engine both get it from here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.language.encoding import CLASS_COUNT
from nimfasele.language.parts import IS_MARK, Hashes, Indices, Parts, pair_hashes, word_hash
from nimfasele.language.usage import CAREFUL, COUNTS, TIE_COLUMNS, Usage, keys_of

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
# The first runs are the ones that the judge knows by name and by profile.
_NEAREST = 5
# The letters that it is shown, each by an edge and a distance from it.
_LETTER_EDGES = np.repeat([_LEFT, _CUT, _RIGHT], [3, 6, 3])
_LETTER_STEPS = np.array([-1, 0, 1, -3, -2, -1, 0, 1, 2, -2, -1, 0])
_BIGRAMS = np.array([1, 4, 5, 6, 9])
_MARK_STEPS = np.arange(-4, 6)
_ONE_HOT = np.eye(3, dtype=np.float32)

_ENDINGS = "ی ها های هایی ان یی تر ترین ه م ت ش مان تان شان مون تون شون و یم ید ند ن ست یه شو مو تو گی گان".split()
_ENDING_HASHES = np.array(sorted(map(word_hash, _ENDINGS)), np.uint64)
_ENDING_LENGTHS = np.arange(1 + max(map(len, _ENDINGS)))
_KIN_ENDINGS = np.array([word_hash(ending) for ending in ("", "ی", "ه", "ان")], np.uint64)


class Evidence(NamedTuple):
    """Each has a row for each gap."""

    numbers: Numbers
    # The words and letters around the gap. A name is distinct from those of every other column.
    names: NDArray[np.int64]
    # How often careful writers join, space and tie the pair.
    spellings: Numbers


def gather(usage: Usage, parts: Parts, at: Indices, chances: Numbers) -> Evidence:
    """For the gaps after the encoded characters `at`, to which the network gave these chances."""
    encoded = parts.encoded
    edges = parts.around(parts.cuts(at), 3)
    starts, ends = edges[:, _STARTS], edges[:, _ENDS]
    runs = parts.hashes(starts, ends)
    paired = pair_hashes(runs[:, _FIRSTS], runs[:, _SECONDS])
    entries, profiles = usage.words(runs), usage.profiles(runs[:, :_NEAREST])
    words, lists = COUNTS[entries[..., :3]], entries[..., 3]
    pairs = COUNTS[usage.pairs(paired)].reshape(len(at), -1, 2, 3)
    word_totals, pair_totals = np.log1p(words.sum(-1)), pairs.sum(-1)
    ties = COUNTS[profiles[:, :2, :TIE_COLUMNS]].reshape(len(at), -1, 2)

    kin = _kin(usage, parts, edges, runs[:, 0])
    own = np.stack([words[:, 2], pairs[:, 0, 0], pairs[:, 0, 1]], -1)
    spellings = np.hstack([own, own.sum(1, keepdims=True), kin.spellings])
    verdicts = np.stack([COUNTS[usage.verdicts(paired[:, 0])], kin.verdicts], 1)
    written, lengths = _ONE_HOT[encoded.gaps[at]], (ends - starts)[:, :_NEAREST]
    letters = parts.symbols.take(edges[:, _LETTER_EDGES] + _LETTER_STEPS).astype(np.int64)
    near, lines = at[:, None] + _MARK_STEPS, parts.lines
    marks = IS_MARK[encoded.classes.take(near, mode="clip")] & (lines.take(near, mode="clip") == lines[at, None])
    counts = [spellings, verdicts, ties, words[:, :7], pairs[:, 1:5], pair_totals, kin.stem]
    columns = [
        chances,
        np.log(chances + 1e-6),
        np.log((chances * (1 - written)).sum(1) + 1e-6),
        written,
        _ONE_HOT[parts.gaps[edges[:, [_BEFORE, _LEFT, _RIGHT, _AFTER]]]],
        np.log(lengths),
        1 / lengths[:, :2],
        runs[:, 0] == runs[:, 1],
        letters[:, 5] == letters[:, 6],
        IS_MARK[encoded.classes[at]],
        marks.any(1),
        np.log1p(np.hstack([each.reshape(len(at), -1) for each in counts])),
        word_totals,
        _shares(spellings),
        _shares(ties)[..., 0],
        (verdicts[..., :3] - verdicts[..., 3:] / 2) / (verdicts[..., 3:] + 1),
        # How much more often two parts meet than chance would have it.
        np.log(pair_totals.sum(-1) + 0.3) - word_totals[:, _FIRSTS] - word_totals[:, _SECONDS],
        np.unpackbits(lists[:, :3], 1),
        lists[:, 3:] > 0,
        kin.is_listed,
        profiles[..., TIE_COLUMNS:].view(np.int8),
    ]
    bigrams = letters[:, _BIGRAMS] * CLASS_COUNT + letters[:, _BIGRAMS + 1]
    names = np.hstack([keys_of(runs[:, :_NEAREST]), letters, bigrams])
    return Evidence(
        np.concatenate([column.reshape(len(at), -1) for column in columns], 1, dtype=np.float32),
        names * names.shape[1] + np.arange(names.shape[1]),
        own[:, CAREFUL],
    )


class _Kin(NamedTuple):
    # Joined, spaced and tied: by careful writers, and by all.
    spellings: Numbers
    verdicts: Numbers
    is_listed: NDArray[np.bool_]
    # The count of the right part's commonest stem.
    stem: Numbers


def _kin(usage: Usage, parts: Parts, edges: Indices, left: Hashes) -> _Kin:
    """What is known of the pair with other endings on its right part, since most inflected pairs are rare."""
    cut, right = edges[:, [_CUT]], edges[:, [_RIGHT]]
    stem_ends = np.maximum(right - _ENDING_LENGTHS, cut)
    endings = parts.hashes(stem_ends, right)
    is_stem = _ENDING_HASHES.take(_ENDING_HASHES.searchsorted(endings), mode="clip") == endings
    is_stem &= stem_ends - cut > 1
    is_stem[:, 0] = True
    rows, stripped = np.nonzero(is_stem)
    ends, firsts = stem_ends[rows, stripped][:, None], np.flatnonzero(stripped == 0)

    forms = parts.extended(cut[rows], ends, _KIN_ENDINGS)
    paired = pair_hashes(left[rows, None], forms)
    joined, apart = usage.words(parts.extended(edges[rows, _LEFT, None], ends, _KIN_ENDINGS)), usage.pairs(paired)
    counts = np.add.reduceat(COUNTS[np.stack([joined[..., :3], apart[..., :3], apart[..., 3:]], -1)].sum(1), firsts)
    return _Kin(
        np.stack([counts[:, CAREFUL], counts.sum(1)], 1),
        np.add.reduceat(COUNTS[usage.verdicts(paired)].sum(1), firsts),
        np.maximum.reduceat(joined[..., 3].max(1), firsts) > 0,
        np.maximum.reduceat(COUNTS[usage.words(forms[:, 0])[:, :3]].sum(1) * (stripped > 0), firsts),
    )


def _shares(counts: Numbers) -> Numbers:
    smoothed = counts + np.float32(0.1)
    shares: Numbers = smoothed / smoothed.sum(-1, keepdims=True)
    return shares
