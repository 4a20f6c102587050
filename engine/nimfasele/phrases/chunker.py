"""Runs the phrase network and decodes its tags."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nimfasele.phrases import encoding
from nimfasele.runtime import load_network
from nimfasele.spacing.protected import hide_technical

Scores = Sequence[float]
# Few enough positions for the processor's cache.
WINDOW = 512


class Crf(NamedTuple):
    """The scores of starting with a tag, of ending with one, and of moving from one (row) to the next (column)."""

    start: Scores
    end: Scores
    transitions: Sequence[Scores]

    def best_tags(self, scores: Sequence[Scores]) -> list[int]:
        """Viterbi decoding, spelled out for three tags because it runs for every word."""
        columns = list(zip(*self.transitions, strict=True))
        totals = [start + score for start, score in zip(self.start, scores[0], strict=True)]
        history = []
        for word in scores[1:]:
            a, b, c = totals
            totals, sources = [], []
            for (from_a, from_b, from_c), score in zip(columns, word, strict=False):
                ways = (a + from_a, b + from_b, c + from_c)
                best = max(ways)
                totals.append(best + score)
                sources.append(ways.index(best))
            history.append(sources)
        tags = [max(range(3), key=lambda tag: totals[tag] + self.end[tag])]
        for sources in reversed(history):
            tags.append(sources[tags[-1]])
        return tags[::-1]


class Chunker:
    def __init__(self, models: Path) -> None:
        self._network = load_network(models / "phrases.onnx")
        self._crf = Crf(**json.loads(self._network.metadata["crf"]))

    def tags(self, sentences: Sequence[Sequence[str]]) -> list[list[int]]:
        scores = np.concatenate([scores for _, (scores,) in self._network.run(WINDOW, rows=encoding.encode(sentences))])
        tags, first = [], encoding.REACH - self._network.reach
        for words in sentences:
            tags.append(self._crf.best_tags(scores[first : first + len(words)].tolist()))
            first += len(words) + encoding.REACH
        return tags

    def phrases(self, sentences: Sequence[str]) -> list[list[tuple[int, int, int]]]:
        """For each sentence, the start, the end and the number of words of each phrase."""
        tokens = [list(encoding.TOKEN.finditer(hide_technical(sentence))) for sentence in sentences]
        tags = self.tags([[token[0] for token in own] for own in tokens])
        return [
            [(own[first].start(), own[after - 1].end(), after - first) for first, after in encoding.spans(own_tags)]
            for own, own_tags in zip(tokens, tags, strict=True)
        ]
