"""The server's own messages, in English and Persian, and what keeps any message in reading order."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nimfasele.errors import Language
from nimfasele.findings import number, visible

_MESSAGES = {
    "fixAll": ("Fix all spacing in this file", "اصلاح همهٔ فاصله‌های این پرونده"),
    "fixSelection": ("Fix all spacing in the selection", "اصلاح همهٔ فاصله‌های متن برگزیده"),
    "fixRule": ("Fix all of this kind: {}", "اصلاح همهٔ موردهای این قاعده: {}"),
    "cleanUp": ("Clean up letters, marks and spacing in this file", "پاک‌سازی حرف‌ها، نشانه‌ها و فاصله‌های این پرونده"),
    "changeAll": ("Change all to {}", "تبدیل همه به {}"),
    "ignore": ("Ignore here: {}", "نادیده گرفتن در اینجا: {}"),
    "accept": ("Accept this spelling: {}", "پذیرفتن این املا: {}"),
    "add to dictionary": ("Add to dictionary: {}", "افزودن به واژه‌نامه: {}"),
    "acceptEverywhere": ("Add to your dictionary for all projects: {}", "افزودن به واژه‌نامهٔ شما برای همهٔ پروژه‌ها: {}"),
    "accepted": ("{} is now accepted in {}.", "{} در {} پذیرفته شد."),
    "preferred": ("{} is now preferred in {}.", "{} در {} املای برگزیده شد."),
    "turned off": ("The rule {} is now off in {}.", "قاعدهٔ {} در {} خاموش شد."),
    "ignored": ("Ignored until the file is closed.", "تا بسته شدن پرونده نادیده گرفته می‌شود."),
    "undo": ("Undo", "برگرداندن"),
    "phrase": ("Noun phrase, read as {}", "گروه اسمی، با خوانش {}"),
    "source code": (
        "Nothing is fixed in bulk in source code. Use the quick fixes, or fix a selection.",
        "در کد برنامه اصلاح یک‌جا انجام نمی‌شود. از اصلاح تک‌تک یا اصلاح متن برگزیده استفاده کنید.",
    ),
    "prefer": ("Prefer this spelling in the project: {}", "ترجیح این املا در پروژه: {}"),
    "turnOff": ("Turn this rule off: {}", "خاموش کردن این قاعده: {}"),
    "fix-all mends": ("Fix-all mends this.", "«اصلاح همه» آن را درست می‌کند."),
    "fix-all leaves": ("Fix-all leaves this.", "«اصلاح همه» به آن دست نمی‌زند."),
    "clean-up mends": ("Clean-up mends this.", "«پاک‌سازی» آن را درست می‌کند."),
    "undone": (
        "You undid this fix, so saving and typing leave it.",
        "این اصلاح را برگردانده‌اید؛ پس هنگام ذخیره و نوشتن دوباره انجام نمی‌شود.",
    ),
    "other spelling": ("The other spelling", "املای دیگر"),
    "other lines": ("Lines with the other spelling include: {}.", "از سطرهایی که املای دیگر را دارند: {}."),
    "editor settings": ("editor settings", "تنظیمات ویرایشگر"),
    "mistake": (
        "Nothing is fixed in bulk, as the settings have a mistake. {}",
        "اصلاح یک‌جا انجام نمی‌شود، چون تنظیمات خطا دارد. {}",
    ),
    "quick fixes only": (
        "Nothing is fixed in bulk, as prose cannot be told from code in this kind of file. Use the quick fixes.",
        "اصلاح یک‌جا انجام نمی‌شود، چون در این نوع پرونده نثر از کد جدا نمی‌شود. از اصلاح تک‌تک استفاده کنید.",
    ),
    "not prose": (
        "This file is not checked, as it is not known to hold prose.",
        "این پرونده بررسی نمی‌شود، چون معلوم نیست که نثر باشد.",
    ),
    "excluded": (
        "This file is not checked, as the settings exclude it.",
        "این پرونده بررسی نمی‌شود، چون تنظیمات آن را کنار گذاشته است.",
    ),
    "settings file": ("This file holds settings, not prose.", "این پرونده تنظیمات است، نه نثر."),
    "not open": ("This file is not open.", "این پرونده باز نیست."),
    "lost": (
        "This file is not checked, as the editor sent a change that could not be read. Close it and open it again.",
        "این پرونده بررسی نمی‌شود، چون ویرایشگر تغییری ناخوانا فرستاد. آن را ببندید و دوباره باز کنید.",
    ),
    "cannot edit": (
        "The editor did not take the change to {}. Close that file and try again.",
        "ویرایشگر تغییر {} را نپذیرفت. آن پرونده را ببندید و دوباره امتحان کنید.",
    ),
}

_LEFT_TO_RIGHT, _RIGHT_TO_LEFT, _END = "\u2066", "\u2067", "\u2069"
# A key, a path or a list of them, without the marks that belong to the sentence around it.
_LATIN_RUN = re.compile(r"""[/."'<\[]*[A-Za-z](?:[ -~]*[A-Za-z0-9])?["'>\]/]*""")


class Voice(NamedTuple):
    """How one user is spoken to. Editors lay every message out from the left unless isolates say otherwise."""

    language: Language
    isolates: bool

    def say(self, key: str, *details: object) -> str:
        return self.shown(self.words(key, *details))

    def words(self, key: str, *details: object) -> str:
        """A part of a longer message."""
        return _MESSAGES[key][self.language == "fa"].format(*details)

    def quote(self, words: str) -> str:
        return f"«{_RIGHT_TO_LEFT}{words}{_END}»" if self.isolates else f"«{words}»"

    def spelling(self, words: str) -> str:
        return self.quote(visible(words))

    def number(self, count: int) -> str:
        return number(count, self.language)

    def listed(self, items: Iterable[str]) -> str:
        return ("، " if self.language == "fa" else ", ").join(items)

    def shown(self, line: str) -> str:
        if self.isolates and self.language == "fa":
            return _RIGHT_TO_LEFT + _LATIN_RUN.sub(rf"{_LEFT_TO_RIGHT}\g<0>{_END}", line) + _END
        return line
