"""Draws training batches from gold and silver sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import torch

from nimfasele.language.phrases.encoding import PARTS_OF_SPEECH
from nimfasele_training.phrases.sentences import Sentence, Silver
from nimfasele_training.phrases.taggers import LONGEST_SENTENCE
from nimfasele_training.recipe import System

OPEN_CLASSES = {PARTS_OF_SPEECH.index(name) for name in ("ADJ", "NOUN", "PROPN")}
SENTENCES_OF_STAND_INS = 100_000


class Sampler:
    """`favoured` numbers the silver sentences that are drawn more often."""

    def __init__(self, gold: Sequence[Sentence], silver: Silver | None = None, favoured: Sequence[int] = ()) -> None:
        self._gold = sorted(gold, key=lambda sentence: len(sentence.words))
        self._silver, self._favoured = silver, favoured
        self._stand_ins: dict[tuple[int, ...], list[str]] = defaultdict(list)
        if silver:
            for index in (*favoured, *range(min(len(silver), SENTENCES_OF_STAND_INS))):
                for word, role in _roles(silver[index]):
                    self._stand_ins[role].append(word)

    def draw(self, system: System) -> list[Sentence]:
        random = Random(int(torch.randint(2**62, ())))
        if self._silver:
            batch = [
                self._swapped(self._any(system, self._silver, random), system, random) for _ in range(system.batch)
            ]
        else:
            # A transformer pays for padding, so its batch is drawn from sentences of about one length.
            first = random.randrange(len(self._gold))
            steps = random.sample(range(8 * system.batch), system.batch)
            batch = [self._gold[(first + step) % len(self._gold)] for step in steps]
        cut = slice(LONGEST_SENTENCE)
        return [Sentence(words[cut], tags[cut], parts[cut]) for words, tags, parts in batch]

    def _any(self, system: System, silver: Silver, random: Random) -> Sentence:
        if random.random() < system.gold_share:
            return random.choice(self._gold)
        if self._favoured and random.random() < system.favoured_share:
            return silver[random.choice(self._favoured)]
        return silver[random.randrange(len(silver))]

    def _swapped(self, sentence: Sentence, system: System, random: Random) -> Sentence:
        """A student can learn its silver by heart. Other words in the same roles make each sentence new."""
        words = [
            random.choice(self._stand_ins.get(role) or [word])
            if role[0] in OPEN_CLASSES and random.random() < system.swapped_share
            else word
            for word, role in _roles(sentence)
        ]
        return sentence._replace(words=words)


def _roles(sentence: Sentence) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each word, with the part of speech and the tag of itself and of the next word."""
    words, tags, parts = sentence
    return zip(words, zip(parts, tags, [*parts[1:], -1], [*tags[1:], -1], strict=True), strict=True)
