"""Finds, reads and adds to a project's nimfasele.toml."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from nimfasele.errors import SettingsError
from nimfasele.settings import Settings
from nimfasele.storage import write_atomically

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FILE_NAME = "nimfasele.toml"


class Project(NamedTuple):
    """The settings for a folder, and the file that they came from."""

    file: Path | None
    settings: Settings

    def excludes(self, path: Path) -> bool:
        if not self.settings.exclude:
            return False
        path = absolute(path)
        root = self.file.parent if self.file else Path(path.anchor)
        return ignore_patterns(self.settings.exclude).match_file(pattern_path(path, root))


def find_project(folder: Path, defaults: Settings | None = None) -> Project:
    """Reads the nearest nimfasele.toml in or above `folder`. It wins over `defaults`."""
    defaults = defaults or Settings()
    file = find_file(folder)
    return Project(file, _overlaid(defaults, file, _read(file)) if file else defaults)


def find_file(folder: Path) -> Path | None:
    folder = absolute(folder)
    return next((file for parent in (folder, *folder.parents) if os.path.isfile(file := parent / FILE_NAME)), None)  # noqa: PTH113


def accept_spelling(file: Path, words: str) -> None:
    def change(document: Any) -> None:
        if words not in document.setdefault("accepted", []):
            document["accepted"].append(words)

    _edit(file, change)


def turn_rule_off(file: Path, rule: str) -> None:
    _edit(file, lambda document: document.setdefault("rules", {}).update({rule: "off"}))


@lru_cache(maxsize=64)
def ignore_patterns(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # slow to import, and most runs do without

    return GitIgnoreSpec.from_lines(lines)


def pattern_path(path: Path, root: Path) -> str:
    """The path as .gitignore patterns in `root` see it."""
    return path.relative_to(root).as_posix() + ("/" if path.is_dir() else "")


def absolute(path: Path) -> Path:
    """Unlike `resolve`, this leaves a symbolic link in the project where the user put it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _read(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8")
    except UnicodeDecodeError as error:
        raise SettingsError(f"{file}: not UTF-8; save it as UTF-8", f"{file}: آن را با UTF-8 ذخیره کنید") from error
    except OSError as error:
        raise SettingsError(f"{file}: {error.strerror}", f"{file}: {error.strerror}") from error


def _overlaid(defaults: Settings, file: Path, content: str) -> Settings:
    import tomllib

    try:
        settings = defaults.overlaid(tomllib.loads(content.removeprefix("\ufeff")))
        if settings.exclude:
            ignore_patterns(settings.exclude)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{file}: not valid TOML: {error}", f"{file}: TOML نادرست است: {error}") from error
    except SettingsError as error:
        raise SettingsError(f"{file}: {error}", f"{file}: {error.message('fa')}") from error
    except ValueError as error:
        raise SettingsError(f"{file}: exclude: {error}", f"{file}: exclude: {error}") from error
    return settings


def _edit(file: Path, change: Callable[[Any], None]) -> None:
    """Keeps the file's comments, layout, line ends and byte order mark."""
    import tomlkit

    content = _read(file) if file.exists() else ""
    _overlaid(Settings(), file, content)
    body = content.removeprefix("\ufeff")
    document = tomlkit.parse(body.replace("\r\n", "\n"))
    change(document)
    changed = tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in body else "\n")
    _overlaid(Settings(), file, changed)
    write_atomically(file, (content.removesuffix(body) + changed).encode("utf-8"))
