"""Mends the corpus's own slips, which a network would otherwise learn as right."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from nimfasele import Settings
from nimfasele.checks.spacing import typography, variants
from nimfasele.language import morphology
from nimfasele.language.encoding import JOINED, SPACE
from nimfasele.text.characters import LETTER_OR_MARK, NON_JOINERS, ZWNJ
from nimfasele.text.edits import apply_edits
from nimfasele_training.spacing.lexicon import WORD, Lexicon, without_idle_zwnj

Pair = tuple[str, str]
FIRST, SECOND = 0, 1
# Levels of `Usage.binding`: a free word, a part that is often a suffix, and one such as سازی that never stands alone.
FREE, OFTEN_BOUND, BOUND = 0.09, 0.3, 0.6

_L, _END = LETTER_OR_MARK, f"(?!{LETTER_OR_MARK})"
_SURE_SUFFIX = re.compile(
    f" (?<={_L}{_L} )(?=(?:ها|هایی|ترین){_END})| (?<={_L}ه )(?<! که )(?=(?:ی|ام|ات|اش|ایم|اید|اند){_END})"
)
_SPACED_SUFFIX = re.compile(
    f" (?<={_L}{_L} )(?=(?:(?!هات{_END}|هان{_END}|هام{_END}){morphology.PLURAL}|ترین|تری|ترند|[شت](?:ان|ون)|مان){_END})"
    f"| (?<={_L}{_L} )(?=تر{_END}(?! و (?:تازه|تمیز|خشک|فرز)))"
    f"| (?<={_L}ه )(?<! که )(?=(?:ی|ای|ام|ات|اش|ایم|اید|اند|ایست){_END})"
    f"| (?<={_L}ی )(?=(?:ام|ات|اش|ایم|اید|اند){_END})"
)
_TIED_WORD = re.compile(f"{ZWNJ}(?:(?<=ه.)(?=(?:است|بود|بودند|باشد){_END})|(?=را{_END}))")
_SPACED_PREFIX = re.compile(f"(?<![\\w{ZWNJ}])({morphology.VERB_PREFIX}) ({_L}+)")
_GLUED_PREFIX = re.compile(f"({morphology.VERB_PREFIX})(.+)")
_GLUED_VERB = re.compile(rf"(?<!\w)ن?می({_L}{{3,}})")
_GLUED_SUFFIX = re.compile(f"(.{{2,}}?)({morphology.PLURAL}|ترین|تری|ترند|تره|تر)")
_SPACE_BETWEEN = re.compile(f"({_L}+) (?=({_L}+))")
_LEADING, _TRAILING = {"و", "در", "از", "با", "بر", "تا", "یا", "را", "هر", "اگر"}, {"را", "که", "از", "در", "به"}
FUNCTION_WORDS = frozenset("و را رو از در که این آن به هر یا با تا هم است ما من یک دو چه بر شد شده کرد".split())
# Words that only look like می and a verb, or like a word and a suffix.
_SIMPLE = re.compile(
    "میدان[یش]?|میدون|میز[مشتیه]?|میزان[یش]?|میلی|میهن|میگو|میگوی|میانه|میانی|میثم|میکا|"
    "(?:تنها|انتها|اشتها|منتها|بها|دختر|دفتر|بستر|دکتر|اختر).*"
)


def tidy(lines: list[str]) -> list[str]:
    """Applies the engine's own rules for punctuation and stray characters."""
    text = "\n".join(lines)
    for _ in range(2):
        edits = {proposal.start: proposal[:3] for proposal in reversed(list(typography.propose(text, Settings())))}
        text = apply_edits(text, sorted(edits.values()))
    return without_idle_zwnj(_TIED_WORD.sub(" ", text)).split("\n")


def tie_affixes(line: str, lexicon: Lexicon) -> str:
    """Mends the spaces before suffixes and after می. A line that needs this had a careless writer."""
    return without_idle_zwnj(_SPACED_SUFFIX.sub(ZWNJ, tie_sure_affixes(line, lexicon)))


def tie_sure_affixes(line: str, lexicon: Lexicon) -> str:
    """Spares what is often a word in verse, such as ای and تر."""
    line = _SPACED_PREFIX.sub(lambda m: m[1] + ZWNJ + m[2] if m[2] in lexicon.verbs else m[0], line)
    return without_idle_zwnj(_SURE_SUFFIX.sub(ZWNJ, line))


def has_slip(line: str, lexicon: Lexicon) -> bool:
    """Whether the writer spaced a plain affix, or glued می to a verb."""
    glued = (word for word in _GLUED_VERB.finditer(line) if word[1] in lexicon.verbs and word[0] not in lexicon.words)
    return any(glued) or tie_sure_affixes(line, lexicon) != without_idle_zwnj(line)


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
            for side in (FIRST, SECOND)
        ]
        self.unglued, self.unglued_affix = cache(self._unglued), cache(self._unglued_affix)
        self._for_space = cache(self._right_gap)

    def mend(self, line: str) -> str:
        line = WORD.sub(lambda word: self.unglued(word[0]), line)
        return _SPACE_BETWEEN.sub(lambda m: m[1] + self._for_space((m[1], m[2])), line)

    def binding(self, part: str, side: int) -> float:
        """How much a part is an affix: the share of its different neighbours that it is tied to."""
        tied, spaced = self._partners[side]
        return tied[part] / (tied[part] + spaced[part] + 3)

    def is_free(self, pair: Pair) -> bool:
        """Whether neither part is an affix."""
        return max(self.binding(pair[0], FIRST), self.binding(pair[1], SECOND)) < FREE

    def is_solid(self, pair: Pair) -> bool:
        """Whether the pair is mostly written as one word."""
        return min(map(len, pair)) > 1 and self.words["".join(pair)] >= max(3, 2.5 * self.spaced[pair])

    def _right_gap(self, pair: Pair) -> str:
        """What a space between these parts should be."""
        left, right = pair
        if variants.standing(left, right, SPACE) or left in FUNCTION_WORDS or right in FUNCTION_WORDS:
            return " "
        tied = self.tied[pair]
        is_known = tied >= max(2, (0.7 if pair in self.listed else 2.5) * self.spaced[pair])
        is_verb = right in self.lexicon.verbs and right.endswith(("م", "ید", "ند"))
        if is_known or (min(map(len, pair)) > 2 and self.binding(right, SECOND) > BOUND and not is_verb):
            return "" if left[-1] in NON_JOINERS else ZWNJ
        return "" if self.is_solid(pair) and min(len(left), len(right)) > 2 else " "

    def _unglued(self, word: str) -> str:
        if word not in self.lexicon.words and not _SIMPLE.fullmatch(word):
            for cut in (1, 2, 3, len(word) - 1, len(word) - 2):
                left, right = pair = word[:cut], word[cut:]
                is_pair = (left in _LEADING and len(right) > 2) or (right in _TRAILING and len(left) > 3)
                if is_pair and left[-1] in NON_JOINERS and self.spaced[pair] >= 8 * self.words[word] > 0:
                    return word if variants.standing(*pair, JOINED) else f"{left} {right}"
        return self._unglued_affix(word)

    def _unglued_affix(self, word: str) -> str:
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
