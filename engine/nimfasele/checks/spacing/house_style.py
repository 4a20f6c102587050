"""Where editors differ, a house chooses: by its own list of spellings, or by the Academy's."""

from collections.abc import Iterator
from functools import lru_cache

from nimfasele.checks.rule import Example, Rule, RuleSettings, bilingual
from nimfasele.checks.spacing import variants
from nimfasele.language.spellings import letters_of, respelled
from nimfasele.language.word_lists import Listed, plain
from nimfasele.text.proposals import Proposal


@lru_cache(maxsize=4)
def _preferences(spellings: tuple[str, ...]) -> tuple[Listed, dict[str, str]]:
    # Of two with the same letters the later wins, as a project's file wins over the editor.
    tidy = (" ".join(plain(spelling).split()) for spelling in spellings)
    by_letters = {letters_of(spelling): spelling for spelling in tidy}
    return Listed(by_letters, lambda words: letters_of(plain(words))), by_letters


def _preferred(text: str, settings: RuleSettings) -> Iterator[Proposal]:
    listed, by_letters = _preferences(settings.preferred)
    for start, end, letters in listed.find(text) if listed else ():
        yield from respelled(text, start, end, by_letters[letters])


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
