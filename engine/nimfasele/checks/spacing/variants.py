"""Constructions that careful editors space in more than one way. The writer's form stands."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from nimfasele.language.encoding import GAP_TEXT, HALF_SPACE, JOINED, SPACE
from nimfasele.language.morphology import CLITIC, COMPARATIVE, LATIN_LETTER, LIGHT_VERB, PLURAL, SUFFIX, VERB_PREFIX
from nimfasele.text import characters as ch
from nimfasele.text.proposals import Proposal

ANY_GAP = (JOINED, SPACE, HALF_SPACE)
APART = (SPACE, HALF_SPACE)
ONE_WORD = (JOINED, HALF_SPACE)


class Variant(NamedTuple):
    """`left` and `right` match the letters on each side, as far as the next gap, or one digit or Latin letter."""

    left: str
    right: str
    accepted: tuple[int, ...]
    # A sentence with | at the gap.
    example: str
    # Dated, or wrong in only one reading: worth a hint, never a fix.
    doubtful: tuple[int, ...] = ()


_WORD = ".+"
# After می, what looks like a clitic or an infinitive is a colloquial verb.
_NO_PREFIX = f"(?!{VERB_PREFIX}$).+"
_HOST = f"{_NO_PREFIX}(?<!ه)"
_POINTER = "این|آن|اون|همین|همان|همون"
_NUMBER = "یک|دو|سه|چهار|پنج|شش|هفت|هشت|نه|ده|بیست|سی|چهل|پنجاه|شصت|هفتاد|هشتاد|نود|صد|هزار|چند"
_ADVERBIAL = (
    "عنوان|طور|صورت|ویژه|خصوص|جای|جز|جا|خاطر|دلیل|علت|سبب|منظور|وسیله|واسطه|دست|کار|هم|علاوه|همراه|شدت|سرعت|ندرت|"
    "تدریج|مرور|موقع|وجود|نظر|شمار|دنبال|سوی|سمت|طرف|رغم|مثابه|منزله|نام|اندازه|مراتب|ترتیب|دقت|وضوح|نسبت|شکل|"
    "جهت|لحاظ|غیر|محض|ازای|ظاهر|واقع|هیچ|شخصه|هنگام|وفور|کرات|یکباره|اصطلاح|"
    "سختی|راحتی|خوبی|تازگی|زودی|آسانی|کلی|درستی|تنهایی|سادگی|آرامی|روشنی|تندی|کندی|عبارتی|نوعی"
)
_POSSESSIVE = "[متش](?:ان|ون)(?:و|ه|م)?"

VARIANTS = [
    Variant(f"{_POINTER}|چنین", PLURAL, ONE_WORD, "آن|ها دیروز آمدند."),
    Variant("به|مه|که|بیش|کم", COMPARATIVE, ONE_WORD, "او بیش|تر ماند."),
    # Cut from its prefix, a verb whose آ was typed as ا would be no word.
    Variant(VERB_PREFIX, "ا(?:ی(?!ست)|ور|مد|موز|موخت|زما|زمو|فری|ویز|ویخت).*", (JOINED,), "او فردا می|اید."),
    Variant("همی", _WORD, APART, "یاد یار مهربان همی|آید."),
    Variant(_HOST, f"{_POSSESSIVE}|اند", (HALF_SPACE,), "کتاب|شان را بردند."),
    Variant(f"{_HOST}(?<!ی)", _POSSESSIVE, (JOINED,), "کتاب|شان را بردند."),
    Variant("بی", "من|تو|او|ما|شما|آن|آنکه|این|اینکه|هیچ", APART, "بی|تو نمی‌روم."),
    Variant("به", f"(?:{_ADVERBIAL})ی?", APART, "او به|عنوان معلم آمد."),
    Variant("ب", _WORD, (JOINED,), "ب|صورت کتبی پاسخ داد."),
    Variant("این|آن|اون", f"جا{SUFFIX}?", ONE_WORD, "او این|جا بود."),
    Variant(
        "همین|همان|همون|هر|هیچ|یک|یه",
        "(?:جا|بار|وقت|کس|کدام|کدوم|یک|گاه|چه|چی|چند|دفعه|کم|ذره)ی?",
        ANY_GAP,
        "هیچ|کس نیامد.",
    ),
    Variant(f"{_POINTER}|هر|هیچ|چه|یه", f"(?:طور|جور|گونه|قدر|قد|چنین|چنان|سان){CLITIC}?", ANY_GAP, "این|طور نیست."),
    Variant(_POINTER, "رو|سو|بار|طرف|ور|همه", APART, "این|بار زود آمد."),
    Variant("هیچ", "چیز|کسی|وجه", APART, "هیچ|چیز نگفت."),
    Variant("همه", "(?:جا|چیز|چی|کس)ی?", APART, "همه|چیز آماده است."),
    Variant(f"{_POINTER}|چنان|همچنان|چون|چرا", "که", ANY_GAP, "برای این|که دیر نشود دوید."),
    Variant(
        ".*(?:وقتی|حالی|صورتی|طوری?|زمانی|هنگامی|جایی|جا|گونه|مادامی)",
        "که",
        APART,
        "وقتی|که آمد خواب بودم.",
        doubtful=(JOINED,),
    ),
    Variant("آن|این|ت|ک|م", "را", (), "آن|را خواندم.", doubtful=(JOINED,)),
    Variant(
        "در", "باره.?|بارۀ|نتیجه|واقع|حالی(?:که)?|صورتی(?:که)?|مجموع|نهایت|حقیقت", ANY_GAP, "در|واقع حق با او بود."
    ),
    Variant("از|بر|بنا", "جمله|اساس|خلاف|بر", ANY_GAP, "بر|اساس قانون رفتار کرد."),
    # A participle, but no agent noun such as نویسنده.
    Variant("(?!.*[نهسشرز]نده$).+[دت]ه", "است", APART, "او به شهر رفته|است."),
    Variant(_NO_PREFIX, "ن?شده.*|ن?شدۀ", (SPACE,), "نامهٔ نوشته|شده را فرستاد."),
    Variant(
        f"(?!(?:در|بر|از)$){_NO_PREFIX}",
        f"{LIGHT_VERB}ن(?:[متش](?:ان|ون)?|ه)?",
        APART,
        "پاک|کردن میز آسان است.",
    ),
    Variant(
        "فرا|فرو",
        "ن?(?:گرفت|گیر|رفت|رو|رسید|رس|خواند|ریخت|ریز|برد|آمد|نشست|پاشید|می).*",
        ANY_GAP,
        "دیوار فرو|ریخت.",
    ),
    Variant("پا", "ن?ش(?:و|م|ی|ه|یم|ید|ین|ن|د.*)", (JOINED, SPACE), "باید زود پا|شم."),
    Variant("قابل|مورد|تحت|سوء|حسن|نقطه", "(?!ها|تر|ال|ی$|ای$).+", APART, "این پاسخ قابل|قبول است."),
    Variant("غیر", "(?!از$|این).+", ONE_WORD, "این کار غیر|قانونی است.", doubtful=(SPACE,)),
    Variant(_NUMBER, "(?:دو|سو|چهار|پنج|شش|هفت|هشت|نه|ده|صد)م|تا|تایی|بار", ANY_GAP, "یک|سوم نان را خورد."),
    Variant(_WORD, "و", (SPACE,), "رفت|و آمد زیاد بود."),
    Variant("و", "(?!گرنه$).+", (SPACE,), "رفت و|آمد زیاد بود."),
    Variant(f"..+[^{ch.NON_JOINERS}]|آب|سی", "و..+", (HALF_SPACE,), "رفت|وآمد زیاد بود."),
    Variant(LATIN_LETTER, LATIN_LETTER, ANY_GAP, "یک سی|دی خریدم."),
    Variant("[^و]", "[^و]", (HALF_SPACE,), "ساعت ۵ ب|ظ رسید."),
    Variant(r"[\dA-Za-z]", f"{SUFFIX}|ا?می?ن?", ANY_GAP, "این API|ها تازه‌اند."),
    Variant(r"\d", "(?:ساله|ماهه|روزه|ساعته|نفره|گانه|تا|تایی|بعدی|درصدی|متری)ی?", ANY_GAP, "کودکی ۵|ساله آمد."),
    # Ezafe phrases that have become words.
    Variant("سیب|تخم|آب|گوجه|توت|رخت|تخت", "(?:زمینی|مرغ|میوه|لیمو|فرنگی|خواب)ی?", APART, "سیب|زمینی خریدم."),
    Variant("سیستم|صفحه|پایگاه", "(?:عامل|نمایش|کلید|داده)ی?", APART, "این سیستم|عامل آزاد است."),
    Variant("صرف|اظهار|تجدید|مد|ثبت|رئیس|رییس|ریاست", "(?:نظر|نام|جمهور)ی?", APART, "ثبت|نام آغاز شد."),
    # Personal names follow their owners, and Arabic phrases their own spelling.
    Variant(_NO_PREFIX, "الله|اله|(?:زاده|پور|نژاد|خان|نیا|فر|لو)ی?", ONE_WORD, "آقای حسن|زاده آمد."),
    Variant(
        "سید|میر|امیر|محمد|علی|غلام|احمد|حمید",
        "(?:رضا|علی|حسین|حسن|محمد|مهدی|اکبر|اصغر)ی?",
        ANY_GAP,
        "علی|رضا دیروز آمد.",
    ),
    Variant("ان|إن|ما|انشا|انشاء|شا|شاء", "شا|شاء|شاءالله|شاالله|شالله|شالا|ءالله", ANY_GAP, "فردا ان|شاءالله می‌آیم."),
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
    rows = [row for is_left, row in _lefts(gap) if is_left(left) and re.fullmatch(row.right, right)]
    return "accepted" if any(gap in row.accepted for row in rows) else "doubtful" if rows else None


@cache
def _lefts(gap: int) -> list[tuple[Callable[[str], object], Variant]]:
    """Most right sides are never needed, and compiling them all would slow every start."""
    return [(re.compile(row.left).fullmatch, row) for row in VARIANTS if gap in row.accepted + row.doubtful]


def academy_proposals(text: str) -> Iterator[Proposal]:
    for pattern, preferred in _academy_patterns():
        for match in pattern.finditer(text):
            yield Proposal(*match.span("gap"), GAP_TEXT[preferred], "academy")


@cache
def _academy_patterns() -> list[tuple[re.Pattern[str], int]]:
    edge = f"[\\w{ch.ALL_MARKS}]"
    return [
        (re.compile(f"(?<!{edge})(?:{left})(?P<gap>{'|'.join(GAP_TEXT[g] for g in gaps)})(?:{right})(?!{edge})"), to)
        for left, right, gaps, to in ACADEMY
    ]
