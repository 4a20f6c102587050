"""Finds the files that the paths on the command line stand for."""

import glob
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from nimfasele.cli.arguments import STDIN, Options
from nimfasele.cli.projects import Projects
from nimfasele.cli.sources import is_code
from nimfasele.config.ignore import Patterns
from nimfasele.config.project import Project, absolute
from nimfasele.errors import SettingsError
from nimfasele.files.word import is_word_file
from nimfasele.formats import VENDORED, in_folder_run


class Job(NamedTuple):
    path: Path
    # Whether the user asked for this very file. One that was only met in a folder may be passed over.
    named: bool
    # The content, if it came from standard input.
    piped: bytes | None = None


class _Ignore(NamedTuple):
    patterns: Patterns
    # The way from the patterns' folder to the one that is being read, such as "docs/old/".
    prefix: str


class Walker:
    def __init__(self, options: Options, projects: Projects, on_error: Callable[[Path, Exception], None]) -> None:
        self._options, self._projects, self._on_error = options, projects, on_error

    def jobs(self) -> list[Job]:
        """Each file once. In a folder, hidden, ignored and linked entries are passed over."""
        unique: dict[str, Job] = {}
        names = (name for argument in self._options.paths if argument != STDIN for name in _expanded(argument))
        for path in map(Path, names):
            try:
                for job in self._jobs_for(path):
                    real = os.path.realpath(job.path)
                    if job.named or real not in unique:
                        unique[real] = job
            except (OSError, SettingsError) as error:
                self._on_error(path, error)
        return list(unique.values())

    def _jobs_for(self, path: Path) -> Iterator[Job]:
        if path.is_dir() and not self._projects.project(path).excludes(path):
            yield from (Job(file, named=False) for file in self._walk(path, _ignores_above(absolute(path))))
        elif not self._options.skip_unknown or self._reads(path, self._projects.project(path.parent)):
            yield Job(path, named=True)

    def _walk(self, folder: Path, outer: list[_Ignore]) -> Iterator[Path]:
        try:
            project, ignores = self._projects.project(folder), _ignores_in(folder, outer)
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except (OSError, SettingsError) as error:
            self._on_error(folder, error)
            return
        for entry in entries:
            path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
            if is_folder:
                wanted = entry.name not in VENDORED
            else:
                wanted = entry.is_file(follow_symlinks=False) and self._reads(path, project)
            if not wanted or entry.name.startswith(".") or _is_ignored(entry, ignores) or project.excludes(path):
                continue
            if is_folder:
                yield from self._walk(path, _entering(entry.name, ignores))
            else:
                yield path

    def _reads(self, file: Path, project: Project) -> bool:
        if is_word_file(file) or self._options.track_changes:
            return is_word_file(file)
        # --as is for documents. Code that was read as one would be damaged.
        return in_folder_run(file, project) and not (self._options.input_format and is_code(file, project))


def _expanded(argument: str) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    if os.path.lexists(argument):
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]"), recursive=True)) or [argument]  # noqa: PTH207


def _ignores_above(folder: Path) -> list[_Ignore]:
    """What the folders between the top of the repository and this one say."""
    if folder == folder.parent or not any(map(_is_repository, folder.parents)):
        return []
    return _entering(folder.name, _ignores_in(folder.parent, _ignores_above(folder.parent)))


def _ignores_in(folder: Path, outer: list[_Ignore]) -> list[_Ignore]:
    """The nearest comes first."""
    if _is_repository(folder):
        outer = _read(folder / ".git/info/exclude")
    return _read(folder / ".gitignore") + outer


def _entering(name: str, ignores: list[_Ignore]) -> list[_Ignore]:
    return [_Ignore(patterns, f"{prefix}{name}/") for patterns, prefix in ignores]


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")


def _read(file: Path) -> list[_Ignore]:
    if not (os.access(file, os.R_OK) and file.is_file()):
        return []
    return [_Ignore(Patterns(file.read_text("utf-8-sig", "surrogateescape").split("\n")), "")]


def _is_ignored(entry: os.DirEntry[str], ignores: list[_Ignore]) -> bool:
    verdicts = (patterns.verdict(prefix + entry.name, entry.is_dir()) for patterns, prefix in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)
