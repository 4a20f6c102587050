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
from nimfasele_training.judge.labels import Judged, encode_judged, excerpts, with_strays

# Stray half-spaces are rare among the judged gaps, so some are invented. No one has judged those, so they are kept only
# where the network gives them less than this chance of being right. Drawn more often, they would make it expect them.
SURELY_STRAY, STRAY_DRAWS = 0.05, 0.2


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


def rows_of(real: Sequence[Judged], usage: Usage, finder: Path) -> tuple[Rows, str]:
    """Also gives the names of the features."""
    strays = list(with_strays(real[::3], Random(len(real))))
    judged = [*real, *strays]
    encoded, at = encode_judged(judged)
    _, chances = network.chances(finder, encoded, np.isin(np.arange(len(encoded.gaps)), at), -np.inf)
    gathered = evidence.gather(usage, Parts(encoded), at, chances)
    columns = (
        np.hstack([gathered.numbers, syntax.read(*excerpts(judged))]),
        gathered.categories,
        gathered.spellings,
        encoded.gaps[at].astype(np.intp),
        NEVER_JOINS[encoded.classes[at]],
        [sum(1 << gap for gap in row.accepted) - 1 for row in judged],
        [row.weight for row in real] + [0.0] * len(strays),
        # A full weight would let a few rows of the sparsely sampled kinds dominate.
        [row.weight**0.5 for row in real] + [STRAY_DRAWS] * len(strays),
    )
    kept = (np.arange(len(judged)) < len(real)) | (chances[:, HALF_SPACE] < SURELY_STRAY)
    return Rows(*map(torch.tensor, columns)).where(torch.tensor(kept)), features_of(gathered)
