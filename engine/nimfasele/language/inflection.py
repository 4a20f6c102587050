"""Moves an ending from one word to another, and conjugates a few common verbs."""

import re

from nimfasele.text.characters import LETTERS, NON_JOINERS, ZWNJ

ends_in_silent_heh = re.compile(
    "(?!.*(?:اه|کوه|گروه|اندوه|وجوه|انبوه|وجه|فقه|فقیه|شبیه|تنبیه|توجیه|مشابه|الله)$)..+ه"
).fullmatch
# Not the و of جزو or that of a consonant, as in دیو and عضو.
_ends_in_vowel = re.compile(".*(?:ا|(?<![ایض])(?<!جز)و)").fullmatch
_is_possessive = re.compile("[متش](?:ان|ون)?[وه]?").fullmatch

PRESENT_STEMS = {
    "آزمودن": "آزمای", "آمدن": "آی", "آوردن": "آور", "بردن": "بر", "پرسیدن": "پرس", "خریدن": "خر", "خوردن": "خور",
    "دادن": "ده", "رساندن": "رسان", "رسانیدن": "رسان", "رسیدن": "رس", "رفتن": "رو", "زدن": "زن", "ستودن": "ستای",
    "شدن": "شو", "فرمودن": "فرمای", "کردن": "کن", "کشتن": "کش", "گذاشتن": "گذار", "گرفتن": "گیر", "گشودن": "گشای",
    "گفتن": "گوی", "ماندن": "مان", "نمودن": "نمای", "نوشتن": "نویس", "یافتن": "یاب",
}  # fmt: skip


def with_ending_of(word: str, stem: str, new_stem: str) -> str:
    """`word` is `stem` with an ending. Returns `new_stem` with that ending, spelled to suit its last letter."""
    ending = word[len(stem) :].lstrip(ZWNJ)
    if not ending or _sound(stem) == _sound(new_stem) != "consonant":
        return new_stem + (_tie(new_stem) if word[len(stem) :].startswith(ZWNJ) else "") + ending
    if ending.startswith(("ها", "تر")):
        return new_stem + _tie(new_stem) + ending
    if _sound(stem) != "consonant":
        if ending == "ی":  # the ezafe, which is not written after a consonant
            return new_stem + {"silent": ZWNJ + "ی", "vowel": "ی"}.get(_sound(new_stem), "")
        ending = ending[1:] if ending[0] in "ای" and ending != "ان" else ending
    if _sound(new_stem) == "silent" or (_sound(new_stem) == "i" and ending != "ان"):
        return new_stem[:-1] + "گان" if ending == "ان" else new_stem + ZWNJ + "ا" + ending
    if _sound(new_stem) == "vowel":
        return new_stem + "ی" * (ending[0] in "یا" or bool(_is_possessive(ending))) + ending
    return new_stem + (ZWNJ if _sound(new_stem) == "foreign" else "") + ending


def conjugated(infinitive: str) -> list[str]:
    """Its forms in a fixed order, so that those of two verbs correspond. It may have the prefix در."""
    verb = infinitive.removeprefix("در")
    prefix, past, present = infinitive.removesuffix(verb), verb[:-1], PRESENT_STEMS[verb]
    # In a compound verb, these make their subjunctive without ب.
    subjunctive = present if prefix or verb in ("کردن", "شدن") else _prefixed("ب", present)
    pasts = [past + ending for ending in ("", "م", "ی", "یم", "ید", "ند")]
    presents = ("د", "م", "ی", "یم", "ید", "ند")
    negated = [
        verb,
        *pasts,
        *(past + "ه" + ending for ending in ("", *(ZWNJ + e for e in ("ام", "ای", "ایم", "اید", "اند")))),
    ]
    continuous = [f"می{ZWNJ}{form}" for form in (*pasts, *(present + ending for ending in presents))]
    forms = [*negated, *continuous, *(subjunctive + ending for ending in presents)]
    forms += [_prefixed("ن", form) for form in (*negated, *continuous, *(present + ending for ending in presents))]
    futures = [f"{no}خواه{ending} {past}" for no in ("", "ن") for ending in presents]
    return [prefix + form for form in forms] + [f"{prefix} {form}".strip() for form in futures]


def _prefixed(prefix: str, form: str) -> str:
    return prefix + ("یا" + form[1:] if form.startswith("آ") else form)


def _tie(word: str) -> str:
    return "" if word[-1] in NON_JOINERS else ZWNJ


def _sound(word: str) -> str:
    """How the word ends."""
    if word[-1] not in LETTERS:
        return "foreign"
    return (
        "silent"
        if ends_in_silent_heh(word)
        else "vowel"
        if _ends_in_vowel(word)
        else "i"
        if word[-1] == "ی"
        else "consonant"
    )
