"""Mends the corpus's own slips, which a network would otherwise learn as right."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from nimfasele.characters import LETTER_OR_MARK, NON_JOINERS, ZWNJ
from nimfasele.findings import apply_edits
from nimfasele.spacing import morphology, typography, variants
from nimfasele.spacing.encoding import JOINED, SPACE
from nimfasele_training.spacing.lexicon import WORD, Lexicon, without_idle_zwnj

Pair = tuple[str, str]

_L, _END = LETTER_OR_MARK, f"(?!{LETTER_OR_MARK})"
_SPACED_SUFFIX = re.compile(
    f" (?<={_L}{_L} )(?=(?:(?!هات{_END}|هان{_END}|هام{_END}){morphology.PLURAL}|ترین|تری|ترند|[شت](?:ان|ون)|مان){_END})"
    f"| (?<={_L}{_L} )(?=تر{_END}(?! و (?:تازه|تمیز|خشک|فرز)))"
    f"| (?<={_L}ه )(?<! که )(?=(?:ی|ای|ام|ات|اش|ایم|اید|اند|ایست){_END})"
    f"| (?<={_L}ی )(?=(?:ام|ات|اش|ایم|اید|اند){_END})"
)
_TIED_WORD = re.compile(f"{ZWNJ}(?:(?<=ه.)(?=(?:است|بود|بودند|باشد){_END})|(?=را{_END}))")
_SPACED_PREFIX = re.compile(f"(?<![\\w{ZWNJ}])({morphology.VERB_PREFIX}) ({_L}+)")
_GLUED_PREFIX = re.compile(f"({morphology.VERB_PREFIX})(.+)")
_GLUED_SUFFIX = re.compile(f"(.{{2,}}?)({morphology.PLURAL}|ترین|تری|ترند|تره|تر)")
_SPACE_BETWEEN = re.compile(f"({_L}+) (?=({_L}+))")
# Words that only look like می and a verb, or like a word and a suffix.
_SIMPLE = re.compile(
    "میدان[یش]?|میدون|میز[مشتیه]?|میزان[یش]?|میلی|میهن|میگو|میگوی|میانه|میانی|میثم|میکا|"
    "(?:تنها|انتها|اشتها|منتها|بها|دختر|دفتر|بستر|دکتر|اختر).*"
)


def tidy(lines: list[str]) -> list[str]:
    """Applies the engine's own rules for punctuation and stray characters."""
    text = "\n".join(lines)
    for _ in range(2):
        edits = {proposal.start: proposal[:3] for proposal in reversed(list(typography.propose(text)))}
        text = apply_edits(text, sorted(edits.values()))
    return without_idle_zwnj(_TIED_WORD.sub(" ", text)).split("\n")


def tie_affixes(line: str, lexicon: Lexicon) -> str:
    """Mends the spaces before suffixes and after می. A line that needs this had a careless writer."""
    line = _SPACED_PREFIX.sub(lambda m: m[1] + ZWNJ + m[2] if m[2] in lexicon.verbs else m[0], line)
    return without_idle_zwnj(_SPACED_SUFFIX.sub(ZWNJ, line))


class Usage:
    """How the corpus writes each word and each pair of neighbouring parts."""

    def __init__(self, lines: Iterable[str], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.words: Counter[str] = Counter()
        self.spaced: Counter[Pair] = Counter()
        self.tied: Counter[Pair] = Counter()
        for line in lines:
            self.words.update(WORD.findall(line))
            self.spaced.update(_SPACE_BETWEEN.findall(line))
        for word, count in self.words.items():
            for pair in pairwise(word.split(ZWNJ)):
                self.tied[pair] += count
        self.listed = {pair for word in lexicon.words for pair in pairwise(word.split(ZWNJ))}
        self._partners = [
            [Counter(pair[side] for pair in pairs) for pairs in (self.tied.keys() | self.listed, self.spaced)]
            for side in (0, 1)
        ]
        self.unglued = cache(self._unglued)
        self.is_compound = cache(self._is_compound)

    def mend(self, line: str) -> str:
        line = WORD.sub(lambda word: self.unglued(word[0]), line)
        return _SPACE_BETWEEN.sub(lambda m: m[1] + ZWNJ if self.is_compound((m[1], m[2])) else m[0], line)

    def binding(self, pair: Pair) -> float:
        """How much either part is an affix: the share of its different neighbours that it is tied to."""
        return max(
            tied[part] / (tied[part] + spaced[part] + 3)
            for part, (tied, spaced) in zip(pair, self._partners, strict=True)
        )

    def _is_compound(self, pair: Pair) -> bool:
        """Whether a space between these parts is a slip."""
        tied = self.tied.get(pair, 0)
        if tied < 2 or variants.standing(*pair, SPACE) or pair[0] in ("هم", "این", "آن", "یک", "که"):
            return False
        return tied >= (0.7 if pair in self.listed else 2.5) * self.spaced[pair]

    def _unglued(self, word: str) -> str:
        if _SIMPLE.fullmatch(word):
            return word
        if (verb := _GLUED_PREFIX.fullmatch(word)) and verb[2] in self.lexicon.verbs and verb[2][0] != "ا":
            attested = self.tied[verb[1], verb[2]] > 0.1 * self.words[word]
            if attested or word not in self.lexicon.words or verb[2] in self.lexicon.spoken_verbs:
                return verb[1] + ZWNJ + verb[2]
        if (parts := _GLUED_SUFFIX.fullmatch(word)) and parts[1][-1] not in NON_JOINERS + ZWNJ:
            stem, suffix = parts[1].rpartition(ZWNJ)[2], parts[2]
            if not variants.standing(stem, suffix, JOINED) and self._takes(stem, suffix, word):
                return parts[1] + ZWNJ + suffix
        return word

    def _takes(self, stem: str, suffix: str, word: str) -> bool:
        kin = {suffix, "ها", "های"} if suffix.startswith("ها") else {suffix, "تر"}
        if sum(self.tied[stem, form] for form in kin) > 0.2 * self.words[word]:
            return True
        known = self.lexicon.words
        return suffix.startswith("ها") and len(stem) > 3 and stem in known and not {word, stem + "ه"} & known
