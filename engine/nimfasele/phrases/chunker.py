"""Runs the phrase network and decodes its tags."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nimfasele.phrases import encoding, ezafe
from nimfasele.phrases.crf import Crf
from nimfasele.phrases.encoding import TAG_COUNT
from nimfasele.runtime import load_network, model_file

# Few enough positions for the processor's cache.
WINDOW = 512

Numbers = NDArray[np.intp]


class Chunker:
    def __init__(self, models: Path) -> None:
        self._network = load_network(model_file(models, "phrases.onnx"))
        self._crf = Crf(**json.loads(self._network.metadata["crf"]))

    def tags(self, sentences: Sequence[Sequence[str]]) -> list[list[int]]:
        tags = self._labels(sentences)[0].tolist()
        return [tags[first:after] for first, after in pairwise(accumulate(map(len, sentences), initial=0))]

    def phrases(self, sentences: Sequence[str]) -> list[list[tuple[int, int, int, int]]]:
        """For each sentence, each phrase's start and end, and its numbers of words and of ezafe links."""
        pieces = list(map(encoding.split, sentences))
        words = [own[1::2] for own in pieces]
        tags, parts = (labels.tolist() for labels in self._labels(words))
        found, done = [], 0
        for own, own_words in zip(pieces, words, strict=True):
            edges, mine = list(accumulate(map(len, own))), slice(done, done := done + len(own_words))
            own_parts = parts[mine]
            found.append(
                [
                    (edges[2 * a], edges[2 * b - 1], b - a, ezafe.links(own_words[a:b], own_parts[a:b]))
                    for a, b in encoding.spans(tags[mine])
                ]
            )
        return found

    def _labels(self, sentences: Sequence[Sequence[str]]) -> tuple[Numbers, Numbers]:
        """The tag and the part of speech of each word."""
        rows, reach = encoding.encode(sentences), self._network.reach
        scores = np.concatenate([scores for _, (scores,) in self._network.run(WINDOW, rows=rows)])
        scores = scores[rows[reach:-reach, 0] > 0]
        tags = self._crf.best_tags(scores[:, :TAG_COUNT], np.array(list(map(len, sentences))))
        if scores.shape[1] == TAG_COUNT:  # a network that was exported without parts of speech
            return tags, np.full_like(tags, encoding.UNKNOWN_PART)
        return tags, scores[:, TAG_COUNT:].argmax(1)
