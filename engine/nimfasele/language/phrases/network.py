"""Asks the phrase network about each word."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nimfasele.language.phrases import encoding
from nimfasele.runtime.models import Network, expect_features, load_network

# Few enough positions for the processor's cache.
WINDOW = 512


def load_phrase_network(file: Path) -> Network:
    network = load_network(file)
    expect_features(file, network.metadata.get("features"), encoding.FEATURES)
    return network


def word_scores(network: Network, sentences: Sequence[Sequence[str]]) -> NDArray[np.float32]:
    """A row for each word of all the sentences: the scores of the tags, then of the parts of speech."""
    rows = encoding.encode(sentences)
    scores: NDArray[np.float32] = np.concatenate([scores for _, (scores,) in network.run(WINDOW, rows=rows)])
    return scores[rows[network.reach : -network.reach, 0] > 0]
