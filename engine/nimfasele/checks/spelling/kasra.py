"""Finds a kasra that stands for the ه of "is", as in هوا خوبِ. The counts drop marks, so the trees cannot see one."""

import re
from collections.abc import Iterator

import numpy as np

from nimfasele.checks.spelling.doubt import Doubt
from nimfasele.checks.spelling.letters import HEH, LONGEST, PLAIN, POWERS, hashed
from nimfasele.checks.spelling.tokens import Tokens
from nimfasele.language.usage import COLLOQUIAL, COUNTS
from nimfasele.text import characters as ch
from nimfasele.text.words import LONGEST_WORD

KASRA = "\u0650"
# This share of the uses of the word with ه must be colloquial, as with خوبه but not نامه.
COLLOQUIAL_SHARE = 0.5
# How common the word with ه must be beside the bare one: for a warning at a line's end, where verse may go on with
# the phrase, and for a hint before any word.
COMMON, FAR_COMMONER = 0.05, 20
# The chances of an error that the two kinds of place are given.
LIKELY, POSSIBLE = 0.9, 0.5

_FINAL_KASRA = re.compile(f"{KASRA}(?<={ch.LETTER}[^هةاو\\W].)(?![\\w{ch.ALL_MARKS}{ch.ZWNJ}{ch.MARKUP}])")
# What cannot follow an ezafe. A row of dots may stand for the rest of the phrase.
_STOP = re.compile(f"{ch.CLOSER}* ?(?:[!؟?،؛\U0001f300-\U0001faff]|\\.(?! ?\\.))")
_CONJUNCTION = re.compile(f"{ch.CLOSER}* (?:[کك]ه|اما|و|[یي]ا|اگه|ول[یي](?! (?:عصر|فق|امر|الله))) ")
_LINE_END = re.compile(f"[ {ch.CLOSER}]*$", re.MULTILINE)
# Arabic has its vowels marked, and many of its words end in a kasra.
_OTHER_VOWEL = re.compile("[\u064c-\u064f\u0652]")


def kasras_for_heh(tokens: Tokens) -> Iterator[Doubt]:
    text = tokens.text
    if not (kasras := [each.start() for each in _FINAL_KASRA.finditer(text) if not _is_vowelled(text, each.start())]):
        return
    words = np.flatnonzero(tokens.is_word & (tokens.lengths < LONGEST))
    if not len(at := words[np.isin(tokens.spans(words)[1], kasras)]):
        return
    endings = POWERS[tokens.lengths[at]] * np.uint64(HEH)
    with_heh = tokens.look_up(tokens.words.hashes[at] + endings)
    is_spoken = COUNTS[with_heh.rows[:, COLLOQUIAL]] > COLLOQUIAL_SHARE * with_heh.counts
    commonness = with_heh.counts / (tokens.words.counts[at] + 1)
    starts, ends = tokens.spans(at)
    for row in tokens.lexicon.vocabulary.find(hashed(PLAIN[tokens.letters(at)]) + endings)[0]:
        start, end = int(starts[row]), int(ends[row]) + 1
        is_stop, is_last = _STOP.match(text, end), _LINE_END.match(text, end)
        if is_spoken[row] and (is_stop or _CONJUNCTION.match(text, end) or (is_last and commonness[row] > COMMON)):
            chance = LIKELY
        elif is_stop or (is_spoken[row] and (is_last or commonness[row] > FAR_COMMONER)):
            chance = POSSIBLE
        else:
            continue
        yield Doubt(start, end, "kasra-for-heh", chance, (text[start : end - 1] + "ه",))


def _is_vowelled(text: str, place: int) -> bool:
    before, after = text[max(0, place - LONGEST_WORD) : place], text[place : place + LONGEST_WORD]
    return len(_OTHER_VOWEL.findall(before.rpartition(ch.BREAK)[2] + after.partition(ch.BREAK)[0])) > 1
