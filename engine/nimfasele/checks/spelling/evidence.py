"""What the trees are told of a suspect and of a candidate. Training and the engine both get it from here."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.checks.spelling.channel import Candidates, Suspects, letter_chances_of
from nimfasele.checks.spelling.letters import LOOK_ALIKE, NEIGHBOUR_KEYS, PLAIN, SOUND_ALIKE
from nimfasele.checks.spelling.lexicon import Numbers, ranks
from nimfasele.checks.spelling.tokens import Tokens, total_counts
from nimfasele.language import usage
from nimfasele.language.encoding import NEVER_JOINS
from nimfasele.language.parts import MARGIN, Indices, pair_hashes, word_hash
from nimfasele.language.usage import LOG_STEP, Codes

_SUFFIXES = """ی یی ای ها های هایی ا ان ات ین تر ترین ه م ت ش مان تان شان مون تون شون و یم ید ند ن ست یه شو مو تو رو گی
    گان یش یت ام اش اشو اتون امون اشون ارو شم مم تم شه مه ته انه یان وار مند گر س اس ایی هاش هاشون هام هات""".split()
_PREFIXES = "ب ن م می نمی بی با نا پر هم بر در ال و غیر".split()
_SUFFIX_HASHES, _PREFIX_HASHES = (np.array(sorted(map(word_hash, each)), np.uint64) for each in (_SUFFIXES, _PREFIXES))
_KIN_ENDINGS = np.array([word_hash(ending) for ending in "ی ها ش ه م ان و".split()], np.uint64)
_NEARBY = np.array([step for step in range(-MARGIN, MARGIN + 1) if step])
_NEIGHBOURS = np.array([-2, -1, 1, 2])


class Evidence(NamedTuple):
    # The name and width of each group of columns. A model records them, and is refused any others.
    groups: str
    numbers: Numbers

    @staticmethod
    def of(groups: Mapping[str, list[NDArray[Any]]]) -> "Evidence":
        columns = {name: [each.reshape(len(each), -1) for each in group] for name, group in groups.items()}
        names = " ".join(f"{name}:{sum(each.shape[1] for each in group)}" for name, group in columns.items())
        return Evidence(
            names, np.concatenate([each for group in columns.values() for each in group], 1, dtype=np.float32)
        )

    def take(self, rows: Indices) -> "Evidence":
        return Evidence(self.groups, self.numbers[rows])

    def beside(self, other: "Evidence") -> "Evidence":
        return Evidence(f"{self.groups} {other.groups}", np.hstack([self.numbers, other.numbers]))


def of_suspects(tokens: Tokens, suspects: Suspects) -> Evidence:
    at, letters, chances = suspects.at, suspects.letters, suspects.letter_chances
    words, lengths, parts = tokens.words, tokens.lengths[at], tokens.parts
    around = at[:, None] + _NEIGHBOURS
    repeats = (letters[:, 1:] == letters[:, :-1]) & (letters[:, 1:] > 0)
    return Evidence.of(
        {
            "counts": [*_standing(words.rows[at], words.counts[at]), np.log1p(suspects.entry_counts)],
            "verdicts": [suspects.verdicts, (suspects.verdicts[:, 1] + 0.2) / (suspects.verdicts[:, :2].sum(1) + 1)],
            "letters": [
                lengths,
                chances.sum(1),
                chances.sum(1) / (lengths + 1),
                chances.min(1),
                letters[:, 0],
                parts.symbols[tokens.ends[at, None] - [1, 2]],
                repeats.sum(1),
                (repeats[:, 1:] & repeats[:, :-1]).any(1),
                suspects.rival_counts,
            ],
            "affixes": _affixes(tokens, at),
            "links": [suspects.links, suspects.links[:, 2].sum(1), _far_affinities(tokens, at, words.classes[at])],
            "neighbours": [
                words.counts[around],
                parts.symbols[tokens.starts[around[:, 1:3]]] * ~tokens.is_word[around[:, 1:3]],
                # How many words run on from it to each side, as far as a mark.
                *(tokens.is_word[at[:, None] + side * _NEARBY[MARGIN:]].cumprod(1).sum(1) for side in (-1, 1)),
                parts.gaps[tokens.starts[at]],
                parts.gaps[tokens.ends[at]],
                words.rows[around[:, 1:3], usage.LISTS],
                (words.hashes[at[:, None] + _NEARBY] == words.hashes[at, None]).any(1),
            ],
            "register": _register(tokens, at),
        }
    )


def of_candidates(tokens: Tokens, suspects: Suspects, candidates: Candidates, rows: Indices) -> Evidence:
    """Of the candidates in these rows."""
    best_rows = np.flatnonzero(ranks(candidates.suspects) == 0)
    best_odds, all_odds = candidates.odds[best_rows], np.logaddexp.reduceat(candidates.odds, best_rows)
    owners, slips, first, last, links, odds = candidates.take(rows)
    lexicon, words, at = tokens.lexicon, tokens.words, suspects.at[owners]
    counts = lexicon.counts[slips.entries] * np.float32(LOG_STEP)
    ahead = (first.rows.astype(np.float32) - words.rows[at]) * LOG_STEP
    own_links = suspects.links[owners]
    far, own_far = (_far_affinities(tokens, at, classes) for classes in (last.classes, words.classes[at]))
    gains = links[:, 1:] - own_links[:, 1:]
    letters = letter_chances_of(lexicon, PLAIN[lexicon.vocabulary.spellings[slips.entries]])
    corrections = pair_hashes(suspects.plain_hashes[owners], lexicon.vocabulary.hashes[slips.entries])
    return Evidence.of(
        {
            "slip": [
                slips.kinds,
                slips.costs,
                slips.typed,
                slips.meant,
                slips.places,
                tokens.lengths[at] - slips.places,
                *(table[slips.typed, slips.meant] for table in (SOUND_ALIKE, LOOK_ALIKE, NEIGHBOUR_KEYS)),
            ],
            "their-counts": [
                *_standing(first.rows, first.counts),
                counts,
                lexicon.vocabulary.is_tied[slips.entries],
                counts - np.log1p(words.counts[at]),
                ahead[:, [usage.CAREFUL, usage.SOURCES, usage.ELSEWHERE]],
                ahead[:, usage.COLLOQUIAL] - ahead[:, usage.CAREFUL],
            ],
            "their-verdicts": [lexicon.corrections(corrections)],
            "their-links": [
                links,
                links[:, 2].min(1),
                gains,
                gains.sum(2),
                np.log1p(links[:, 0]) - np.log1p(own_links[:, 0]),
                (far - own_far).sum(1),
                (words.hashes[at[:, None] + _NEARBY] == first.hashes[:, None]).any(1),
            ],
            "their-letters": [letters.sum(1) - suspects.letter_chances[owners].sum(1), letters.min(1)],
            "odds": [
                odds,
                odds - best_odds[owners],
                odds - all_odds[owners],
                rows - best_rows[owners],
                # How much more often the slip would make this word than it is seen.
                counts - np.log1p(np.maximum(words.counts[at], suspects.entry_counts[owners])) - slips.costs,
                ahead[:, [usage.CAREFUL, usage.ELSEWHERE]] - slips.costs[:, None],
                gains[:, 0].sum(1) + (far - own_far).sum(1) / 2,
            ],
        }
    )


def _standing(rows: Codes, counts: Numbers) -> list[NDArray[Any]]:
    """Who uses a word, and which lists have it."""
    logs = np.log1p(counts)
    shares = rows[:, [*usage.WRITERS, usage.COLLOQUIAL, usage.SOURCES, usage.ELSEWHERE]] * np.float32(LOG_STEP)
    lists = np.unpackbits(rows[:, usage.LISTS : usage.MORE_LISTS + 1], 1, usage.LIST_COUNT)
    return [logs, shares[:, -2:], shares - logs[:, None], lists, lists.sum(1)]


def _far_affinities(tokens: Tokens, at: Indices, classes: Codes) -> Numbers:
    """With the tokens next but one."""
    table, around = tokens.lexicon.affinities[1], tokens.words.classes
    return np.stack([table[around[at - 2], classes], table[classes, around[at + 2]]], 1)


def _affixes(tokens: Tokens, at: Indices) -> list[NDArray[Any]]:
    """Whether a word is a known one with an affix, two known ones, or the stem of known ones."""
    parts, starts, ends = tokens.parts, tokens.starts[at], tokens.ends[at]
    rows = np.repeat(np.arange(len(at)), ends - starts - 1)
    firsts, cuts = rows.searchsorted(np.arange(len(at))), starts[rows] + ranks(rows) + 1
    heads, tails = parts.hashes(starts[rows], cuts), parts.hashes(cuts, ends[rows])
    kin = parts.extended(starts[:, None], ends[:, None], _KIN_ENDINGS)
    entries = tokens.usage.words(np.concatenate([heads, tails, kin.ravel()]))
    head_counts, tail_counts, kin_counts = np.split(total_counts(entries), [len(rows), 2 * len(rows)])
    head_lengths, tail_lengths = cuts - starts[rows], ends[rows] - cuts
    is_suffix = _SUFFIX_HASHES.take(_SUFFIX_HASHES.searchsorted(tails), mode="clip") == tails
    is_prefix = _PREFIX_HASHES.take(_PREFIX_HASHES.searchsorted(heads), mode="clip") == heads
    is_stem, is_listed = is_suffix & (head_lengths > 1), entries[: len(rows), usage.LISTS] >= usage.IN_DICTIONARY
    shorter, rarer = np.minimum(head_lengths, tail_lengths), np.minimum(head_counts, tail_counts)
    by_cut = [
        head_counts * is_stem,
        head_counts * (is_stem & (tail_lengths > 1) & (head_lengths > 2)),
        head_lengths * (is_stem & is_listed),
        tail_lengths * (is_stem & is_listed),
        tail_counts * (is_prefix & (tail_lengths > 1)),
        tail_counts * (is_prefix & (shorter > 1)),
        rarer * (shorter > 1),
        rarer * (shorter > 2),
        rarer * ((shorter > 1) & NEVER_JOINS[parts.symbols[cuts - 1]]),
    ]
    kin_counts = kin_counts.reshape(kin.shape)
    return [np.maximum.reduceat(np.stack(by_cut, 1), firsts), kin_counts.max(1), np.count_nonzero(kin_counts, 1)]


def _register(tokens: Tokens, at: Indices) -> list[NDArray[Any]]:
    """How colloquial, classical and unknown the words nearby are."""
    nearby = at[:, None] + _NEARBY
    rows, is_word = tokens.words.rows[nearby].astype(np.float32), tokens.is_word[nearby]
    leanings = rows[..., [usage.COLLOQUIAL, usage.CLASSICAL, usage.SLOPPY]] - rows[..., [usage.CAREFUL]]
    signs = np.dstack([leanings, tokens.words.counts[nearby] < 10]) * is_word[..., None]
    return [signs.sum(1) / (is_word.sum(1, keepdims=True) + 0.01), signs[..., 0].max(1), is_word.sum(1)]
