"""Trains the screen, the ranker and the judge, each on what the one before it makes of sources that it never saw."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np

from nimfasele.checks.spelling import syntax
from nimfasele.checks.spelling.evidence import Evidence
from nimfasele.checks.spelling.lexicon import ranks
from nimfasele.checks.spelling.speller import SCREENED
from nimfasele_training.judge.counting import Array
from nimfasele_training.recipe import Speller
from nimfasele_training.spelling import trees
from nimfasele_training.spelling.labels import Example
from nimfasele_training.spelling.rows import Rows

FOLDS = 3
# The judge also learns from suspects that fall short of the screen by up to this factor.
LENIENCE = 2


class Fitted(NamedTuple):
    trees: lightgbm.Booster
    groups: str
    # For each row, from trees that were grown without its source.
    chances: Array


class Cascade(NamedTuple):
    screen: Fitted
    ranker: Fitted
    judge: Fitted
    # For each suspect, as if its source were new: the chance of an error, and whether its first suggestion is right.
    chances: Array
    is_corrected: Array


def train(settings: Speller, rows: Rows, seed: int) -> Cascade:
    folds, is_wrong = _folds(rows.examples), np.array([bool(row.correction) for row in rows.examples])
    # A full weight would let a few rows of the sparsely sampled kinds dominate.
    weights = np.array([row.weight**0.5 * settings.weights.get(row.kind, 1) for row in rows.examples])

    def fit(own: dict[str, Any], shown: Evidence, answers: Array, suspects: Array, is_taught: Array) -> Fitted:
        def grow(rows: Array) -> lightgbm.Booster:
            return trees.grow(
                settings.trees | own | {"seed": seed}, shown.take(rows), answers[rows], weights[suspects[rows]]
            )

        chances = np.zeros(len(answers), np.float32)
        for fold in np.unique(folds[suspects]):
            is_held = folds[suspects] == fold
            chances[is_held] = trees.chances(grow(is_taught & ~is_held), shown.take(is_held))
        return Fitted(grow(is_taught), shown.groups, chances)

    likeliest = rows.candidates.take(np.flatnonzero(ranks(rows.owners) == 0))
    screen = fit(settings.screen, rows.suspects.beside(likeliest), is_wrong, np.arange(len(is_wrong)), weights > 0)
    is_passed = screen.chances > SCREENED / LENIENCE
    passed, kept = np.flatnonzero(is_passed), np.flatnonzero(is_passed[rows.owners])
    owners = rows.owners[kept]
    each = rows.suspects.take(owners).beside(rows.candidates.take(kept))
    ranker = fit(settings.ranker, each, rows.is_correction[kept], owners, is_wrong[owners])
    best = np.lexsort((-ranker.chances, owners))[ranks(owners) == 0]
    shown = each.take(best).beside(_syntax([rows.examples[number] for number in passed], rows.words[kept[best]]))
    judge = fit(settings.judge, shown, is_wrong[passed], passed, weights[passed] > 0)

    chances, is_corrected = np.zeros(len(is_wrong)), np.zeros(len(is_wrong), bool)
    chances[passed], is_corrected[passed] = judge.chances, rows.is_correction[kept[best]]
    return Cascade(screen, ranker, judge, chances * (screen.chances > SCREENED), is_corrected)


def _folds(examples: Sequence[Example]) -> Array:
    """Shares the sources out evenly by their errors."""
    errors = Counter(row.source for row in examples if row.correction)
    sizes, fold_of = [0] * FOLDS, {}
    for source, count in errors.most_common():
        fold_of[source] = sizes.index(min(sizes))
        sizes[fold_of[source]] += count
    return np.array([fold_of.get(row.source, 0) for row in examples])


def _syntax(examples: Sequence[Example], suggestions: Array) -> Evidence:
    ends = np.cumsum([len(row.line) + 1 for row in examples]) - [len(row.right) + 1 for row in examples]
    edits = [(end - len(row.word), end, word) for row, end, word in zip(examples, ends, suggestions, strict=True)]
    return syntax.read("\n".join(row.line for row in examples), edits)
