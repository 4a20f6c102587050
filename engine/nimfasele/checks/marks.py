"""Words that lack a tanvin, a hamza or a madda, or have a hamza in a dated place."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial

from nimfasele.checks.lists import read_list
from nimfasele.checks.rule import Example, bilingual, clean_up_rule
from nimfasele.language.sentence import Sentence
from nimfasele.language.word_lists import Listed
from nimfasele.text.characters import UNREAD
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import IN_PART, with_persian_letters

_TANVIN, _KASRA = "\u064b", "\u0650"
# With an ending, a shorter stem may well be another word.
_SHORTEST_STEM = 5
_PART = re.compile(f"{IN_PART}+(?:[{UNREAD}]+{IN_PART}+)*")


@cache
def _list() -> tuple[dict[str, tuple[str, bool]], Listed]:
    """For each written form, the right one and whether it has no other reading. Then the forms that take endings."""
    forms = {written: (mended, when == "always") for written, mended, when in read_list("marks.tsv")}
    stems = (each for each, (mended, sure) in forms.items() if sure and _TANVIN not in mended and "آ" not in mended)
    return forms, Listed(stem for stem in stems if len(stem) >= _SHORTEST_STEM and " " not in forms[stem][0])


@lru_cache(maxsize=1 << 15)
def _mended(part: str) -> tuple[str, bool] | None:
    forms, stems = _list()
    word = part.removesuffix(_KASRA)
    if not (stem := word if word in forms else next(stems.stems(word), "")):
        return None
    mended, is_sure = forms[stem]
    return mended + part[len(stem) :], is_sure


def _unmarked(sentences: Sequence[Sentence]) -> list[Sequence[Proposal]]:
    return [tuple(_unmarked_in(with_persian_letters(sentence.text))) for sentence in sentences]


def _unmarked_in(text: str) -> Iterator[Proposal]:
    for part in _PART.finditer(text) if any(map(_mended, _PART.findall(text))) else ():
        if found := _mended(part[0]):
            yield Proposal(*part.span(), found[0], confident=found[1], settled=False)


def _find(sentence: Sentence, _: object, with_tanvin: bool) -> Iterator[Proposal]:
    return (each for each in sentence.analysis(_unmarked) if (_TANVIN in each.text) == with_tanvin)


TANVIN = clean_up_rule(
    "tanvin",
    bilingual("Tanvin", "تنوین"),
    bilingual("An Arabic adverb ends in alef with a tanvin.", "قید عربی به الف و تنوین پایان می‌یابد."),
    [
        Example("لطفا این را حتما بخوانید.", "لطفاً این را حتماً بخوانید."),
        Example("لطفاً این دو را واقعًا جدا کنید."),
    ],
    stage="words",
    finders=(partial(_find, with_tanvin=True),),
    obeys_accepted=True,
)

HAMZA = clean_up_rule(
    "hamza",
    bilingual("Hamza or madda", "همزه یا مد"),
    bilingual(
        "A hamza or a madda is part of a word's spelling, and has one right seat.",
        "همزه و مد بخشی از املای واژه‌اند و هر یک جای درست خود را دارند.",
    ),
    [
        Example("ادرس را تایید کرد و تاثیرشان را دید.", "آدرس را تأیید کرد و تأثیرشان را دید."),
        Example("سوال·های او در پائیز رسید.", "سؤال·های او در پاییز رسید."),
        Example("ابروی او و اجر کارش را دیدم."),
    ],
    stage="words",
    finders=(partial(_find, with_tanvin=False),),
    obeys_accepted=True,
)
