"""Finds and mends wrong spaces and half-spaces in Persian text. docs/python.md describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nimfasele.checker import Checker, check, fix, noun_phrases
    from nimfasele.config.project import find_project
    from nimfasele.config.settings import Settings
    from nimfasele.document import Document
    from nimfasele.errors import InputError, NimfaseleError, SettingsError
    from nimfasele.findings import Finding, Phrase, Suggestion
    from nimfasele.text.edits import Edit

__all__ = [
    "Checker",
    "Document",
    "Edit",
    "Finding",
    "InputError",
    "NimfaseleError",
    "Phrase",
    "Settings",
    "SettingsError",
    "Suggestion",
    "check",
    "find_project",
    "fix",
    "noun_phrases",
]


def __getattr__(name: str) -> Any:
    """Nothing is imported until it is used, so that a program can set up numpy's threads before numpy loads."""
    for module in ("errors", "findings", "config.project", "checker") if name in __all__ else ():
        if name in (names := vars(import_module(f"{__name__}.{module}"))):
            return names[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
