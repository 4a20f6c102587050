"""Sentences made to teach what the corpus lacks: rare words, names, slips of the finger and homographs."""

import re
from collections.abc import Callable
from itertools import accumulate, groupby
from pathlib import Path
from random import Random

from nimfasele.language import morphology
from nimfasele.text.characters import ALL_MARKS, ZWNJ
from nimfasele_training.job import read_lines
from nimfasele_training.spacing.cleaning import Usage
from nimfasele_training.spacing.lexicon import WORD, without_idle_zwnj

CONTRASTS = Path(__file__).parent / "contrasts.txt"
SWAPPED_SHARE = 0.3

_CLITICS = "ش شو م مو ت تو و ه ن شون مون ^هاش ^هاشو ^هام ^هات ^هاشون ^هامون ^هایشان ^هایم ^هاست ^تره ^ترن".split()
_WETTABLE = "دستمال پارچه چوب هیزم مو موی موهای دست دستان چشم چشمان حوله جوراب خاک پیراهن انگشت اسفنج کفش دامن".split()
_OF_WINE = "سرخ لعل کهنه گلگون صاف باقی ارغوانی تلخ انگوری مغانه عشق الست صافی خوشگوار دوساله گلرنگ".split()
_ENDING = re.compile(f"{ZWNJ}(?:{morphology.PLURAL}|ترین|تر)$")
_PREFIX = re.compile(f"ن?می{ZWNJ}")


class Inventor:
    def __init__(self, usage: Usage, sentences: list[str], random: Random) -> None:
        self._usage, self._sentences, self._random = usage, sentences, random
        lexicon = usage.lexicon
        plain = sorted(word for word in lexicon.words if len(word) > 2 and "می" + ZWNJ not in word)
        self._verb = self._uniform(sorted(verb for verb in lexicon.verbs if verb[0] != "ا" and ZWNJ not in verb))
        self._spoken = self._uniform(lexicon.spoken_verbs)
        self._name = self._uniform(lexicon.names)
        self._compound = self._uniform([word for word in plain if ZWNJ in word])
        everyday = [word for word in lexicon.everyday if len(word) > 2 and not re.match("ن?می", word)]
        self._others = [self._compound, self._name, self._by_frequency(plain), self._uniform(everyday)]
        compared = {stem for stem, suffix in usage.tied if suffix in ("تر", "ترین")}
        nouns = [w for w in lexicon.nouns if w not in compared and not usage.words[w + "تر"] and len(w) > 1]
        self._slots = {
            "words": self._stretch,
            "noun": self._by_frequency(nouns),
            "adjective": self._by_frequency(lexicon.adjectives),
            "verb": self._verb,
            "spoken": self._spoken,
            "name": self._name,
            "number": lambda: str(random.choice((random.randint(1, 31), random.randint(1900, 2030)))),
            "wettable": self._uniform(_WETTABLE),
            "wine": self._uniform(_OF_WINE),
        }
        lines = (line.replace("^", ZWNJ) for line in read_lines(CONTRASTS) if not line.startswith("#"))
        self._templates = [list(group) for filled, group in groupby(lines, bool) if filled]

    def contrast(self) -> str:
        template = self._random.choice(self._random.choice(self._templates))
        return without_idle_zwnj(re.sub(r"\{(\w+)\}", lambda slot: self._slots[slot[1]](), template))

    def with_other_words(self, sentence: str) -> str:
        """The sentence with some of its words swapped for words from the lists."""
        words = " ".join(sentence.split(" ")[:50])
        return without_idle_zwnj(WORD.sub(lambda word: self._swapped(word[0]), words))

    def _swapped(self, word: str) -> str:
        chance = self._random.random
        if len(word) < 4 or chance() > SWAPPED_SHARE:
            return word
        if prefix := _PREFIX.match(word):
            return prefix[0] + (self._verb() if chance() < 0.6 else self._spoken())
        if chance() < 0.12 and word[-1] not in "اویه" + ALL_MARKS:
            return word + self._random.choice(_CLITICS).replace("^", ZWNJ)
        if chance() < 0.12 and ZWNJ not in word:
            at = self._random.randrange(len(word) - 1)
            slip = self._random.choice(("", word[at] * 2, self._random.choice("ابتدرسکلمنوهی")))
            return word[:at] + slip + word[at + 1 :]
        other = self._usage.unglued(self._compound() if chance() < 0.15 else self._random.choice(self._others)())
        ending = _ENDING.search(word)
        return other + ending[0] if ending and not re.search("ها|تر", other[-5:]) else other

    def _stretch(self) -> str:
        words = self._random.choice(self._sentences).split(" ")
        first = self._random.randrange(len(words))
        return " ".join(words[first : first + self._random.randint(1, 3)])

    def _uniform(self, words: list[str]) -> Callable[[], str]:
        return lambda: self._random.choice(words) if words else self._stretch()

    def _by_frequency(self, words: list[str]) -> Callable[[], str]:
        totals = list(accumulate((self._usage.words[word] + 0.1) ** 0.6 for word in words))
        return lambda: self._random.choices(words, cum_weights=totals)[0] if words else self._stretch()
