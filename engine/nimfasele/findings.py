"""What a check returns. Offsets count code points from the start of the text, and ends are exclusive."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nimfasele import characters as ch
from nimfasele.errors import Language
from nimfasele.rules import RULES, Level

VISIBLE_ZWNJ, VISIBLE_SPACE = "·", "␣"
_MESSAGE = {"en": "{}: write «{}», not «{}»", "fa": "{0}: به‌جای «{2}» بنویسید «{1}»"}
_LEGEND = {"en": f" ({VISIBLE_ZWNJ} is a half-space)", "fa": f" ({VISIBLE_ZWNJ} یعنی نیم‌فاصله)"}
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_VISIBLE = str.maketrans({ch.ZWNJ: VISIBLE_ZWNJ, " ": VISIBLE_SPACE})


class Edit(NamedTuple):
    """Replace the text from `start` to `end` by `text`."""

    start: int
    end: int
    text: str


class Finding(NamedTuple):
    """A wrong gap. `start` and `end` span the words on both sides, and `edit` is the least change that mends it."""

    start: int
    end: int
    edit: Edit
    rule: str
    confidence: float
    level: Level
    written: str
    mended: str

    @property
    def confident(self) -> bool:
        """Whether fix-all applies it."""
        return self.level != "hint"

    def message(self, language: Language = "en") -> str:
        title = RULES[self.rule].title[language]
        legend = _LEGEND[language] if ch.ZWNJ in self.written + self.mended else ""
        return _MESSAGE[language].format(title, visible(self.mended), visible(self.written)) + legend


class Phrase(NamedTuple):
    start: int
    end: int
    text: str
    words: int


def visible(text: str) -> str:
    """The text with its gaps and invisible characters spelled out."""
    return _UNSEEN.sub(lambda match: f"<U+{ord(match[0]):04X}>", text.translate(_VISIBLE))


def apply_edits(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """The edits must be in order and must not overlap."""
    pieces: list[str] = []
    done = 0
    for start, end, new in edits:
        pieces += (text[done:start], new)
        done = end
    return "".join([*pieces, text[done:]])
