"""The server's own messages, in English and Persian."""

from nimfasele.errors import Language

_MESSAGES = {
    "write": ("Write «{}»", "بنویس «{}»"),
    "fix all": ("Fix all spacing in this file", "اصلاح همهٔ فاصله‌های این پرونده"),
    "accept": ("Accept this spelling: «{}»", "پذیرفتن این املا: «{}»"),
    "turn off": ("Turn this rule off: {}", "خاموش کردن این قاعده: {}"),
    "confident": (
        "Rule {}, {:.0%} sure. Fix-all mends this.",
        "قاعدهٔ {}، با اطمینان {:.0%}. «اصلاح همه» آن را درست می‌کند.",
    ),
    "doubtful": (
        "Rule {}, {:.0%} sure. Fix-all leaves this.",
        "قاعدهٔ {}، با اطمینان {:.0%}. «اصلاح همه» به آن دست نمی‌زند.",
    ),
    "fix-all waits": (
        "nothing was fixed, as the settings have a mistake. {}",
        "چیزی اصلاح نشد، چون تنظیمات خطا دارد. {}",
    ),
    "unknown format": (
        "nothing was fixed, as prose cannot be told from code in this kind of file. Use the quick fixes.",
        "چیزی اصلاح نشد، چون در این نوع پرونده نثر از کد جدا نمی‌شود. از اصلاح تک‌تک استفاده کنید.",
    ),
}


def say(key: str, language: Language, *details: object) -> str:
    return _MESSAGES[key][language == "fa"].format(*details)
