"""Finds, reads and adds to a project's nimfasele.toml."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from nimfasele.config import ignore
from nimfasele.config.dictionary import dictionary_file, spellings_of
from nimfasele.config.settings import Settings
from nimfasele.errors import NimfaseleError, SettingsError
from nimfasele.files.storage import write_atomically

FILE_NAME = "nimfasele.toml"


class Project(NamedTuple):
    """The settings for a folder, and the file that they came from."""

    file: Path | None
    settings: Settings

    def excludes(self, path: Path) -> bool:
        return bool(self.settings.exclude) and self._matches(self.settings.exclude, path)

    def mapped_format(self, path: Path) -> str | None:
        """The format that the last matching pattern of `formats` names."""
        rows = reversed(list(self.settings.formats.items()))
        return next((format for pattern, format in rows if self._matches((pattern,), path)), None)

    def _matches(self, lines: tuple[str, ...], path: Path) -> bool:
        path = absolute(path)
        root = self.file.parent if self.file else Path(path.anchor)
        if not path.is_relative_to(root):
            return False
        return ignore.patterns(lines).ignores(path.relative_to(root).as_posix(), os.path.isdir(path))  # noqa: PTH112


def find_project(folder: Path, defaults: Settings | None = None) -> Project:
    """Reads the nearest nimfasele.toml in or above `folder`. It wins over `defaults`, or else the writer's own."""
    file, defaults = find_file(folder), defaults or Settings(accepted=personal_spellings())
    if not file:
        return Project(None, defaults)
    with _naming(file):
        return Project(file, parse(_read(file), defaults))


def personal_spellings() -> tuple[str, ...]:
    with _naming(file := dictionary_file()):
        return spellings_of(_read(file)) if os.path.isfile(file) else ()  # noqa: PTH113


def find_file(folder: Path) -> Path | None:
    folder = absolute(folder)
    return next((file for parent in (folder, *folder.parents) if os.path.isfile(file := parent / FILE_NAME)), None)  # noqa: PTH113


def parse(content: str, defaults: Settings | None = None) -> Settings:
    """The settings that the text of a nimfasele.toml gives."""
    return (defaults or Settings()).overlaid(_table(content))


def with_listed(content: str, key: str, words: str) -> str:
    def add(document: Any) -> None:
        if words not in document.setdefault(key, []):
            document[key].append(words)

    return _changed(content, add)


def with_accepted(content: str, words: str) -> str:
    return with_listed(content, "accepted", words)


def without_listed(content: str, key: str, words: str) -> str:
    return _changed(content, lambda document: words in document.get(key, ()) and document[key].remove(words))


def with_level(content: str, rule: str, level: str | None) -> str:
    """With None, the rule has its default level again."""
    if level is None:
        return _changed(content, lambda document: document.get("rules", {}).pop(rule, None))
    return _changed(content, lambda document: document.setdefault("rules", {}).update({rule: level}))


def edit_file(file: Path, change: Callable[[str], str]) -> tuple[str, str]:
    """Makes the file if there is none. Returns its content before and after."""
    with _naming(file):
        after = change(before := _read(file) if file.exists() else "")
        content = after.encode("utf-8")
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, content)
    return before, after


def absolute(path: Path) -> Path:
    """Unlike `resolve`, this leaves a symbolic link in the project where the user put it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except NimfaseleError as error:
        place = (error.key, error.line) if isinstance(error, SettingsError) else ((), None)
        raise SettingsError(f"{file}: {error}", f"{file}: {error.message('fa')}", *place) from error


def _read(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8")
    except UnicodeDecodeError as error:
        raise SettingsError("not UTF-8; save it as UTF-8", "آن را با UTF-8 ذخیره کنید") from error
    except OSError as error:
        raise SettingsError(str(error.strerror), str(error.strerror)) from error


@lru_cache(maxsize=8)
def _table(content: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(content.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        # Before Python 3.14, only the message gives the line. It gives none for the end of the text.
        named = re.search(r"at line (\d+)", str(error))
        line = int(named[1]) if named else content.rstrip().count("\n") + 1
        raise SettingsError(f"not valid TOML: {error}", f"TOML نادرست است: {error}", line=line) from error


def _changed(content: str, change: Callable[[Any], object]) -> str:
    """Keeps the comments, layout, line ends and byte order mark. Text with a mistake is refused."""
    import tomlkit

    parse(content)
    body = content.removeprefix("\ufeff")
    document = tomlkit.parse(body.replace("\r\n", "\n"))
    change(document)
    changed = tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in body else "\n")
    parse(changed)
    return content.removesuffix(body) + changed
