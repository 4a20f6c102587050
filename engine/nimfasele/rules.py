"""The rules: a code for each kind of finding, with its name and explanation in English and Persian."""

from typing import Literal, NamedTuple

Level = Literal["off", "hint", "info", "warning", "error"]


class Rule(NamedTuple):
    title: dict[str, str]
    explanation: dict[str, str]
    level: Level


def _rule(title: tuple[str, str], english: str, persian: str, level: Level = "warning") -> Rule:
    return Rule({"en": title[0], "fa": title[1]}, {"en": english, "fa": persian}, level)


RULES = {
    "verb-prefix": _rule(
        ("Verb prefix", "پیشوند فعل"),
        "The prefixes می and نمی are tied to their verb by a half-space.",
        "«می» و «نمی» با نیم‌فاصله به فعل می‌پیوندند.",
    ),
    "plural": _rule(
        ("Plural", "نشانهٔ جمع"),
        "The plural ها belongs to its noun. It takes a half-space, or nothing after a letter that never joins.",
        "«ها» با نیم‌فاصله به اسم می‌پیوندد و پس از حرف‌های ناپیوسته بی‌فاصله می‌آید.",
    ),
    "joined-plural": _rule(
        ("Joined plural", "نشانهٔ جمع چسبیده"),
        "A half-space before ها keeps the noun's shape. The Academy also allows the joined form.",
        "نیم‌فاصلهٔ پیش از «ها» شکل اسم را نگه می‌دارد. فرهنگستان پیوسته‌نویسی را هم درست می‌داند.",
    ),
    "comparative": _rule(
        ("Comparative", "صفت برتر"),
        "The suffixes تر and ترین take a half-space, or nothing after a letter that never joins.",
        "«تر» و «ترین» با نیم‌فاصله به صفت می‌پیوندند و پس از حرف‌های ناپیوسته بی‌فاصله می‌آیند.",
    ),
    "joined-comparative": _rule(
        ("Joined comparative", "صفت برتر چسبیده"),
        "The suffixes تر and ترین take a half-space, except in a few words such as بهتر and بیشتر.",
        "«تر» و «ترین» با نیم‌فاصله می‌آیند، جز در چند واژه مانند «بهتر» و «بیشتر».",
    ),
    "clitic": _rule(
        ("Clitic or ezafe", "واژه‌بست یا اضافه"),
        "Personal endings, possessives and the ezafe belong to the word before them.",
        "شناسه، ضمیر پیوسته و «ی» اضافه به واژهٔ پیش از خود می‌پیوندند.",
    ),
    "compound": _rule(
        ("Compound", "واژهٔ مرکب"),
        "The parts of one word are tied by a half-space.",
        "میان بخش‌های یک واژهٔ مرکب نیم‌فاصله می‌آید.",
    ),
    "run-together": _rule(
        ("Words run together", "واژه‌های به‌هم‌چسبیده"),
        "Two words need a space, even after a letter that never joins.",
        "میان دو واژه فاصله می‌آید، حتی پس از حرف‌های ناپیوسته.",
    ),
    "split-word": _rule(
        ("Split word", "واژهٔ دوپاره"),
        "This is one word, so it holds no space.",
        "این یک واژه است و میان آن فاصله نمی‌آید.",
    ),
    "zwnj-for-space": _rule(
        ("Half-space for a space", "نیم‌فاصله به‌جای فاصله"),
        "A half-space belongs inside a word. Two words need a full space.",
        "جای نیم‌فاصله درون واژه است. میان دو واژه فاصلهٔ کامل می‌آید.",
    ),
    "stray-zwnj": _rule(
        ("Stray half-space", "نیم‌فاصلهٔ نابجا"),
        "A half-space stands alone, between two parts of one word.",
        "نیم‌فاصله تنها یک بار و میان دو بخش یک واژه می‌آید.",
    ),
    "invisible-zwnj": _rule(
        ("Half-space with no effect", "نیم‌فاصلهٔ بی‌اثر"),
        "The letter before it never joins, so it shows nothing, but it hides the word from searches.",
        "حرف پیش از آن ناپیوسته است؛ پس دیده نمی‌شود، ولی واژه را از جست‌وجو پنهان می‌کند.",
        "hint",
    ),
    "false-half-space": _rule(
        ("False half-space", "نیم‌فاصلهٔ نادرست"),
        "Another character stands in for the half-space (U+200C). Other programs will show the word wrongly.",
        "نویسهٔ دیگری به‌جای نیم‌فاصله (U+200C) آمده است و برنامه‌های دیگر واژه را نادرست نشان می‌دهند.",
    ),
    "double-space": _rule(
        ("Doubled space", "فاصلهٔ تکراری"),
        "One space is enough between words.",
        "میان واژه‌ها یک فاصله بس است.",
    ),
    "punctuation": _rule(
        ("Punctuation", "نشانه‌گذاری"),
        "A mark takes a space after it and none before. Brackets and quotes take spaces outside only.",
        "نشانه به واژهٔ پیشین می‌چسبد و پس از آن فاصله می‌آید. فاصلهٔ کمانک و گیومه بیرون آن‌هاست.",
    ),
    "academy": _rule(
        ("Academy's spelling", "دستور خط فرهنگستان"),
        "Editors differ here. The strict style follows the Academy of Persian Language and Literature.",
        "ویراستاران در این مورد هم‌نظر نیستند. شیوهٔ سخت‌گیر از فرهنگستان زبان و ادب فارسی پیروی می‌کند.",
    ),
}
