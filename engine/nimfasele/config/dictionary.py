"""The writer's own list of accepted spellings, which holds in every project. It has one a line."""

from functools import cache
from pathlib import Path

from platformdirs import user_config_path


@cache
def dictionary_file() -> Path:
    return user_config_path("nimfasele", appauthor=False, roaming=True) / "dictionary.txt"


def spellings_of(content: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, content.removeprefix("\ufeff").splitlines())))


def with_spelling(content: str, words: str) -> str:
    if words in spellings_of(content):
        return content
    line_end = "\r\n" if "\r\n" in content else "\n"
    return content + line_end * (content[-1:] not in ("", "\n")) + words + line_end


def without_spelling(content: str, words: str) -> str:
    return "".join(line for line in content.splitlines(keepends=True) if spellings_of(line) != (words,))
