"""Where editors differ, a house chooses: by its own list of spellings, or by the Academy's."""

import re
from collections.abc import Iterator
from functools import lru_cache

from nimfasele.checks.rule import Example, Rule, RuleSettings, bilingual
from nimfasele.checks.spacing import variants
from nimfasele.language.spellings import letters_of, respelled
from nimfasele.language.word_lists import Listed, plain
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import IN_WORD

_WORD = re.compile(f"{IN_WORD}+")
_NEXT_WORD = re.compile(f" ({_WORD.pattern})")


class _Preferences:
    def __init__(self, spellings: tuple[str, ...]) -> None:
        # Of two with the same letters the later wins, as a project's file wins over the editor.
        tidy = (" ".join(plain(spelling).split()) for spelling in spellings)
        self._by_letters = {letters_of(spelling): spelling for spelling in tidy}
        self._listed = Listed(self._by_letters)
        self._may_start = lru_cache(maxsize=1 << 15)(self._is_start)

    def propose(self, text: str) -> Iterator[Proposal]:
        done = 0
        for word in _WORD.finditer(text):
            if word.start() >= done and self._may_start(word[0]) and (found := self._longest_at(text, word)):
                done, spelling = found
                yield from respelled(text, word.start(), done, spelling)

    def _is_start(self, word: str) -> bool:
        letters = letters_of(plain(word))
        return bool(letters) and (self._listed.any_begins(letters) or any(self._listed.stems(letters)))

    def _longest_at(self, text: str, word: re.Match[str]) -> tuple[int, str] | None:
        """Where the longest preferred spelling that starts with this word ends, and that spelling."""
        found, letters = None, ""
        more: re.Match[str] | None = word
        while more and self._listed.any_begins(letters):
            before, letters = letters, letters + letters_of(plain(more[0]))
            stem = next(self._listed.stems(letters), "")
            if len(stem) > len(before):
                found = more.end(), self._by_letters[stem]
            more = _NEXT_WORD.match(text, more.end())
        return found


_preferences = lru_cache(maxsize=4)(_Preferences)


def _preferred(text: str, settings: RuleSettings) -> Iterator[Proposal]:
    if settings.preferred:
        yield from _preferences(settings.preferred).propose(text)


def _academy(text: str, settings: RuleSettings) -> Iterator[Proposal]:
    if settings.style == "strict":
        yield from variants.academy_proposals(text)


_HOUSE = {"preferred": ["آن·ها", "به·عنوان", "وب سایت", "گفت·وگو"]}

PREFERRED = Rule(
    "preferred",
    bilingual("Preferred spelling", "املای برگزیده"),
    bilingual(
        "The list `preferred` in the settings spells it another way.", "فهرست preferred در تنظیمات املای دیگری دارد."
    ),
    [
        Example("آنها به عنوان مهمان آمدند.", "آن·ها به·عنوان مهمان آمدند.", _HOUSE),
        Example("وبسایت·های ما و وب·سايتشان", "وب سایت·های ما و وب سايتشان", _HOUSE),
        Example("گفت و گوها و گفتوگوی ما", "گفت·وگوها و گفت·وگوی ما", _HOUSE),
        Example("به عنوان·بندی فصل و آن هاون نگاه کن.", None, _HOUSE),
    ],
    finders=(_preferred,),
    joins_across=r"\w+",
)

ACADEMY = Rule(
    "academy",
    bilingual("Academy's spelling", "دستور خط فرهنگستان"),
    bilingual(
        "Editors differ here. The strict style follows the Academy of Persian Language and Literature.",
        "ویراستاران در این مورد هم‌نظر نیستند. شیوهٔ سخت‌گیر از فرهنگستان زبان و ادب فارسی پیروی می‌کند.",
    ),
    [Example("هیچکس بیش·تر نماند.", "هیچ·کس بیشتر نماند.", {"style": "strict"}), Example("هیچکس بیش·تر نماند.")],
    finders=(_academy,),
    obeys_accepted=True,
)
