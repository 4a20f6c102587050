"""Constructions that careful editors space in more than one way. The writer's form stands."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nimfasele import characters as ch
from nimfasele.spacing.encoding import GAP_TEXT, HALF_SPACE, JOINED, SPACE
from nimfasele.spacing.morphology import CLITIC, COMPARATIVE, PLURAL, SUFFIX, VERB_PREFIX
from nimfasele.spacing.proposal import Proposal

ANY_GAP = (JOINED, SPACE, HALF_SPACE)
APART = (SPACE, HALF_SPACE)
ONE_WORD = (JOINED, HALF_SPACE)


class Variant(NamedTuple):
    """`left` and `right` match the letters on each side, as far as the next gap."""

    left: str
    right: str
    accepted: tuple[int, ...]
    # Dated, or wrong in only one reading: worth a hint, never a fix.
    doubtful: tuple[int, ...] = ()


_WORD = ".+"
# After می, what looks like a clitic or an infinitive is a colloquial verb.
_NO_PREFIX = rf"(?!{VERB_PREFIX}\|).+"
_HOST = f"{_NO_PREFIX}(?<!ه)"
_LATIN_LETTER = "ای|بی|سی|دی|اف|جی|اچ|آی|کی|ال|ام|ان|پی|کیو|آر|اس|تی|یو|وی|ایکس|وای|زد"
_POINTER = "این|آن|اون|همین|همان|همون"
_NUMBER = "یک|دو|سه|چهار|پنج|شش|هفت|هشت|نه|ده|بیست|سی|چهل|پنجاه|شصت|هفتاد|هشتاد|نود|صد|هزار|چند"
_LIGHT_VERBS = "کردن|شدن|دادن|داشتن|گرفتن|زدن|بودن|آوردن|خوردن|کشیدن|رفتن|یافتن|ساختن"
_ADVERBIAL = (
    "عنوان|طور|صورت|ویژه|خصوص|جای|جز|جا|خاطر|دلیل|علت|سبب|منظور|وسیله|واسطه|دست|کار|روز|هم|علاوه|همراه|شدت|سرعت|ندرت|"
    "تدریج|مرور|موقع|وجود|نظر|شمار|دنبال|سوی|سمت|طرف|رغم|مثابه|منزله|نام|اندازه|مراتب|ترتیب|دقت|وضوح|نسبت|شکل|"
    "جهت|لحاظ|غیر|محض|ازای|ظاهر|واقع|حق|یاد|هیچ|هر|این|همین|تن|سر|پا|راه|زور|شخصه|هنگام|وفور|کرات|یکباره|اصطلاح|.+ی"
)

VARIANTS = [
    Variant(f"{_POINTER}|چنین", PLURAL, ONE_WORD),
    Variant("به|مه|که|بیش|کم", COMPARATIVE, ONE_WORD),
    Variant("همی", _WORD, APART),
    Variant(_HOST, "[متش](?:ان|ون)?(?:و|ه|م)?|ا?ند|ا?ست", (HALF_SPACE,)),
    Variant(_HOST, "[متش](?:ان|ون)?(?:و|ه|م)?|ست", (JOINED,)),
    Variant("بی", "من|تو|او|ما|شما|آن.*|این.*|هیچ|خود.*", APART),
    Variant("به", f"(?:{_ADVERBIAL}){CLITIC}?", (SPACE,)),
    Variant("به", _WORD, (), doubtful=(SPACE,)),
    Variant("به", f"(?:{_ADVERBIAL}){SUFFIX}?", (HALF_SPACE,)),
    Variant("ب", _WORD, (JOINED,)),
    Variant("این|آن|اون", f"جا{SUFFIX}?", ONE_WORD),
    Variant("همین|همان|همون|هر|هیچ|یک|یه", "(?:جا|بار|وقت|کس|کدام|کدوم|یک|گاه|چه|چی|چند|دفعه|کم|ذره)ی?", ANY_GAP),
    Variant(f"{_POINTER}|هر|هیچ|چه|یه|بدین", f"(?:طور|جور|گونه|قدر|قد|همه|چنین|چنان|سان|وسیله){CLITIC}?", ANY_GAP),
    Variant(_POINTER, "چه|رو|سو|بار|گاه|ور|طرف", ANY_GAP),
    Variant("هیچ", "چیز|کسی|وجه", APART),
    Variant("همه", "(?:جا|چیز|چی|کس|روزه|ساله)ی?", APART),
    Variant(f"{_POINTER}|چنان|همچنان|چون|چرا", "که", ANY_GAP),
    Variant(".*(?:وقتی|حالی|صورتی|طوری?|زمانی|هنگامی|جایی|جا|گونه|مادامی)", "که", APART, doubtful=(JOINED,)),
    Variant("آن|این|ت|ک|م", "را", (), doubtful=(JOINED,)),
    Variant("در", "باره.?|بارۀ|نتیجه|واقع|حالی(?:که)?|صورتی(?:که)?|مجموع|نهایت|حقیقت", ANY_GAP),
    Variant("از|بر|بنا", "جمله|اساس|خلاف|بر", ANY_GAP),
    Variant(".+ه", "است", APART),
    Variant(_NO_PREFIX, "ن?شده.*|ن?شدۀ", (SPACE,), doubtful=(HALF_SPACE,)),
    Variant(_NO_PREFIX, f"ن?(?:{_LIGHT_VERBS})(?:[متش](?:ان|ون)?|ه)?", APART),
    Variant("فرا|فرو", "ن?(?:گرفت|گیر|رفت|رو|رسید|رس|خواند|ریخت|ریز|برد|آمد|نشست|پاشید|می).*", ANY_GAP),
    Variant("قابل|مورد|تحت|سوء|حسن|نقطه", "(?!ها|تر|ی$|ای$).+", APART),
    Variant("غیر", "(?!از$).+", ONE_WORD, doubtful=(SPACE,)),
    Variant(_NUMBER, "(?:دو|سو|چهار|پنج|شش|هفت|هشت|نه|ده|صد)م|تا|تایی|بار", ANY_GAP),
    Variant(_WORD, "و", (SPACE,)),
    Variant("و", _WORD, (SPACE,)),
    Variant(_LATIN_LETTER, _LATIN_LETTER, ANY_GAP),
    Variant("...+|آب|صد|سی", "و..+", (HALF_SPACE,)),
    # Ezafe phrases that have become words.
    Variant("سیب|تخم|آب|گوجه|توت|رخت|تخت|جای|سر", "(?:زمینی|مرغ|میوه|لیمو|فرنگی|خواب)ی?", APART),
    Variant("صرف|اظهار|تجدید|مد|ثبت|رئیس|رییس|ریاست|نخست", "(?:نظر|نام|جمهور|وزیر)ی?", ANY_GAP),
    # Personal names follow their owners, and Arabic phrases their own spelling.
    Variant(_WORD, "الله|اله|الدین|الدوله|السلطنه|السلام|(?:زاده|پور|نژاد|خان|نیا|فر|لو)ی?", ANY_GAP),
    Variant("سید|میر|امیر|محمد|علی|غلام|عبد|ابو|احمد|حمید", "(?:رضا|علی|حسین|حسن|محمد|مهدی|اکبر|اصغر|ال.+)ی?", ANY_GAP),
    Variant("ان|إن|ما|انشا|انشاء|شا|شاء", "شا|شاء|شاءالله|شاالله|شالله|شالا|ءالله", ANY_GAP),
]

# The Academy's choices, where the words can be read in one way only: left, right, gaps to change, and its gap.
ACADEMY = [
    ("به|مه|که|بیش|کم", COMPARATIVE, (HALF_SPACE,), JOINED),
    ("این|آن", "جا|که", (HALF_SPACE,), JOINED),
    ("آن|چنان", "چه", (HALF_SPACE,), JOINED),
    ("چه", "طور|قدر", (HALF_SPACE,), JOINED),
    ("هم", "چنین", (HALF_SPACE,), JOINED),
    ("بی", "هوده|خود|راه|چاره|نوا|جا", (HALF_SPACE,), JOINED),
    ("هم", "سایه|شهری|کار|راه", (HALF_SPACE,), JOINED),
    (f"{ch.LETTER}+[^\\Wهیاو]", "[متش]ان", (HALF_SPACE,), JOINED),
    ("هم", "زمان|کلاس|کلاسی", (JOINED,), HALF_SPACE),
    ("این|آن|همین|همان", "طور|گونه|قدر", (JOINED,), HALF_SPACE),
    ("همین|همان", "جا", (JOINED,), HALF_SPACE),
    ("هیچ", "کس|کدام|یک|گاه|وقت|گونه", (JOINED, SPACE), HALF_SPACE),
    ("چنان", "که", (JOINED,), HALF_SPACE),
    ("آن|این", "را", (JOINED,), SPACE),
    ("(?:در)?(?:حالی|صورتی)|وقتی|زمانی|هنگامی", "که", (JOINED,), SPACE),
    (f"{ch.LETTER}+ه", "است", (HALF_SPACE,), SPACE),
]


def standing(left: str, right: str, gap: int) -> str | None:
    """Whether the table calls this gap "accepted" or "doubtful"."""
    pair = f"{left}|{right}"
    return next((name for name, pattern in _patterns(gap) if pattern.fullmatch(pair)), None)


@cache
def _patterns(gap: int) -> list[tuple[str, re.Pattern[str]]]:
    return [
        (name, re.compile("|".join(rf"(?:{v.left})\|(?:{v.right})" for v in VARIANTS if gap in getattr(v, name))))
        for name in ("accepted", "doubtful")
    ]


def academy_proposals(text: str) -> Iterator[Proposal]:
    text = text.translate(_SAME_LETTER)
    for pattern, preferred in _academy_patterns():
        for match in pattern.finditer(text):
            yield Proposal(*match.span("gap"), GAP_TEXT[preferred], "academy")


_SAME_LETTER = str.maketrans(ch.SAME_LETTER)


@cache
def _academy_patterns() -> list[tuple[re.Pattern[str], int]]:
    edge = f"[\\w{ch.ALL_MARKS}]"
    return [
        (re.compile(f"(?<!{edge})(?:{left})(?P<gap>{'|'.join(GAP_TEXT[g] for g in gaps)})(?:{right})(?!{edge})"), to)
        for left, right, gaps, to in ACADEMY
    ]
