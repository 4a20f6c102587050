"""The judged gaps as the judge meets them: evidence and answers, a row for each."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nimfasele.checks.spacing import evidence, network, syntax
from nimfasele.checks.spacing.judge import features_of
from nimfasele.language.encoding import HALF_SPACE, NEVER_JOINS
from nimfasele.language.parts import Parts
from nimfasele.language.usage import Usage
from nimfasele_training.judge.labels import Judged, encode_judged, excerpts, with_chains, with_strays

# Stray half-spaces are rare among the judged gaps, so some are invented. No one has judged those, so they are kept only
# where the network gives them less than this chance of being right: alone, and in a chain of them.
SURELY_STRAY, SURELY_CHAINED = 0.05, 0.5
# How often an invented row is drawn, against a judged gap of real text. More would make the judge expect them.
STRAY_DRAWS, CHAINED_DRAWS = 0.2, 0.3
# The same for a model-written sentence that is right as typed, for one that is not, and for a word split in real text.
RIGHT_DRAWS, WRONG_DRAWS, SPLIT_DRAWS = 0.6, 1.2, 0.4
# A pair that no sentence shows to be right as typed is drawn this many times as often, or it would share their doubt.
ONE_READING = 5


class Rows(NamedTuple):
    # The evidence, and then the syntax.
    numbers: Tensor
    categories: Tensor
    spellings: Tensor
    written: Tensor
    never_joins: Tensor
    sets: Tensor
    # How many gaps of real text the row stands for, and how often training draws it.
    weights: Tensor
    draws: Tensor

    def where(self, kept: Tensor) -> "Rows":
        return Rows(*(column[kept] for column in self))


def judged_rows(real: Sequence[Judged], usage: Usage, finder: Path) -> Rows:
    random = Random(len(real))
    # A full weight would let a few rows of the sparsely sampled kinds dominate.
    groups = [rows_of(real, [row.weight**0.5 for row in real], usage, finder)[0]]
    for invented, bar, draws in (
        (with_strays(real[::3], random), SURELY_STRAY, STRAY_DRAWS),
        (with_chains(real[1::16], random), SURELY_CHAINED, CHAINED_DRAWS),
    ):
        if strays := [row._replace(weight=0.0) for row in invented]:
            rows = rows_of(strays, [draws] * len(strays), usage, finder)[0]
            is_tied = torch.tensor([HALF_SPACE in row.accepted for row in strays])
            # The finder's chances are the first columns.
            groups.append(rows.where(is_tied | (rows.numbers.gather(1, rows.written[:, None])[:, 0] < bar)))
    return joined(groups)


def draws_of(invented: Sequence[Judged], wrong_draws: float, sentences: Sequence[Judged]) -> list[float]:
    two_readings = {row.pair for row in sentences if row.written in row.accepted}
    return [
        RIGHT_DRAWS if row.written in row.accepted else wrong_draws * (1 if row.pair in two_readings else ONE_READING)
        for row in invented
    ]


def rows_of(judged: Sequence[Judged], draws: Sequence[float], usage: Usage, finder: Path) -> tuple[Rows, str]:
    """Also gives the names of the features."""
    encoded, at = encode_judged(judged)
    _, chances = network.chances(finder, encoded, np.isin(np.arange(len(encoded.gaps)), at), -np.inf)
    gathered = evidence.gather(usage, Parts(encoded), at, chances, network.doubted_gaps(finder, encoded))
    columns = (
        np.hstack([gathered.numbers, syntax.read(*excerpts(judged))]),
        gathered.categories,
        gathered.spellings,
        encoded.gaps[at].astype(np.intp),
        NEVER_JOINS[encoded.classes[at]],
        [sum(1 << gap for gap in row.accepted) - 1 for row in judged],
        [row.weight for row in judged],
        draws,
    )
    return Rows(*map(torch.tensor, columns)), features_of(gathered)


def joined(groups: Sequence[Sequence[Tensor]]) -> Rows:
    return Rows(*map(torch.cat, zip(*groups, strict=True)))
