"""Where a noun phrase is read with an ezafe, and how to show it: کتابِ قدیمیِ پدرم."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from nimfasele.language.encoding import CLASS_OF
from nimfasele.language.inflection import ends_in_silent_heh
from nimfasele.language.parts import word_hash
from nimfasele.language.usage import COUNTS, load_usage
from nimfasele.text.characters import LETTER, ZWNJ
from nimfasele.text.edits import Edit, apply_edits
from nimfasele.text.words import LONGEST_WORD, bare

KASRA, HAMZA_ABOVE = "\u0650", "\u0654"

_HEADS = {"ADJ", "NOUN", "PROPN"}
_DEPENDENTS = _HEADS | {"PRON", "DET", "NUM"}

_is_marked = re.compile(f".*[{KASRA}{HAMZA_ABOVE}ۀ]").fullmatch
# A written ی, or a determiner that always has an ezafe.
_always_has_one = re.compile(f".+ه{ZWNJ}ی|.+های|تمام|تمامی|همه|کل|اکثر|اغلب").fullmatch
# Superlatives, ordinals and titles stand before their noun without one. Nor can a foreign word show one, or a word
# that ends in ا or in an indefinite or possessive ending.
_never_has_one = re.compile(
    ".+ترین|(?:او|نخست|آخر|چند|دوم|سوم|چهارم|پنجم|ششم|هفتم|هشتم|نهم|.*دهم)ل?ین|تنها|کمتر|غیر|"
    f"دکتر|مهندس|استاد|شهید|سید|حاج|شیخ|سردار|امام|بن|ابن|.+ا|.+ه{ZWNJ}ای|.+هایی|.+های[شمت](?:ان)?|.*(?<!{LETTER})"
).fullmatch
_is_counting_word = re.compile("نوع|جور|عدد|نفر|تا|دانه|سری|دست|جلد|کیلو|کیلوگرم|گرم|متر|لیتر|تن|هزار|میلیون").fullmatch
# These are tagged as part of a name, and are linked to the rest of it.
_begins_name = re.compile(
    "دانشگاه|دانشکده|سازمان|وزارت|شرکت|بانک|مجلس|شورای|جمهوری|بیمارستان|موزه|باشگاه|تیم|کشور|استان|شهر|شهرستان|"
    "خیابان|میدان|دریای|خلیج|جزیره|کوه|رود"
).fullmatch


def ezafes(words: Sequence[str], parts: Sequence[str], usage: Path) -> list[int]:
    """The numbers of a phrase's words that are read with an ezafe. Where it cannot be told, as in a name, none is."""
    found = []
    for index in range(len(words) - 1):
        head, following = parts[index], parts[index + 1]
        has_one = _from_spelling(words[index])
        if has_one is None:
            has_one = (
                head in _HEADS
                and (following in _DEPENDENTS or words[index + 1] == "«")
                and (not head == following == "PROPN" or bool(_begins_name(words[index])))
                and not (index and parts[index - 1] == "NUM" and _is_counting_word(words[index]))
                and not (head == "NOUN" and following == "ADJ" and _may_be_indefinite(words[index], usage))
            )
        if has_one:
            found.append(index)
    return found


def marked(text: str, ends: Iterable[int]) -> str:
    """The text with an ezafe's sign on each word that ends at one of these offsets and has none."""
    words = ((end, text[max(0, end - LONGEST_WORD) : end].split()[-1]) for end in ends)
    signs = [
        Edit(end, end, HAMZA_ABOVE if ends_in_silent_heh(bare(word)) else KASRA)
        for end, word in words
        if not _is_marked(word)
    ]
    return apply_edits(text, signs)


def _from_spelling(word: str) -> bool | None:
    if _is_marked(word) or _always_has_one(bare(word)):
        return True
    return False if _never_has_one(bare(word)) else None


def _may_be_indefinite(word: str, usage: Path) -> bool:
    """The ی of کتابی تازه is an ending and that of بررسی تازه is not, since only the first is commoner without it."""
    letters = "".join(filter(CLASS_OF.__contains__, bare(word)))
    if not letters.endswith("ی") or letters.endswith("ای"):
        return False
    hashes = np.array([word_hash(letters[:-1]), word_hash(letters)], np.uint64)
    stem, whole = COUNTS[load_usage(usage).words(hashes)[:, :3]].sum(1)
    return bool(stem > whole)
