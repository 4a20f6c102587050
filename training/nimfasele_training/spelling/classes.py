"""Sorts words into classes by their neighbours, so that a pair that was never seen can still be likely or unlikely."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from nimfasele_training.judge.counting import Array, Counts

CLASS_COUNT, LEAST_CLASSED, ROUNDS = 256, 5, 24
# Added to both the seen and the expected count of a pair of classes.
SMOOTHING = 1.0


def word_classes(counts: Counts, totals: Array, seed: int) -> Array:
    """By the exchange method, with a random half of the words moved at once. Rare words stay in class 0."""
    random = np.random.default_rng(seed)
    common = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals >= LEAST_CLASSED)]
    pairs = sparse.csr_array((counts.pairs.sum((1, 2), np.float32), tuple(counts.sides)), (len(totals),) * 2)
    sides = pairs[common], pairs.T.tocsr()[common]
    classes = np.zeros(len(totals), np.uint8)
    # The commonest words start a class each.
    classes[common[: CLASS_COUNT - 1]] = np.arange(1, CLASS_COUNT)[: len(common)]
    for number in range(ROUNDS):
        members = sparse.csr_array(
            (np.ones(len(totals), np.float32), (np.arange(len(totals)), classes)), (len(totals), CLASS_COUNT)
        )
        neighbours = sparse.hstack([side @ members for side in sides], "csr")
        # Frequent words are damped, or each class would be a portrait of its commonest member.
        damped = members[common].T.multiply(totals[common] ** -0.2)
        profiles = (damped @ neighbours).toarray() + 0.01
        scores = neighbours @ np.log(profiles / profiles.sum(1, keepdims=True)).T.astype(np.float32)
        moved = (random.random(len(common)) < 0.5) | (number in (0, ROUNDS - 1))
        classes[common[moved]] = scores[moved, 1:].argmax(1) + 1
    return classes


def affinities(texts: Iterable[Array]) -> Array:
    """For texts as classes: the log of how much more often than chance two classes stand one and two tokens apart."""
    seen = np.zeros((2, CLASS_COUNT, CLASS_COUNT))
    for text in texts:
        for distance in (1, 2):
            cells = text[:-distance].astype(np.int32) * CLASS_COUNT + text[distance:]
            seen[distance - 1] += np.bincount(cells, minlength=CLASS_COUNT**2).reshape(CLASS_COUNT, -1)
    expected = seen.sum(2, keepdims=True) * seen.sum(1, keepdims=True) / seen[0].sum()
    return rounded(np.log((seen + SMOOTHING) / (expected + SMOOTHING)))


def rounded(logs: Array) -> Array:
    """To steps that lose nothing of use, and pack well."""
    steps: Array = (np.rint(logs * 16) / 16).astype(np.float32)
    return steps
