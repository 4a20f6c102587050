"""The errors that a user can mend. Each carries its message in both languages."""

from typing import Literal

Language = Literal["en", "fa"]


class NimfaseleError(Exception):
    def __init__(self, english: str, persian: str) -> None:
        super().__init__(english, persian)

    def __str__(self) -> str:
        return self.message("en")

    def message(self, language: Language) -> str:
        return str(self.args[language == "fa"])


class SettingsError(NimfaseleError):
    """A settings file, or an editor's settings, cannot be used. `key` or `line` says where the mistake is."""

    def __init__(self, english: str, persian: str, key: tuple[str, ...] = (), line: int | None = None) -> None:
        super().__init__(english, persian)
        self.key, self.line = key, line


class InputError(NimfaseleError):
    """A text cannot be read or checked."""
