"""What a check returns. Offsets count code points from the start of the text, and ends are exclusive."""

import re
from collections.abc import Callable
from typing import NamedTuple

from nimfasele.checks.catalog import RULES
from nimfasele.checks.rule import Level
from nimfasele.errors import Language
from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit, Span

Quote = Callable[[str], str]

VISIBLE_ZWNJ, VISIBLE_SPACE = "·", "␣"
_LEGEND = {"en": f" ({VISIBLE_ZWNJ} is a half-space)", "fa": f" ({VISIBLE_ZWNJ} یعنی نیم‌فاصله)"}
_WRITE = {"en": "Write {}", "fa": "بنویسید {}"}
_WRITE_EVERYWHERE = {"en": "Write {} in all {} places", "fa": "در هر {1} جا بنویسید {0}"}
_EVIDENCE = {
    "en": "How other writers spell it: {shares}. Uses counted: {total}.",
    "fa": "دیگران چنین نوشته‌اند: {shares}. شمار نمونه‌ها: {total}.",
}
_SHARES = {
    "en": ("{}% joined", "{}% with a space", "{}% with a half-space"),
    "fa": ("{}٪ سرهم", "{}٪ با فاصله", "{}٪ با نیم‌فاصله"),
}
_UNSEEN = re.compile("[\x00-\x1f\x7f-\xa0\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_VISIBLE = str.maketrans({ch.ZWNJ: VISIBLE_ZWNJ, " ": VISIBLE_SPACE})
_PERSIAN_DIGITS = str.maketrans("0123456789,", "۰۱۲۳۴۵۶۷۸۹٬")
_in_guillemets: Quote = "«{}»".format


class Suggestion(NamedTuple):
    """One way to mend a finding. It writes `mended`, here or in several `places`."""

    mended: str
    edits: tuple[Edit, ...]
    places: int = 1

    def title(self, language: Language = "en", quote: Quote = _in_guillemets) -> str:
        template = _WRITE if self.places == 1 else _WRITE_EVERYWHERE
        return template[language].format(quote(visible(self.mended)), number(self.places, language))


class Finding(NamedTuple):
    """A fault. `start` and `end` span the words concerned, and `edit` is the least change that mends it."""

    start: int
    end: int
    edit: Edit
    rule: str
    confidence: float
    level: Level
    written: str
    mended: str
    # How often the corpus joins, spaces and ties the pair.
    usage: tuple[int, int, int] | None = None
    # The numbers that the message gives.
    counts: tuple[int, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    related: tuple[Span, ...] = ()

    @property
    def confident(self) -> bool:
        """Whether fix-all applies it."""
        return RULES[self.rule].is_in_fix_all(self.level)

    def message(self, language: Language = "en", quote: Quote = _in_guillemets) -> str:
        """`quote` sets off the writer's own words."""
        rule = RULES[self.rule]
        message = rule.message[language].format(
            *(number(count, language) for count in self.counts),
            title=rule.title[language],
            written=quote(visible(self.written)),
            mended=quote(visible(self.mended)),
        )
        return (
            message + _LEGEND[language]
            if VISIBLE_ZWNJ in message and ch.ZWNJ in self.written + self.mended
            else message
        )

    def evidence(self, language: Language = "en") -> str:
        """How other writers spell the pair, or nothing if that is not known."""
        total = sum(self.usage or ())
        if not self.usage or not total:
            return ""
        shares = sorted(zip((round(100 * count / total) for count in self.usage), _SHARES[language], strict=True))
        told = [way.format(number(share, language)) for share, way in reversed(shares) if share]
        return _EVIDENCE[language].format(
            shares=("، " if language == "fa" else ", ").join(told), total=number(total, language)
        )


class Phrase(NamedTuple):
    start: int
    end: int
    text: str
    words: int
    # That exactly this span is a phrase.
    probability: float


def visible(text: str) -> str:
    """The text with its gaps and invisible characters spelled out."""
    return _UNSEEN.sub(lambda match: f"<U+{ord(match[0]):04X}>", text.translate(_VISIBLE))


def number(count: int, language: Language) -> str:
    return f"{count:,}".translate(_PERSIAN_DIGITS) if language == "fa" else f"{count:,}"
