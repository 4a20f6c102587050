"""Finds and mends wrong spaces and half-spaces in Persian text. docs/python.md describes this API."""

from nimfasele.checker import Checker
from nimfasele.document import Document
from nimfasele.errors import InputError, NimfaseleError, SettingsError
from nimfasele.findings import Edit, Finding, Phrase, Suggestion
from nimfasele.project import find_project
from nimfasele.settings import Settings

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


def check(text: str, format: str = "plain", settings: Settings | None = None) -> list[Finding]:
    """Every finding, confident or not, in the order of the text."""
    return Checker(settings).check(text, format)


def fix(text: str, format: str = "plain", settings: Settings | None = None, *, clean_up: bool = False) -> str:
    """The text with every confident finding mended. `clean_up` also applies the rules that change letters and marks."""
    return Checker(settings).fix(text, format, clean_up=clean_up)


def noun_phrases(text: str, format: str = "plain", settings: Settings | None = None) -> list[Phrase]:
    """Every noun phrase, one-word ones too, in the order of the text."""
    return Checker(settings).noun_phrases(text, format)
