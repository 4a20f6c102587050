"""Factorises the pair counts, to tell how well two words fit even if they were never seen together."""

import math
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from nimfasele.language.usage import FIT_SCALE, FIT_WIDTH

# A rarer word's vectors would only repeat its few pairs.
LEAST_USES = 20
PASSES, GROUPS, GROUP = 5, 64, 64


def fit_vectors(totals: NDArray[Any], sides: NDArray[Any], counts: NDArray[Any]) -> NDArray[np.uint8]:
    """Two vectors a word: for standing first in a pair, and second. Their product is the pair's mutual information.

    They are fitted so that each word picks out its own partner among a group of pairs.
    """
    is_common = totals >= LEAST_USES
    numbers = is_common * is_common.cumsum()
    kept = is_common[sides].all(0)
    pairs, bounds = torch.tensor(numbers[sides[:, kept]]), torch.tensor(counts[kept] ** 0.75).cumsum(0)
    tables = [(0.1 * torch.randn(1 + is_common.sum(), FIT_WIDTH)).requires_grad_() for _ in range(2)]
    optimizer = torch.optim.Adagrad(tables, 0.3, initial_accumulator_value=0.1)
    for _ in range(math.ceil(PASSES * len(bounds) / (GROUPS * GROUP))):
        drawn = pairs[:, torch.searchsorted(bounds, torch.rand(GROUPS, GROUP, dtype=torch.float64) * bounds[-1])]
        first, second = map(nn.functional.embedding, drawn, tables)
        scores = first @ second.mT
        optimizer.zero_grad()
        (-(scores.log_softmax(1) + scores.log_softmax(2)).diagonal(dim1=1, dim2=2).sum() / 2).backward()
        optimizer.step()
    vectors = torch.cat(tables, 1).detach().numpy()[numbers] * is_common[:, None]
    codes: NDArray[np.uint8] = np.rint(FIT_SCALE * vectors).clip(-127, 127).astype(np.int8).view(np.uint8)
    return codes
