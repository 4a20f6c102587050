"""Finds the documents in a folder."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from nimfasele.errors import SettingsError
from nimfasele.formats import format_of
from nimfasele.project import absolute, find_project, ignore_patterns, pattern_path

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

Ignores = list[tuple[Path, "GitIgnoreSpec"]]
OnError = Callable[[Path, Exception], None]


def walk(path: Path, on_error: OnError) -> Iterator[Path]:
    """A file is yielded as it is. In a folder, hidden, ignored and linked entries are passed over."""
    try:
        if str(path) == "-" or not path.is_dir():
            yield path
            return
        folders = [absolute(path), *absolute(path).parents]
        top = next((index for index, folder in enumerate(folders) if (folder / ".git").exists()), 0)
        yield from _walk(path, [ignore for parent in folders[top:0:-1] for ignore in _ignores_in(parent)], on_error)
    except OSError as error:
        on_error(path, error)


def _walk(folder: Path, ignores: Ignores, on_error: OnError) -> Iterator[Path]:
    try:
        project = find_project(folder)
        ignores = ignores + _ignores_in(absolute(folder))
        entries = sorted(folder.iterdir())
    except (OSError, SettingsError) as error:
        on_error(folder, error)
        return
    for entry in entries:
        if entry.name.startswith(".") or entry.is_symlink() or _is_ignored(entry, ignores) or project.excludes(entry):
            continue
        if entry.is_dir():
            yield from _walk(entry, ignores, on_error)
        elif format_of(entry) and entry.suffix and entry.is_file():
            yield entry


def _ignores_in(folder: Path) -> Ignores:
    file = folder / ".gitignore"
    if not file.is_file():
        return []
    lines = file.read_text("utf-8-sig", "surrogateescape").splitlines()
    return [(folder, ignore_patterns(tuple(filter(_is_pattern, lines))))]


def _is_pattern(line: str) -> bool:
    """Git passes over a line that it cannot read."""
    try:
        ignore_patterns((line,))
    except ValueError:
        return False
    return True


def _is_ignored(entry: Path, ignores: Ignores) -> bool:
    """The nearest .gitignore that speaks of the entry decides."""
    verdicts = (spec.check_file(pattern_path(absolute(entry), root)).include for root, spec in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)
