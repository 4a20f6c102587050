"""Decodes a linear-chain CRF."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import getitem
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
        # The words are put in order of their place in the sentence, with longer sentences first. Then the sentences
        # that have a next word are a slice.
        places = np.arange(len(scores)) - (lengths.cumsum() - lengths).repeat(lengths)
        order = np.lexsort((-lengths.repeat(lengths), places))
        rows, sizes = order.argsort(), np.bincount(places).tolist()
        steps = [
            (slice(start, start + size), slice(after, after + size))
            for (start, after), size in zip(pairwise(accumulate(sizes, initial=0)), sizes[1:], strict=False)
        ]

        totals, transitions = scores[order].astype(float), np.array(self.transitions)
        totals[: len(lengths)] += self.start
        for here, following in steps:
            totals[following] += (totals[here, :, None] + transitions).max(1)
        sources = (totals[:, :, None] + transitions).argmax(1).tolist()
        tags = (totals + self.end).argmax(1).tolist()
        for here, following in reversed(steps):
            tags[here] = map(getitem, sources[here], tags[following])
        return np.array(tags)[rows]
