"""Counts the ezafe links of a noun phrase. Most are not written, so they are read from the parts of speech."""

import re
from collections.abc import Sequence
from functools import lru_cache

from nimfasele.language.morphology import COMMON_VERB
from nimfasele.language.phrases.encoding import PARTS_OF_SPEECH
from nimfasele.text.characters import LETTERS, ZWNJ
from nimfasele.text.words import bare

_ADJECTIVE, _NOUN, _NAME, _PRONOUN, _CONJUNCTION, _MARK = (
    PARTS_OF_SPEECH.index(name) for name in ("ADJ", "NOUN", "PROPN", "PRON", "CCONJ", "PUNCT")
)
_LINKED = {_ADJECTIVE, _NOUN, _NAME}

_VERBAL_PART = f"{COMMON_VERB}[نه].?|کننده.?|دهنده.?"
# Superlatives, ordinals, titles and counting words stand before their noun with no ezafe, or with one that belongs
# to a set phrase. A word that ends in ا, or in an indefinite or possessive ending, cannot take an unwritten one.
_links_to_nothing = re.compile(
    ".+ترین|.+مین|اولین|نخستین|آخرین|چندین|تنها|بیشتر|سایر|قابل|غیر|دکتر|مهندس|استاد|شهید|سید|حاج|شیخ|سردار|امام|"
    f"بن|نوع|عدد|نفر|تا|درصد|هزار|میلیون|میلیارد|.+ا|.+ه{ZWNJ}ای|.+هایی|.+های[شمت](?:ان)?"
).fullmatch
# The second part of a compound verb or a name, or a spelled-out Latin letter. Nor is anything foreign linked.
_is_never_linked = re.compile(f"{_VERBAL_PART}|بن|ابن|.[ینم]|ا[سفرل]|[^{LETTERS}].*").fullmatch
# At the start of a phrase these belong to a preposition or a verb, as in از طریق, which no rewording could spare.
_is_borrowed_start = re.compile(
    f"عنوان|جمله|صورت|طبق|روی|راستای|موجب|طریق|خصوص|اساس|دلیل|منظور|وسیله|علت|خاطر|سوی|جای|مورد|دنبال|{_VERBAL_PART}"
).fullmatch


def links(words: Sequence[str], parts: Sequence[int], sure: Sequence[bool]) -> int:
    """The longest chain's. A list of nouns starts a new chain with each item, and a name is one link however long.

    A chain also ends before a word that is not `sure` to go on with the phrase.
    """
    longest = chain = 0
    for index in range(1, len(words)):
        head, part = parts[index - 1], parts[index]
        if part in (_CONJUNCTION, _MARK):
            chain *= head == _ADJECTIVE and parts[index + 1 : index + 2] == [_ADJECTIVE]
        elif not sure[index]:
            chain = 0
        elif head in _LINKED and (part in _LINKED or part == _PRONOUN) and not head == part == _NAME:
            chain += _may_link(words[index - 1], index == 1) and _may_be_linked(words[index])
            longest = max(longest, chain)
    return longest


@lru_cache(maxsize=1 << 13)
def _may_link(word: str, is_first: bool) -> bool:
    return not (_links_to_nothing(word := bare(word)) or (is_first and _is_borrowed_start(word)))


@lru_cache(maxsize=1 << 13)
def _may_be_linked(word: str) -> bool:
    return not _is_never_linked(bare(word))
