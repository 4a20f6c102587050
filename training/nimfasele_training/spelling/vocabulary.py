"""Chooses the words that the speller may suggest, and how each is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from nimfasele.checks.spelling.letters import LONGEST, PLAIN, hashed, to_letters
from nimfasele.checks.spelling.lexicon import Vocabulary
from nimfasele.text import characters as ch
from nimfasele_training.corpus import Source
from nimfasele_training.job import Job, read_lines
from nimfasele_training.spacing.lexicon import Lexicon, without_idle_zwnj
from nimfasele_training.spelling.labels import read_list, read_misspellings

# How often a word must occur: if a word list has it, if none has, and if it has two parts.
LEAST_LISTED, LEAST_UNLISTED, LEAST_TIED = 2, 5, 4
# Most writers leave out hamzas and half-spaces, so a form with one wins with this share of the commonest form's count.
TELLING_SHARE = 0.1

_WORD = re.compile(f"[{ch.LETTERS}]+(?:{ch.ZWNJ}[{ch.LETTERS}]+)*")
_MARKS = re.compile(f"[{ch.ALL_MARKS}]")
_PLAIN = str.maketrans("آأإؤةۀ", "اااوهه", ch.ZWNJ + ch.ALL_MARKS + " ")
_PATTERNS = [line for line in read_lines(Path(__file__).with_name("obscene.txt")) if not line.startswith("#")]
is_obscene = re.compile("|".join(_PATTERNS)).match


def plain(word: str) -> str:
    return word.translate(_PLAIN)


def count_words(sources: Iterable[Source]) -> Counter[str]:
    """Whole words with their half-spaces, and their parts."""
    written: Counter[str] = Counter()
    for source in sources:
        written.update("\n".join(source.lines).split())
    words: Counter[str] = Counter()
    for token, count in written.items():
        for word in _WORD.findall(without_idle_zwnj(_MARKS.sub("", token).replace("ۀ", "ه"))):
            parts = word.split(ch.ZWNJ)
            for each in [*parts, word] if len(parts) == 2 else parts:
                words[each] += count
    return words


def make_vocabulary(job: Job, words: Counter[str], lexicon: Lexicon) -> Vocabulary:
    misspelt = {plain(wrong) for wrong, _, when in read_misspellings(job) if when == "always"}
    marks = {wrong: right for wrong, right, when in read_list(job, "marks") if when == "always"}
    forms = defaultdict(list)
    for word, count in words.most_common():
        if count >= LEAST_LISTED and 1 < len(word) <= LONGEST:
            forms[plain(word)].append(word)
    spellings, marked = [], []
    for letters, written in forms.items():
        count = words[written[0]]
        usual = [form for form in written if words[form] >= TELLING_SHARE * count]
        spelling = _spelling(usual, lexicon)
        least = LEAST_TIED if ch.ZWNJ in spelling else LEAST_LISTED if spelling in lexicon.words else LEAST_UNLISTED
        is_refused = letters in misspelt or any(map(is_obscene, [letters, *plain_parts(spelling)]))
        if count >= least and not is_refused:
            spellings.append(spelling)
            if (careful := _with_marks(spelling, usual, marks)) != spelling:
                marked.append((spelling, careful))
    rows = to_letters(spellings)
    return Vocabulary(rows[hashed(PLAIN[rows]).argsort()], np.array(marked, str).reshape(-1, 2))


def plain_parts(word: str) -> list[str]:
    return list(map(plain, word.split(ch.ZWNJ)))


def _spelling(usual: Sequence[str], lexicon: Lexicon) -> str:
    """The commonest form, unless that is only a tied one run together."""
    tied = [form for form in usual if ch.ZWNJ in form]
    is_solid = usual[0] in lexicon.words and not (tied and tied[0] in lexicon.words)
    return usual[0] if is_solid or not tied else tied[0]


def _with_marks(spelling: str, usual: Sequence[str], marks: dict[str, str]) -> str:
    with_hamza = [form for form in usual if form.translate(str.maketrans("أؤ", "او")) == spelling != form]
    parts = (with_hamza[0] if with_hamza else spelling).split(ch.ZWNJ)
    return ch.ZWNJ.join(marks.get(part, part) for part in parts)
