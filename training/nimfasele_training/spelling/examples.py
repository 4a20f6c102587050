"""Adds to the judged words, which were all doubted: ordinary words taken to be right, and slips typed on purpose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from nimfasele.language.phrases import encoding
from nimfasele.language.phrases.chunker import Chunker
from nimfasele.runtime.models import BUNDLED_MODELS
from nimfasele.text import characters as ch
from nimfasele_training.spelling.labels import Example
from nimfasele_training.spelling.slips import mistyped

ORDINARY, UNCOMMON = "ordinary", "uncommon"
NON_WORD, REAL_WORD = "invented-typo", "invented-wrong"
HEH, OWNED_HEH = "invented-hekasre", "invented-owned-hekasre"
# A word of this count is taken to be right where no one doubted it, and one below the other count is no word.
COMMON, RARE = 30, 5
# An excerpt has at least this many characters on a side where it was cut from a longer line.
CUT_SIDE = 32
# A slip at a word's end often gives another right sentence, so only this share of those is kept.
ENDING_SHARE = 0.25
HEADING_SHARE = 0.08
# How many slips are tried for each one that is wanted.
TRIES = 40

_PART = re.compile(f"(?<![{ch.ALL_LETTERS}{ch.ALL_MARKS}])[{ch.LETTERS}]{{2,}}(?![{ch.ALL_LETTERS}{ch.ALL_MARKS}])")
_LAST_WORDS, _FIRST_WORDS = re.compile(f"[\\w {ch.ZWNJ}]{{,40}}$"), re.compile(f"[\\w {ch.ZWNJ}]*")
_OWNER = re.compile(f" (?:من|ما|شما|او|تو|خودم)(?!{ch.LETTER})")
_EZAFE_PREPOSITIONS = ("برای", "روی", "توی", "مثل", "بدون")
_TAKE_EZAFE = [encoding.PARTS_OF_SPEECH.index(name) for name in ("NOUN", "ADJ", "ADP", "PRON")]
_AFTER_EZAFE = [encoding.PARTS_OF_SPEECH.index(name) for name in ("NOUN", "ADJ", "PRON", "PROPN", "DET")]


def ordinary_in_excerpts(judged: Sequence[Example], words: Counter[str]) -> Iterator[Example]:
    """The common words around each judged word that is right, but for those that were judged themselves."""
    doubted = {(row.left[-8:], row.word) for row in judged}
    errors = Counter(row.word for row in judged if row.correction)
    mostly_wrong = errors - Counter(row.word for row in judged if not row.correction)
    for row in judged:
        if not row.correction:
            cut = 6 * (len(row.left) >= CUT_SIDE), len(row.line) - 6 * (len(row.right) >= CUT_SIDE)
            for each in ordinary(row.source, row.line, words):
                is_inside = cut[0] <= len(each.left) <= cut[1] - len(each.word)
                if is_inside and (each.left[-8:], each.word) not in doubted and each.word not in mostly_wrong:
                    yield each


def ordinary(source: str, line: str, words: Counter[str]) -> Iterator[Example]:
    for part in _PART.finditer(line):
        if words[part[0]] >= COMMON:
            yield Example(source, ORDINARY, 1, line[: part.start()], part[0], line[part.end() :])


def uncommon(source: str, line: str, words: Counter[str]) -> Iterator[Example]:
    """Of a text with next to no typos, so that these are names, terms and rare forms."""
    for part in _PART.finditer(line):
        if words[part[0]] < COMMON:
            yield Example(source, UNCOMMON, 1, line[: part.start()], part[0], line[part.end() :])


def as_headings(right: Sequence[Example], random: Random) -> list[Example]:
    """Some of the words with only a few others around them, as in a heading, a label or a line being typed."""
    cut = []
    for row in random.sample(right, round(HEADING_SHARE * len(right))):
        left, after = _LAST_WORDS.findall(row.left)[0].split(" "), _FIRST_WORDS.findall(row.right)[0].split(" ")
        left, after = left[-random.randint(1, 3) :], after[: random.randint(1, 3)]
        if len(left) + len(after) > 2:
            cut.append(row._replace(left=" ".join(left), right=" ".join(after)))
    return cut


def with_slips(right: Sequence[Example], words: Counter[str], kind: str, count: int, random: Random) -> list[Example]:
    made: list[Example] = []
    for row in random.choices(right, [len(row.word) - 1 for row in right], k=TRIES * count):
        typed = mistyped(row.word, random)
        if len(typed) < 2 or typed == row.word or (words[typed] >= RARE) != (kind == REAL_WORD):
            continue
        is_at_end = typed.startswith(row.word[:-1])
        if kind == NON_WORD or not is_at_end or random.random() < ENDING_SHARE:
            made.append(row._replace(kind=kind, word=typed, correction=row.word))
        if len(made) == count:
            break
    return made


def with_heh(right: Sequence[Example], count: int, random: Random) -> list[Example]:
    """Writes ه after words that the phrase network ties to the next."""
    return _with_heh(random.choices(right, k=8 * count), HEH, _TAKE_EZAFE)[:count]


def with_heh_before_owner(right: Sequence[Example]) -> list[Example]:
    """As in کتابه من at the start of a sentence, where nothing comes before it that the ه could say "is" of."""
    owned = [row for row in right if _OWNER.match(row.right) and not row.left.endswith(ch.ZWNJ)]
    made = _with_heh(owned, OWNED_HEH, [encoding.PARTS_OF_SPEECH.index("NOUN")])
    return [row._replace(left="این " * row.left.endswith("این ")) for row in made]


def _with_heh(right: Sequence[Example], kind: str, allowed: Sequence[int]) -> list[Example]:
    rows = [row for row in right if row.word[-1] not in "هاو" and re.match(f" {ch.LETTER}", row.right)]
    before = [encoding.TOKEN.findall(row.left + row.word)[-6:] for row in rows]
    readings = [own + encoding.TOKEN.findall(row.right)[:6] for own, row in zip(before, rows, strict=True)]
    made = []
    for row, own, (tags, parts, *_) in zip(rows, before, Chunker(BUNDLED_MODELS).label(readings), strict=True):
        at = len(own)
        is_tied = tags[at] == encoding.INSIDE and parts[at - 1] in allowed and parts[at] in _AFTER_EZAFE
        if is_tied or row.word in _EZAFE_PREPOSITIONS:
            made.append(row._replace(kind=kind, word=row.word + "ه", correction=row.word))
    return made
