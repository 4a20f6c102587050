"""Gaps that are wrong whatever the words: doubled spaces, and stray or false half-spaces."""

import re
from collections.abc import Iterator
from functools import partial

from nimfasele.checks.rule import Example, Replace, Rule, bilingual
from nimfasele.language.morphology import SUFFIX
from nimfasele.text import characters as ch
from nimfasele.text.characters import CLOSER, GAP, LETTER, LETTER_OR_MARK, ZWNJ
from nimfasele.text.proposals import Proposal

# A wider gap lines up verse or columns.
WIDEST_SLIP = 3

_HALF = f"[{ZWNJ}{ch.FALSE_HALF_SPACES}]"
_PERSIAN_SIDE = f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}،؛؟«»]"
_SOLID = rf"[\w{ch.ALL_MARKS}{CLOSER}،؛؟«».!:()]"
_between_words = re.compile(f"{_PERSIAN_SIDE}{_SOLID}|{_SOLID}{_PERSIAN_SIDE}").fullmatch
# Direction marks have their uses beside a space, and ¬ before a single letter is logic.
_FALSE_BESIDE_SPACE = re.compile(f"[¬\xad\u200b](?:(?<={LETTER}{{2}} .)|(?<={LETTER}{{2}}.) )(?={LETTER}{{2}})")
_LONG_GAP = re.compile(f"{GAP}{GAP}+")


def _long_gaps(text: str, _: object, with_zwnj: bool) -> Iterator[Proposal]:
    for gap in _LONG_GAP.finditer(text):
        start, end = gap.span()
        is_slip = (ZWNJ in gap[0]) == with_zwnj and 1 <= gap[0].count(" ") <= WIDEST_SLIP
        if is_slip and start and _between_words(text[start - 1] + text[end : end + 1]):
            yield Proposal(start, end, " ")


def _beside_spaces(text: str, _: object) -> Iterator[Proposal]:
    """The space stays, and the model then decides on it."""
    for false in _FALSE_BESIDE_SPACE.finditer(text):
        start = false.start() - (text[false.start() - 1] == " ")
        yield Proposal(start, start + 2, " ")


FALSE_HALF_SPACE = Rule(
    "false-half-space",
    bilingual("False half-space", "نیم‌فاصلهٔ نادرست"),
    bilingual(
        "Another character stands in for the half-space (U+200C). Other programs will show the word wrongly.",
        "نویسهٔ دیگری به‌جای نیم‌فاصله (U+200C) آمده است و برنامه‌های دیگر واژه را نادرست نشان می‌دهند.",
    ),
    [Example("او می¬رود.", "او می·رود."), Example("او می\u200bرود.", "او می·رود.")],
    finders=(
        Replace(f"(?P<here>{_HALF}(?<={LETTER_OR_MARK}.)(?:(?<!{ZWNJ})|{ZWNJ}*+{_HALF}){_HALF}*+)(?={LETTER})", ZWNJ),
        _beside_spaces,
    ),
)

STRAY_ZWNJ = Rule(
    "stray-zwnj",
    bilingual("Stray half-space", "نیم‌فاصلهٔ نابجا"),
    bilingual(
        "A half-space stands alone, between two parts of one word.",
        "نیم‌فاصله تنها یک بار و میان دو بخش یک واژه می‌آید.",
    ),
    [
        Example("سلام· دوست من", "سلام دوست من"),
        Example("جوجه··ها رفتند·...", "جوجه·ها رفتند..."),
        Example("·سلام دوست من", "سلام دوست من"),
    ],
    finders=(
        Replace(f"(?P<here>{ZWNJ}(?<=[\\w{ch.ALL_MARKS}{CLOSER}].){ZWNJ}++)(?={LETTER})", ZWNJ),
        Replace(f"(?P<here>{ZWNJ}(?<={LETTER_OR_MARK}.){ZWNJ}*+)(?=[.،؛؟!:?,)])", ""),
        Replace(f"(?P<here>{ZWNJ}(?<![^\\n«(].){ZWNJ}*+)(?!{SUFFIX}\\b)(?={LETTER})", ""),
        partial(_long_gaps, with_zwnj=True),
    ),
)

INVISIBLE_ZWNJ = Rule(
    "invisible-zwnj",
    bilingual("Half-space with no effect", "نیم‌فاصلهٔ بی‌اثر"),
    bilingual(
        "The letter before it never joins, so it shows nothing, but it hides the word from searches.",
        "حرف پیش از آن ناپیوسته است؛ پس دیده نمی‌شود، ولی واژه را از جست‌وجو پنهان می‌کند.",
    ),
    [Example("کار·ها تمام شد.", "کارها تمام شد.")],
    level="hint",
    finders=(Replace(f"(?P<here>{ZWNJ})(?<=[{ch.NON_JOINERS}].)(?={LETTER})", ""),),
)

DOUBLE_SPACE = Rule(
    "double-space",
    bilingual("Doubled space", "فاصلهٔ تکراری"),
    bilingual("One space is enough between words.", "میان واژه‌ها یک فاصله بس است."),
    [Example("سلام  دوست من", "سلام دوست من"), Example("نام کتاب      نام نویسنده")],
    finders=(partial(_long_gaps, with_zwnj=False),),
)
