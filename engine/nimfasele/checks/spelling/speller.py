"""Mended sentences in, doubtful words out."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nimfasele.checks.spelling import evidence, syntax
from nimfasele.checks.spelling.channel import find_suspects
from nimfasele.checks.spelling.doubt import DOUBTFUL, SURE, Doubt, Kind
from nimfasele.checks.spelling.kasra import KASRA, kasras_for_heh
from nimfasele.checks.spelling.letters import SOUND_ALIKE
from nimfasele.checks.spelling.lexicon import Lexicon, Numbers, load_lexicon, ranks
from nimfasele.checks.spelling.slips import BY_EAR, EXTRA_HEH, REPLACED, Slips
from nimfasele.checks.spelling.tokens import Tokens
from nimfasele.checks.spelling.trees import JUDGE, RANKER, SCREEN, Trees
from nimfasele.language import usage
from nimfasele.runtime.models import loaded_once, model_file
from nimfasele.text import characters as ch

LEXICON = "spelling.npz"
# The screen passes a suspect on if it gives an error more than this chance.
SCREENED = 0.02
MOST_SUGGESTIONS = 5
# A later suggestion needs this share of the first one's chance.
LEAST_SHARE = 0.005
# A word that no dictionary lists is still a real one if careful writers use it this often.
REAL_COUNT = 50
# A word that is commoner than this is no document's own term.
TERM_COUNT = 20

# A writer who marks a word's vowels has thought about it, and one that touches other letters, digits or signs is a
# part of a name, a tag or another language.
_TOUCHING = f"[\\w#@{ch.ALL_MARKS}{ch.MARKUP}{ch.OPAQUE}]"
_PLAIN_PART = re.compile(f"(?<!{_TOUCHING})[{ch.ALL_LETTERS}{ch.ZWNJ}]+")
_PLAIN_END = re.compile(f"[{KASRA}\u064b\u0654]?(?!{_TOUCHING})")
_MAY_FOLLOW_EZAFE = re.compile(f"{ch.CLOSER}* (?!(?:و|یا|اما|که|را|است|بود|شد)\\b)[^.!؟?،؛:]")


class _Models(NamedTuple):
    counts: usage.Usage
    lexicon: Lexicon
    screen: Trees
    ranker: Trees
    judge: Trees


class _Verdict(NamedTuple):
    """On a suspect that the screen passed."""

    token: int
    start: int
    end: int
    chance: float
    # Its candidates that are worth suggesting, the best first.
    slips: Slips
    # How often it was judged right and wrong, and whether it is listed as a misspelling with no other reading.
    history: Numbers


@loaded_once
def _load(folder: Path) -> _Models:
    counts, lexicon = usage.load_usage(model_file(folder, "usage.npy")), load_lexicon(model_file(folder, LEXICON))
    return _Models(counts, lexicon, *(Trees(model_file(folder, name)) for name in (SCREEN, RANKER, JUDGE)))


def find_doubts(folder: Path, sentences: Sequence[str]) -> list[list[Doubt]]:
    """For each sentence, its doubts in order. Each spans a part of a word, which ends at a half-space."""
    models = _load(folder)
    tokens = Tokens(models.counts, models.lexicon, ch.BREAK.join(sentences))
    verdicts = {each.token: each for each in _verdicts(models, tokens) if _is_plain(tokens.text, each)}
    misspelt = _without_echoes({token: _doubt(tokens, each) for token, each in verdicts.items()})
    by_start = {doubt.start: doubt for doubt in (*misspelt, *kasras_for_heh(tokens))}
    starts = list(accumulate((len(sentence) + 1 for sentence in sentences), initial=0))
    found: list[list[Doubt]] = [[] for _ in sentences]
    for start, doubt in sorted(by_start.items()):
        number = bisect_right(starts, start) - 1
        found[number].append(doubt._replace(start=start - starts[number], end=doubt.end - starts[number]))
    return found


def _verdicts(models: _Models, tokens: Tokens) -> Iterator[_Verdict]:
    if not (found := find_suspects(tokens)):
        return
    suspects, candidates = found
    own = evidence.of_suspects(tokens, suspects)
    likeliest = evidence.of_candidates(tokens, suspects, candidates, np.flatnonzero(ranks(candidates.suspects) == 0))
    is_passed = models.screen(own.beside(likeliest)) > SCREENED
    if not is_passed.any():
        return

    rows = np.flatnonzero(is_passed[candidates.suspects])
    owners, slips = candidates.suspects[rows], candidates.slips.take(rows)
    each = own.take(owners).beside(evidence.of_candidates(tokens, suspects, candidates, rows))
    shares = models.ranker(each)
    order, firsts = np.lexsort((-shares, owners)), np.flatnonzero(ranks(owners) == 0)
    at, history = suspects.at[is_passed], suspects.verdicts[is_passed]
    starts, ends = (side.tolist() for side in tokens.spans(at))
    best = map(tokens.lexicon.vocabulary.word, slips.entries[order[firsts]])
    of_syntax = syntax.read(tokens.text, zip(starts, ends, best, strict=True))
    chances = models.judge(each.take(order[firsts]).beside(of_syntax))

    edges = np.append(firsts, len(owners))
    for n in np.flatnonzero(chances >= DOUBTFUL):
        ranked = order[edges[n] : edges[n + 1]][:MOST_SUGGESTIONS]
        worthy = slips.take(ranked[shares[ranked] >= LEAST_SHARE * shares[ranked[0]]])
        yield _Verdict(at[n], starts[n], ends[n], float(chances[n]), worthy, history[n])


def _without_echoes(by_token: dict[int, Doubt]) -> Iterator[Doubt]:
    """A real word fits badly beside a misspelt one, through no fault of its own."""
    for token, doubt in by_token.items():
        beside = (by_token[other].chance for other in (token - 1, token + 1) if other in by_token)
        if doubt.kind != "real-word" or doubt.is_sure or doubt.chance >= max(beside, default=0):
            yield doubt


def _is_plain(text: str, verdict: _Verdict) -> bool:
    return bool(_PLAIN_PART.fullmatch(text, verdict.start, verdict.end) and _PLAIN_END.match(text, verdict.end))


def _doubt(tokens: Tokens, verdict: _Verdict) -> Doubt:
    token, start, end, chance, slips, (times_right, times_wrong, is_listed) = verdict
    was_judged_wrong = times_wrong > times_right
    row, slip = tokens.words.rows[token], slips.kinds[0]
    is_common = usage.COUNTS[row[usage.CAREFUL]] >= REAL_COUNT
    kind: Kind = "non-word"
    if slip == EXTRA_HEH and _MAY_FOLLOW_EZAFE.match(tokens.text, end):
        kind = "heh-for-ezafe"
    elif row[usage.LISTS] >= usage.IN_DICTIONARY or (is_common and not was_judged_wrong):
        kind = "real-word"
    # The trees are wary of any word that many writers use, so they are too shy of the best-known misspellings.
    if is_listed:
        chance = max(chance, SURE[kind])
    is_by_ear = slip == BY_EAR or (slip == REPLACED and SOUND_ALIKE[slips.typed[0], slips.meant[0]])
    is_habit = was_judged_wrong or is_by_ear or kind == "heh-for-ezafe"
    suggestions = tuple(dict.fromkeys(map(tokens.lexicon.vocabulary.word, slips.entries)))
    if kind == "heh-for-ezafe":
        suggestions = suggestions[0], suggestions[0] + KASRA
    return Doubt(start, end, kind, chance, suggestions, bool(not is_habit and tokens.words.counts[token] < TERM_COUNT))
