"""Settings, and the one place where they are checked, whether they come from TOML, an editor or Python."""

import dataclasses
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, get_args

from nimfasele.checks.catalog import RULES
from nimfasele.checks.rule import Level, Style
from nimfasele.config import ignore
from nimfasele.errors import Language, SettingsError
from nimfasele.formats.catalog import FORMATS
from nimfasele.language.word_lists import plain
from nimfasele.text.words import IN_WORD

Key = tuple[str, ...]
FORMAT_VERSION = 1
_LISTS = ("accepted", "preferred", "exclude")
_TABLES = ("rules", "formats", "latex_commands", "replace")


@dataclass(frozen=True)
class Settings:
    style: Style = "default"
    language: Language = "en"
    rules: Mapping[str, Level] = field(default_factory=dict)
    accepted: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    shortest_phrase: int = 2
    preferred: tuple[str, ...] = ()
    ezafe_links: int = 5
    latin_digits: bool = False
    formats: Mapping[str, str] = field(default_factory=dict)
    latex_commands: Mapping[str, str] = field(default_factory=dict)
    phrase_confidence: float = 0.85
    replace: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._check_types()
        _expect_choice(("style",), self.style, get_args(Style))
        _expect_choice(("language",), self.language, get_args(Language))
        for code, level in self.rules.items():
            _expect_known(("rules", code), RULES)
            _expect_choice(("rules", code), level, get_args(Level))
        wrong_forms = {plain(wrong): wrong for wrong in self.replace}
        for wrong, right in self.replace.items():
            if not _is_words(wrong) or not _is_words(right):
                raise _wrong(("replace", wrong), "words, with words for them", "واژه‌ای در برابر واژه‌ای")
            if wrong_forms.get(plain(right), wrong) != wrong:
                raise _mistake(
                    ("replace", wrong), "gives a form that is itself replaced", "صورتی می‌دهد که خود جایگزین می‌شود"
                )
        for pattern in self.exclude:
            _expect_pattern(("exclude",), pattern)
        for pattern, format in self.formats.items():
            _expect_pattern(("formats", pattern), pattern)
            _expect_choice(("formats", pattern), format, FORMATS)

    @cached_property
    def replacements(self) -> frozenset[tuple[str, str]]:
        """The pairs of `replace`, unless its rule is off."""
        return frozenset(self.replace.items() if self.level("replace") != "off" else ())

    def level(self, rule: str) -> Level:
        return self.rules.get(rule) or RULES[rule].level

    def cleaning(self) -> "Settings":
        """These settings with the hints of the clean-up rules raised to warnings."""
        quiet = [code for code, rule in RULES.items() if rule.cleans_up and self.level(code) == "hint"]
        return dataclasses.replace(self, rules={**self.rules, **dict.fromkeys(quiet, "warning")})

    def overlaid(self, table: Mapping[str, Any]) -> "Settings":
        """These settings under those of `table`. Tables are overlaid key by key, and lists add up."""
        table = dict(table)
        if table.pop("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise _wrong(("version",), f"{FORMAT_VERSION} in this release", f"در این نسخه {FORMAT_VERSION}")
        for key in table:
            _expect_known((key,), [known.name for known in fields(self)])
        top = Settings(**table)
        table |= {key: getattr(self, key) + getattr(top, key) for key in _LISTS}
        table |= {key: {**getattr(self, key), **getattr(top, key)} for key in _TABLES}
        return dataclasses.replace(self, **table)

    def _check_types(self) -> None:
        for key in _LISTS:
            items = getattr(self, key)
            if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
                raise _wrong((key,), "a list of strings", "فهرستی از رشته‌ها")
            object.__setattr__(self, key, tuple(items))
        for key in _TABLES:
            if not isinstance(getattr(self, key), Mapping):
                raise _wrong((key,), "a table", "یک جدول")
        for command, standard in self.latex_commands.items():
            if not isinstance(standard, str):
                raise _wrong(("latex_commands", command), "the name of a command", "نام یک فرمان")
        for key, least in (("shortest_phrase", 1), ("ezafe_links", 2)):
            if type(getattr(self, key)) is not int or getattr(self, key) < least:
                raise _wrong((key,), f"a whole number from {least}", f"عددی صحیح و دست‌کم {least}")
        if type(self.phrase_confidence) not in (int, float) or not 0 <= self.phrase_confidence <= 1:
            raise _wrong(("phrase_confidence",), "a number from 0 to 1", "عددی از ۰ تا ۱")
        if not isinstance(self.latin_digits, bool):
            raise _wrong(("latin_digits",), "true or false", "true یا false")


def _is_words(text: object) -> bool:
    """Anything else could be markup, or could end a string in the file that it is written to."""
    return isinstance(text, str) and bool(re.fullmatch(f"(?!_){IN_WORD}+(?:[ -]{IN_WORD}+)*", text.strip()))


def _expect_choice(key: Key, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(f'"{choice}"' for choice in choices)
        raise _wrong(key, f"one of {listed}", f"یکی از {listed}")


def _expect_known(key: Key, known: Collection[str]) -> None:
    if key[-1] not in known:
        listed = ", ".join(known)
        raise _mistake(key, f"is an unknown key; the keys are {listed}", f"کلیدی ناشناخته است؛ کلیدها: {listed}")


def _expect_pattern(key: Key, pattern: str) -> None:
    try:
        ignore.patterns((pattern,))
    except ValueError as error:
        english, persian = f"holds «{pattern}», which is no .gitignore pattern", f"الگوی نادرست «{pattern}» را دارد"
        raise _mistake(key, english, persian) from error


def _wrong(key: Key, english: str, persian: str) -> SettingsError:
    return _mistake(key, f"must be {english}", f"باید {persian} باشد")


def _mistake(key: Key, english: str, persian: str) -> SettingsError:
    name = ".".join(map(str, key))
    return SettingsError(f"{name} {english}", f"{name} {persian}", key)
