"""Decodes a linear-chain CRF, for many sentences that lie end to end."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import getitem
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Probabilities = NDArray[np.float64]


class Crf(NamedTuple):
    """The scores of starting with a tag, of ending with one, and of moving from one (row) to the next (column)."""

    start: Sequence[float]
    end: Sequence[float]
    transitions: Sequence[Sequence[float]]

    def best_tags(self, scores: Scores, lengths: NDArray[np.intp]) -> NDArray[np.intp]:
        """The Viterbi algorithm."""
        order, steps = _in_step(lengths)
        totals, transitions = scores[order].astype(float), np.array(self.transitions)
        totals[: np.count_nonzero(lengths)] += self.start
        for here, following in steps:
            totals[following] += (totals[here, :, None] + transitions).max(1)
        sources = (totals[:, :, None] + transitions).argmax(1).tolist()
        tags = (totals + self.end).argmax(1).tolist()
        for here, following in reversed(steps):
            tags[here] = map(getitem, sources[here], tags[following])
        return np.array(tags, np.intp)[order.argsort()]

    def probabilities(self, scores: Scores, lengths: NDArray[np.intp]) -> tuple[Probabilities, Probabilities]:
        """The forward-backward algorithm.

        For each word, the probability of each tag. Then, given its tag (row), that of the next word's tag (column),
        which is zero after a sentence's last word.
        """
        order, steps = _in_step(lengths)
        odds, transitions = np.exp(scores[order].astype(float)), np.exp(self.transitions)
        onward, ahead = np.zeros_like(odds), np.tile(np.exp(self.end), (len(odds), 1))
        for here, following in reversed(steps):
            onward[here] = _normalised(odds[following] * ahead[following])
            ahead[here] = onward[here] @ transitions.T
        next_tags = transitions * onward[:, None, :] / ahead[:, :, None]
        tags = _normalised(np.exp(self.start) * odds * ahead)
        for here, following in steps:
            tags[following] = (tags[here, None] @ next_tags[here])[:, 0]
        rows = order.argsort()
        return tags[rows], next_tags[rows]


def _in_step(lengths: NDArray[np.intp]) -> tuple[NDArray[np.intp], list[tuple[slice, slice]]]:
    """Orders the words by their place in the sentence, with longer sentences first, so that all advance together.

    Each step is then two slices: the words at one place that have a next word, and those next words.
    """
    places = np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)
    sizes = np.bincount(places).tolist()
    steps = [
        (slice(start, start + size), slice(after, after + size))
        for (start, after), size in zip(pairwise(accumulate(sizes, initial=0)), sizes[1:], strict=False)
    ]
    return np.lexsort((-lengths.repeat(lengths), places)), steps


def _normalised(odds: Probabilities) -> Probabilities:
    shares: Probabilities = odds / odds.sum(1, keepdims=True)
    return shares
