"""The speller's three rules. None changes a letter unasked."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from nimfasele.checks.rule import Example, Rule, RuleSettings, bilingual
from nimfasele.checks.spelling.doubt import Doubt, Kind
from nimfasele.language.sentence import Sentence
from nimfasele.text import characters as ch
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import LONGEST_WORD, bare

_TIED_PARTS = re.compile(f"[{ch.ALL_MARKS}]*(?:{ch.ZWNJ}{ch.LETTER_OR_MARK}+)*")
_NEVER_JOINS = tuple(ch.NON_JOINERS)


def _doubts(sentences: Sequence[Sentence]) -> list[list[Doubt]]:
    from nimfasele.checks.spelling.speller import find_doubts  # a fix has no use for it

    return find_doubts(sentences[0].models, [sentence.text for sentence in sentences])


def _propose(kinds: Sequence[Kind], sentence: Sentence, _: RuleSettings) -> Iterator[Proposal]:
    for doubt in sentence.analysis(_doubts):
        if doubt.kind in kinds:
            before, after = _rest_of_word(sentence.text, doubt)
            if sentence.text[doubt.start - len(before) : doubt.end + len(after)] not in sentence.written:
                # A spacing fix ties the word. An edit of this part alone can be made beside that fix.
                before, after = "", after.partition(ch.ZWNJ)[0]
            best, *others = (before + _with_ending(part, after) for part in doubt.suggestions)
            yield Proposal(
                doubt.start - len(before),
                doubt.end + len(after),
                best,
                confidence=round(doubt.chance, 3),
                confident=doubt.is_sure,
                alternatives=tuple(others),
                possible_term=bare(sentence.text[doubt.start : doubt.end]) if doubt.may_be_term else "",
            )


def _rest_of_word(text: str, doubt: Doubt) -> tuple[str, str]:
    """What stands before the doubted part in its word, and after it."""
    backwards, forwards = (
        text[max(0, doubt.start - LONGEST_WORD) : doubt.start][::-1],
        text[doubt.end : doubt.end + LONGEST_WORD],
    )
    return _TIED_PARTS.findall(backwards)[0][::-1], _TIED_PARTS.findall(forwards)[0]


def _with_ending(part: str, ending: str) -> str:
    """No mark is written twice, and no half-space where it would show nothing."""
    if part.endswith(_NEVER_JOINS):
        return part + ending.removeprefix(ch.ZWNJ)
    return part + (ending.removeprefix(part[-1]) if part[-1] in ch.MARKS else ending)


_spelling_rule = partial(Rule, stage="words", fixed_by="hand", obeys_accepted=True)

SPELLING = _spelling_rule(
    "spelling",
    bilingual("Misspelling", "غلط املایی"),
    bilingual(
        "This is no known word, and a common one is a slip away. If it is right, add it to the dictionary.",
        "این واژه شناخته نیست و با واژه‌ای رایج تنها یک لغزش فاصله دارد. اگر درست است، آن را به واژه‌نامه بیفزایید.",
    ),
    [
        Example("از این برنامه استفاه کنید.", "از این برنامه استفاده کنید."),
        Example("او در جلسه حاظر نشد.", "او در جلسه حاضر نشد."),
        Example("دیروز با کیارش رفتیم خونهٔ مامان·بزرگش."),
    ],
    finders=(partial(_propose, ["non-word"]),),
)
WRONG_WORD = _spelling_rule(
    "wrong-word",
    bilingual("Wrong word", "واژهٔ نادرست"),
    bilingual(
        "This is a word, but one that sounds or is typed nearly the same fits here far better.",
        "این واژه درست است، اما واژه‌ای با تلفظ یا نوشتار نزدیک به آن در این‌جا بسیار بهتر می‌نشیند.",
    ),
    [
        Example("این کتاب در غالب ده فصل نوشته شده است.", "این کتاب در قالب ده فصل نوشته شده است."),
        Example("رنگ غالب این نقاشی آبی است."),
    ],
    finders=(partial(_propose, ["real-word"]),),
)
HEKASRE = _spelling_rule(
    "hekasre",
    bilingual("Heh and kasra confused", "هکسره"),
    bilingual(
        "The ezafe that ties two words is a kasra (کتابِ من); the ending that means “is” is ه (هوا خوبه).",
        "نشانهٔ اضافه میان دو واژه کسره است (کتابِ من) و پایانه‌ای که معنای «است» می‌دهد «ه» است (هوا خوبه).",
    ),
    [
        Example("کتابه من روی میز است.", "کتاب من روی میز است."),
        Example("امروز هوا خیلی خوبِ.", "امروز هوا خیلی خوبه."),
        Example("این کتابِ من خیلی خوبه."),
    ],
    finders=(partial(_propose, ["heh-for-ezafe", "kasra-for-heh"]),),
)
