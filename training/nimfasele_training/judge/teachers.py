"""Boosted trees and perceptrons err in different places, so the bundled judge learns from the mean of both."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from nimfasele.checks.spacing.judge import ACCEPTS
from nimfasele_training.judge.rows import Rows, joined

Teacher = Callable[[Rows], Tensor]

TREES = {"learning_rate": 0.09, "num_leaves": 48, "min_data_in_leaf": 25, "feature_fraction": 0.2, "lambda_l2": 5}
# The teachers also answer for this many blends of each row, which take a share of their evidence from a like row.
BLENDS, BLENDED_SHARE = 3, 0.2


def grow_trees(rows: Rows, rounds: int, seed: int) -> Teacher:
    import lightgbm  # slow to import, and one stage needs it

    settings = {"objective": "multiclass", "num_class": len(ACCEPTS), "seed": seed, "verbose": -1, "max_bin": 63}
    data = lightgbm.Dataset(_columns(rows), rows.sets.cpu().numpy(), weight=rows.draws.cpu().numpy())
    trees = lightgbm.train(settings | TREES | {"num_threads": torch.get_num_threads()}, data, rounds)
    return lambda asked: torch.tensor(trees.predict(_columns(asked))).to(asked.numbers)


def with_blends(rows: Rows) -> Rows:
    """The labels are too few to show a student all that its teachers know."""
    kinds = rows.written * len(ACCEPTS) + rows.sets
    order = (kinds + torch.rand(len(kinds), device=kinds.device) / 2).argsort()
    own, copies = rows.where(order), [rows]
    for distance in range(1, BLENDS + 1):
        other = rows.where(order.roll(distance))
        copies.append(
            own._replace(
                numbers=_blend(own.numbers, other.numbers), categories=_blend(own.categories, other.categories)
            )
        )
    return joined(copies)


def _blend(own: Tensor, other: Tensor) -> Tensor:
    return torch.where(torch.rand(own.shape, device=own.device) < BLENDED_SHARE, other, own)


def _columns(rows: Rows) -> np.ndarray:
    return torch.cat([rows.numbers, rows.categories.float()], 1).cpu().numpy()
