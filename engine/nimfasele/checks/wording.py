"""Words that a sentence could do without. Only the writer can say, so these are mended by hand."""

import re
from collections.abc import Iterator
from functools import cache

from nimfasele.checks.lists import read_list
from nimfasele.checks.rule import Example, Rule, bilingual
from nimfasele.language.inflection import conjugated
from nimfasele.language.sentence import Sentence
from nimfasele.language.word_lists import Listed, plain, with_either_gap
from nimfasele.text.characters import FIXED_SPACE, UNREAD
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import IN_WORD, with_persian_letters

# Others are doubled on purpose, as in کم کم, or may end one clause and begin the next, as این may.
_SMALL_WORD = "را|در|از|با|که|و|یا|است|برای|اگر|اما|نیز|به"
_REPEATED = re.compile(rf"(?<!{IN_WORD})(?<![{UNREAD}])({_SMALL_WORD})((?:[ {FIXED_SPACE}]\1(?!{IN_WORD}))+)")
# The second may begin a set phrase, as in جلوگیری از از دست رفتن, or be another word: "who", a letter, an exclamation.
_is_meant = re.compile(
    "از از (?:دست|بین|میان|سر|کار|یاد|هم|پا)\\b|در در (?:نظر|دسترس|اختیار|دست|بر|میان|و)\\b|که که را|(?<=\\b\\w )و و|"
    "به به (?:روز|اشتراک|کار|دست|وجود|حداقل|حداکثر|تعویق|ت[اأ]خیر|رسمیت|خطر|چالش|هم|پایان|یاد|خاطر|نمایش|راه)|"
    r"به به(?! \w)|(?<!\w )به به|به به (?:و\b|چه|ب?گ[فو]|می|زن|زد|کن|کرد)"
).match


def _repeats(sentence: Sentence, _: object) -> Iterator[Proposal]:
    text = with_persian_letters(sentence.text)
    for run in _REPEATED.finditer(text):
        # More than twice is for emphasis.
        if len(run[2]) == len(run[1]) + 1 and not _is_meant(text, run.start()):
            # A line end between the two must stay.
            is_wrapped = FIXED_SPACE in run[0]
            yield Proposal(
                *run.span(), "" if is_wrapped else sentence.text[slice(*run.span(1))], has_fix=not is_wrapped
            )


REPEATED_WORD = Rule(
    "repeated-word",
    bilingual("Repeated word", "واژهٔ تکراری"),
    bilingual("A small word stands twice in a row.", "یک واژهٔ کوچک دو بار پشت هم آمده است."),
    [
        Example("کتاب را را در در خانه گذاشت.", "کتاب را در خانه گذاشت."),
        Example("کم کم باران آمد و همه گفتند به به!"),
        Example("برای جلوگیری از از دست رفتن داده نیاز به به اشتراک گذاشتن آن داریم."),
        Example("نان و پنیر و گردو و و و خریدیم."),
    ],
    stage="words",
    finders=(_repeats,),
    fixed_by="hand",
    message=bilingual("{title}: {written}", "{title}: {written}"),
)


@cache
def _wordy_list() -> tuple[Listed, dict[str, list[str]]]:
    plainer: dict[str, list[str]] = {}
    for row in read_list("wordy.tsv"):
        for written, *others in zip(*map(_forms, row), strict=True):
            for form in with_either_gap(written):
                plainer.setdefault(form, others)
    return Listed(plainer), plainer


def _forms(usage: str) -> list[str]:
    """A star marks a verb, which stands last."""
    before, is_verb, infinitive = usage.partition("*")
    return [before + form for form in conjugated(infinitive)] if is_verb else [usage]


def _wordy(sentence: Sentence, _: object) -> Iterator[Proposal]:
    listed, plainer = _wordy_list()
    for start, end, usage in listed.find(sentence.text):
        if plain(sentence.text[start:end]) == usage:
            best, *others = plainer[usage]
            yield Proposal(start, end, best, alternatives=tuple(others))


WORDY = Rule(
    "wordy",
    bilingual("Wordy", "درازنویسی"),
    bilingual("Plainer Persian says the same.", "همین را می‌توان ساده‌تر و فارسی‌تر گفت."),
    [
        Example("این گزارشات آماده می·باشد.", "این گزارش·ها آماده است."),
        Example("روش·ها مورد بررسی قرار نگرفته·اند.", "روش·ها بررسی نشده·اند."),
        Example("او در مورد این کار قرار گذاشت."),
    ],
    level="off",
    stage="words",
    finders=(_wordy,),
    fixed_by="hand",
    obeys_accepted=True,
)
