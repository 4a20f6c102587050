"""A project's own pairs of a wrong form and the right one."""

import re
from collections.abc import Iterator
from functools import lru_cache

from nimfasele.checks.rule import Example, Rule, RuleSettings, bilingual
from nimfasele.language.inflection import ends_in_silent_heh, with_ending_of
from nimfasele.language.sentence import Sentence
from nimfasele.language.word_lists import Listed, plain, with_either_gap
from nimfasele.text.characters import ZWNJ
from nimfasele.text.proposals import Proposal

_KASRA, _HAMZA = "\u0650", "\u0654"
# With a joined ending, a shorter form may well be another word, as کارت is not کار. So may any, with these.
_SHORTEST_STEM = 4
_is_often_part_of_a_word = re.compile("ان|ین|ه|س|ء").fullmatch


@lru_cache(maxsize=4)
def _table(pairs: frozenset[tuple[str, str]]) -> tuple[Listed, dict[str, str]]:
    right_of = {form: right.strip() for wrong, right in sorted(pairs) for form in with_either_gap(wrong)}
    return Listed(right_of), right_of


def _replacements(sentence: Sentence, settings: RuleSettings) -> Iterator[Proposal]:
    (listed, right_of), text = _table(settings.replacements), sentence.text
    for start, end, wrong in listed.find(text):
        written, right = text[start:end], right_of[wrong]
        ending = plain(written)[len(wrong) :]
        # The right form may hold the wrong one, as شهر تهران does تهران.
        at = right.find(text[start : start + len(wrong)])
        if at >= 0 and text.startswith(right, max(0, start - at)):
            continue
        new = with_ending_of(plain(written), wrong, right)
        if written.endswith((_KASRA, _HAMZA, "ۀ")) and not new.endswith((_KASRA, _HAMZA)):
            new += _HAMZA if ends_in_silent_heh(new) else _KASRA * written.endswith(_KASRA)
        is_long = len(wrong) >= _SHORTEST_STEM and not _is_often_part_of_a_word(ending)
        if new != written:
            is_sure = is_long or not ending or ending.startswith((ZWNJ, "ها"))
            yield Proposal(start, end, new, confident=is_sure, settled=False)


_PAIRS = {"replace": {"کامپیوتر": "رایانه", "وب سایت": "وبگاه", "تهران": "شهر تهران"}}

REPLACE = Rule(
    "replace",
    bilingual("The project's term", "واژهٔ برگزیدهٔ پروژه"),
    bilingual(
        "The table `replace` in the settings gives another form.", "جدول replace در تنظیمات صورت دیگری برای آن دارد."
    ),
    [
        Example("کامپیوترها و کامپیوترم را بردند.", "رایانه·ها و رایانه·ام را بردند.", _PAIRS),
        Example("این وب·سایت در تهران است.", "این وبگاه در شهر تهران است.", _PAIRS),
        Example("ابرکامپیوتر در شهر تهران است.", None, _PAIRS),
    ],
    stage="words",
    finders=(_replacements,),
    is_needed=lambda settings: bool(settings.replacements),
)
