"""Settings, and how a table of them from TOML or from an editor is checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, get_args

from nimfasele.errors import Language, SettingsError
from nimfasele.rules import RULES, Level

Style = Literal["default", "strict"]
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Settings:
    style: Style = "default"
    language: Language = "en"
    rules: Mapping[str, Level] = field(default_factory=dict)
    accepted: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    shortest_phrase: int = 2

    def __post_init__(self) -> None:
        _expect_choice("style", self.style, get_args(Style))
        _expect_choice("language", self.language, get_args(Language))
        if not isinstance(self.rules, Mapping):
            raise _wrong("rules", "a table", "یک جدول")
        for code, level in self.rules.items():
            _expect_known(f"rules.{code}", code, list(RULES))
            _expect_choice(f"rules.{code}", level, get_args(Level))
        for key in ("accepted", "exclude"):
            items = getattr(self, key)
            if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
                raise _wrong(key, "a list of strings", "فهرستی از رشته‌ها")
            object.__setattr__(self, key, tuple(items))
        if type(self.shortest_phrase) is not int or self.shortest_phrase < 1:
            raise _wrong("shortest_phrase", "a whole number from 1", "عددی صحیح و دست‌کم ۱")

    def level(self, rule: str) -> Level:
        return self.rules.get(rule) or RULES[rule].level

    def overlaid(self, table: Mapping[str, Any]) -> "Settings":
        """These settings under those of `table`. Rules are overlaid one by one, and lists add up."""
        table = dict(table)
        if table.pop("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise _wrong("version", f"{FORMAT_VERSION} in this release", f"در این نسخه {FORMAT_VERSION}")
        for key in table:
            _expect_known(key, key, [known.name for known in fields(self)])
        top = Settings(**table)
        table["rules"] = {**self.rules, **top.rules}
        table["accepted"], table["exclude"] = self.accepted + top.accepted, self.exclude + top.exclude
        return replace(self, **table)


def _expect_choice(key: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        listed = ", ".join(f'"{choice}"' for choice in choices)
        raise _wrong(key, f"one of {listed}", f"یکی از {listed}")


def _expect_known(key: str, name: str, known: list[str]) -> None:
    if name not in known:
        listed = ", ".join(known)
        raise SettingsError(f"unknown key {key}; the keys are {listed}", f"کلید {key} ناشناخته است؛ کلیدها: {listed}")


def _wrong(key: str, english: str, persian: str) -> SettingsError:
    return SettingsError(f"{key} must be {english}", f"{key} باید {persian} باشد")
