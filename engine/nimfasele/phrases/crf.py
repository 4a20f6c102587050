"""Decodes a linear-chain CRF."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Crf(NamedTuple):
    """The scores of starting with a tag, of ending with one, and of moving from one (row) to the next (column)."""

    start: Sequence[float]
    end: Sequence[float]
    transitions: Sequence[Sequence[float]]

    def best_tags(self, scores: NDArray[np.float32], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
        """Viterbi decoding of sentences that lie end to end. Each step takes the next word of all of them at once."""
        order = np.argsort(-lengths)
        firsts, lasts = (lengths.cumsum() - lengths)[order], lengths.cumsum() - 1
        still_going = np.searchsorted(-lengths[order], -np.arange(1, lengths.max())).tolist()
        steps = [firsts[:count] + step for step, count in enumerate(still_going)]

        totals, transitions = scores.astype(float), np.array(self.transitions)
        totals[firsts] += self.start
        for at in steps:
            totals[at + 1] += (totals[at, :, None] + transitions).max(1)
        sources = (totals[:, :, None] + transitions).argmax(1)
        tags = np.zeros(len(scores), np.intp)
        tags[lasts] = (totals[lasts] + self.end).argmax(1)
        for at in reversed(steps):
            tags[at] = sources[at, tags[at + 1]]
        return tags
