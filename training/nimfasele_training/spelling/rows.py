"""The examples as the trees meet them: evidence and answers, for those that the channel suspects."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nimfasele.checks.spelling import evidence
from nimfasele.checks.spelling.channel import find_suspects
from nimfasele.checks.spelling.evidence import Evidence
from nimfasele.checks.spelling.lexicon import Lexicon
from nimfasele.checks.spelling.tokens import Tokens
from nimfasele.language.usage import Usage
from nimfasele_training.judge.counting import Array
from nimfasele_training.spelling.labels import Example
from nimfasele_training.spelling.vocabulary import plain


class Rows(NamedTuple):
    # One for each suspect.
    examples: list[Example]
    suspects: Evidence
    # The rest have a row for each candidate.
    candidates: Evidence
    owners: Array
    words: Array
    is_correction: Array


def rows_of(examples: Sequence[Example], usage: Usage, lexicon: Lexicon) -> Rows | None:
    lines = dict.fromkeys(row.line for row in examples)
    line_starts = dict(zip(lines, np.cumsum([0, *(len(line) + 1 for line in lines)]).tolist(), strict=False))
    by_start = {line_starts[row.line] + len(row.left): row for row in reversed(examples)}
    tokens = Tokens(usage, lexicon, "\n".join(lines))
    wanted = tokens.is_word.copy()
    wanted[wanted] = np.isin(tokens.spans(np.flatnonzero(wanted))[0], list(by_start))
    if not (found := find_suspects(tokens, wanted)):
        return None
    suspects, candidates = found
    kept = [by_start[start] for start in tokens.spans(suspects.at)[0].tolist()]
    entries, entry_of = np.unique(candidates.slips.entries, return_inverse=True)
    words = np.array(list(map(lexicon.vocabulary.word, entries)), object)
    corrections = np.array([plain(row.correction) for row in kept], object)
    return Rows(
        kept,
        evidence.of_suspects(tokens, suspects),
        evidence.of_candidates(tokens, suspects, candidates, np.arange(len(entry_of))),
        candidates.suspects,
        words[entry_of],
        np.array(list(map(plain, words)), object)[entry_of] == corrections[candidates.suspects],
    )


def _stacked(parts: Sequence[Evidence]) -> Evidence:
    return Evidence(parts[0].groups, np.concatenate([each.numbers for each in parts]))


def joined(parts: Sequence[Rows]) -> Rows:
    examples, suspects, candidates, owners, words, is_correction = zip(*parts, strict=True)
    before = np.cumsum([0, *map(len, examples)])
    return Rows(
        [row for own in examples for row in own],
        _stacked(suspects),
        _stacked(candidates),
        np.concatenate([own + count for own, count in zip(owners, before, strict=False)]),
        np.concatenate(words),
        np.concatenate(is_correction),
    )
