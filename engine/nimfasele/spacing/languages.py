"""Finds Arabic, Urdu, Kurdish, Pashto and other languages that share Persian's script.

A line with a foreign clue is cut at its plainly Persian words, and each stretch between them is weighed alone.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from nimfasele import characters as ch

_SHARED_WITH_PERSIAN = ch.ALL_LETTERS.replace("ە", "")
_OTHER_LETTERS = "".join(
    letter
    for block in (range(0x0620, 0x06D6), range(0x06EE, 0x0700), range(0x0750, 0x0780), range(0x08A0, 0x08C8))
    for letter in map(chr, block)
    if letter.isalpha() and letter not in _SHARED_WITH_PERSIAN + ch.TATWEEL
)
_OTHER_LETTER = re.compile(f"[{_OTHER_LETTERS}](?!\u0654)")  # ۀ decomposes into a Kurdish letter and this mark
_WORD = re.compile(f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{_OTHER_LETTERS}{ch.ZWNJ}{ch.TATWEEL}]+")

# Function words that Persian does not use alone. They are spelled with Persian ی and ک, as `bare` gives them.
_FOREIGN_WORDS = (
    # Arabic
    "فی عن إن أن إلی الذی التی الذین هذا هذه ذلک تلک هولاء هؤلاء کان کانت کانوا یکون لیس لم لن قد لقد ثم إذا اذا أو "
    "إلا الا إنما انما إنه أنه أنا أنت انت نحن هو وهو وهی وما ولا ومن وفی وقد فلا فإن فمن بما لما مما کما لها لهم لکم "
    "لنا لک فیه فیها منه منها منهم عنه عند علیکم علیهم علیها علیک علینا قال قالوا قل یقول ایها أیها اللهم ربنا لا مع "
    # Urdu
    "اور میں نے کے کا "
    # Azerbaijani
    "بیر ایله اوچون ایچون دئییل اولان اولوب اولدو اولار منیم سنین اونون بیزیم چوخ یوخ کیمی ایدی گؤزل"
).split()
_FOREIGN_WORD = re.compile("|".join(_FOREIGN_WORDS))
# Persian has borrowed words that start with ال, and has some of its own.
_ARABIC_SHAPE = re.compile(
    r"(?!بال[ایغ]|والد)[وفب]?ال(?!انه?$|تماس|بته|کتر|کل|گو|ماس|مپ|زام|هام|هی$|تهاب|فبا|برز|یاف)...+|لل..+|.+ة|إ.+"
)
_WEAK_ARABIC = re.compile("من|علی|ما|یا|کل|له|بعد|قبل|بین|ان|ام|هی|حتی|غیر|علیه|الی|او")
_PERSIAN = re.compile(
    "را|رو|است|که|از|این|آن|در|با|برای|تا|شد|شده|بود|کرد|کرده|کند|دارد|نیست|هست|خود|یک|یه|اما|یعنی|فرمود|فرمودند|"
    "به|هم|خیلی|ولی|"
    f"ن?می|ن?می...+|ها|های|.+{ch.ZWNJ}.+|.*[پچژگ].*"
)
_SURELY_PERSIAN = re.compile(f"را|است|این|برای|شده|یعنی|ن?می{ch.ZWNJ}.+")
_VOWEL = re.compile("[\u064c-\u0652]")

_EITHER_FORM = str.maketrans({"ی": "[یيى]", "ک": "[کك]"})
_CLUE = re.compile(
    # Starting at a non-letter lets the search skip ahead quickly. Callers put one before the text.
    rf"[\s«(\"“:،](?:(?:{'|'.join(_FOREIGN_WORDS).translate(_EITHER_FORM)})(?!{ch.LETTER})|[وفب]?ال{ch.LETTER}{{3}})"
)
_RARE_CLUE = re.compile(f"[{_OTHER_LETTERS}ةإ\u064c\u064d\u064e\u0652]")


def foreign_spans(text: str) -> list[tuple[int, int]]:
    clues = [match.start() for match in _CLUE.finditer(" " + text)]
    clues += [match.start() for match in _RARE_CLUE.finditer(text)]
    spans: list[tuple[int, int]] = []
    line_end = -1
    for clue in sorted(clues):
        if clue > line_end:
            line_start, line_end = text.rfind("\n", 0, clue) + 1, text.find("\n", clue) % (len(text) + 1)
            spans += _foreign_stretches(text, line_start, line_end)
    return spans


def _foreign_stretches(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    # Languages with letters of their own also have پ, چ and گ, and many of Persian's short words.
    persian = _SURELY_PERSIAN if _OTHER_LETTER.search(text, start, end) else _PERSIAN
    stretch: list[tuple[re.Match[str], float]] = []
    for word in [*_WORD.finditer(text, start, end), None]:
        if word and (weight := _foreignness(word[0], persian)) is not None:
            stretch.append((word, weight))
            continue
        # A name that is repeated is no more foreign for it.
        weights = list({word[0]: weight for word, weight in stretch}.values())
        if weights and max(weights) >= 1 and sum(weights) >= min(2, 0.4 * len(weights) + 0.5):
            if sum(weights) >= 0.2 * len(weights):
                yield stretch[0][0].start(), stretch[-1][0].end()
            else:
                yield from (word.span() for word, weight in stretch if weight >= 2)
        stretch = []


@lru_cache(maxsize=8192)
def _foreignness(word: str, persian: re.Pattern[str]) -> float | None:
    """None for a plainly Persian word."""
    if _OTHER_LETTER.search(word):
        return 2
    letters = ch.bare(word)
    if _FOREIGN_WORD.fullmatch(letters) or _ARABIC_SHAPE.fullmatch(letters) or len(_VOWEL.findall(word)) >= 3:
        return 1
    if persian.fullmatch(letters):
        return None
    return 0.4 if _WEAK_ARABIC.fullmatch(letters) or word.endswith("ى") else 0
