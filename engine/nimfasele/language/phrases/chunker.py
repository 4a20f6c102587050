"""Runs the phrase network and decodes its tags."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nimfasele.language.phrases import encoding, ezafe, reading
from nimfasele.language.phrases.crf import Crf
from nimfasele.language.phrases.encoding import BEGIN, INSIDE, OUTSIDE, PARTS_OF_SPEECH, TAG_COUNT
from nimfasele.language.phrases.network import load_phrase_network, word_scores
from nimfasele.runtime.models import model_file

# In log-odds.
SURE_MARGIN = 2.0


class Token(NamedTuple):
    start: int
    end: int
    text: str
    # A Universal Dependencies tag, such as NOUN.
    part_of_speech: str


class NounPhrase(NamedTuple):
    start: int
    end: int
    words: int
    # The ezafe links of its longest chain, counting only those that a rewording could spare.
    links: int
    # That exactly this span is a phrase.
    probability: float


class Syntax(NamedTuple):
    """One sentence's. A document keeps many, so tokens are only made when they are asked for."""

    text: str
    # For each token, its place in `PARTS_OF_SPEECH`.
    parts_of_speech: bytes
    phrases: tuple[NounPhrase, ...]

    @property
    def tokens(self) -> list[Token]:
        words = zip(encoding.TOKEN.finditer(self.text), self.parts_of_speech, strict=True)
        return [Token(*word.span(), word[0], PARTS_OF_SPEECH[part]) for word, part in words]


class Labels(NamedTuple):
    """Each has an item for each word of a sentence."""

    tags: list[int]
    parts_of_speech: list[int]
    # The probability of the word's tag, and given that tag, of the next word going on with the phrase.
    tag_probabilities: list[float]
    onward_probabilities: list[float]
    surely_inside: list[bool]


class Chunker:
    def __init__(self, models: Path) -> None:
        self._network = load_phrase_network(model_file(models, "phrases.onnx"))
        self._crf = Crf(**json.loads(self._network.metadata["crf"]))
        self._usage = model_file(models, "usage.npy")

    def analyse(self, sentences: Sequence[str]) -> list[Syntax]:
        pieces = list(map(encoding.split, sentences))
        labelled = self.label([own[1::2] for own in pieces])
        return [
            Syntax(text, bytes(labels.parts_of_speech), _phrases(own, labels))
            for text, own, labels in zip(sentences, pieces, labelled, strict=True)
        ]

    def ezafes(self, syntax: Syntax, phrase: NounPhrase) -> list[int]:
        """Where each word of the phrase ends that is read with an ezafe. `reading.marked` shows them."""
        tokens = [token for token in syntax.tokens if phrase.start <= token.start < phrase.end]
        words, parts = [token.text for token in tokens], [token.part_of_speech for token in tokens]
        return [tokens[index].end for index in reading.ezafes(words, parts, self._usage)]

    def label(self, sentences: Sequence[Sequence[str]]) -> list[Labels]:
        """For sentences that are already split into words."""
        lengths = np.array(list(map(len, sentences)), np.intp)
        if not lengths.any():
            return [Labels([], [], [], [], []) for _ in sentences]
        scores = word_scores(self._network, sentences)
        tags, words = self._crf.best_tags(scores[:, :TAG_COUNT], lengths), np.arange(len(scores))
        own_tags, next_tags = self._crf.probabilities(scores[:, :TAG_COUNT], lengths)
        columns = (
            tags.tolist(),
            scores[:, TAG_COUNT:].argmax(1).tolist(),
            own_tags[words, tags].tolist(),
            next_tags[words, tags, INSIDE].tolist(),
            (scores[:, INSIDE] > np.maximum(scores[:, OUTSIDE], scores[:, BEGIN]) + SURE_MARGIN).tolist(),
        )
        edges = pairwise(accumulate(map(len, sentences), initial=0))
        return [Labels(*[column[first:after] for column in columns]) for first, after in edges]


def _phrases(pieces: list[str], labels: Labels) -> tuple[NounPhrase, ...]:
    """`pieces` are the sentence as `encoding.split` gives it."""
    edges, words = list(accumulate(map(len, pieces))), pieces[1::2]
    starts, ends, onward = edges[::2], edges[1::2], labels.onward_probabilities
    phrases = []
    for first, after in encoding.spans(labels.tags):
        probability, links = labels.tag_probabilities[first] * (1 - onward[after - 1]), 0
        if after - first > 1:
            own, parts = words[first:after], labels.parts_of_speech[first:after]
            probability *= prod(onward[first : after - 1])
            links = ezafe.links(own, parts, labels.surely_inside[first:after])
        # Later digits vary with the size of the batch.
        phrases.append(NounPhrase(starts[first], ends[after - 1], after - first, links, round(probability, 3)))
    return tuple(phrases)
