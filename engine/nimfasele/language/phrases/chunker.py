"""Runs the phrase network and decodes its tags."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from nimfasele.language.phrases import encoding, ezafe
from nimfasele.language.phrases.crf import Crf
from nimfasele.language.phrases.encoding import BEGIN, INSIDE, OUTSIDE, TAG_COUNT
from nimfasele.language.phrases.network import word_scores
from nimfasele.runtime.models import load_network, model_file

# In log-odds.
SURE_MARGIN = 2.0


class Chunker:
    def __init__(self, models: Path) -> None:
        self._network = load_network(model_file(models, "phrases.onnx"))
        self._crf = Crf(**json.loads(self._network.metadata["crf"]))

    def labels(self, sentences: Sequence[Sequence[str]]) -> list[tuple[list[int], list[int]]]:
        """For each sentence, its words' tags and their parts of speech."""
        tags, parts, _ = self._labels(sentences)
        edges = pairwise(accumulate(map(len, sentences), initial=0))
        return [(tags[first:after], parts[first:after]) for first, after in edges]

    def phrases(self, sentences: Sequence[str], fewest_links: int = 1) -> list[list[tuple[int, int, int, int]]]:
        """For each sentence, each phrase's start and end, and its numbers of words and of ezafe links.

        Links are not counted in a phrase that is too short to have `fewest_links`.
        """
        pieces = list(map(encoding.split, sentences))
        words = [own[1::2] for own in pieces]
        tags, parts, sure = self._labels(words)
        found, done = [], 0
        for own, own_words in zip(pieces, words, strict=True):
            edges, phrases = list(accumulate(map(len, own))), []
            for first, after in encoding.spans(tags[done : done + len(own_words)]):
                links = 0
                if after - first > fewest_links:
                    mine = slice(done + first, done + after)
                    links = ezafe.links(own_words[first:after], parts[mine], sure[mine])
                phrases.append((edges[2 * first], edges[2 * after - 1], after - first, links))
            found.append(phrases)
            done += len(own_words)
        return found

    def _labels(self, sentences: Sequence[Sequence[str]]) -> tuple[list[int], list[int], list[bool]]:
        """Each word's tag and part of speech, and whether it surely goes on with a phrase."""
        scores = word_scores(self._network, sentences)
        tags = self._crf.best_tags(scores[:, :TAG_COUNT], np.array(list(map(len, sentences))))
        sure = scores[:, INSIDE] > np.maximum(scores[:, OUTSIDE], scores[:, BEGIN]) + SURE_MARGIN
        return tags.tolist(), scores[:, TAG_COUNT:].argmax(1).tolist(), sure.tolist()
