"""The settings in force for each folder: the editor's, under those of the nearest nimfasele.toml."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path

from nimfasele import Checker, Settings, SettingsError
from nimfasele.config.dictionary import dictionary_file
from nimfasele.config.project import Project, find_file, find_project, parse, personal_spellings


@dataclass(frozen=True)
class Switches:
    """The settings that only an editor has."""

    fix_on_type: bool = False
    prose_only: bool = False
    direction_isolates: bool = True


@dataclass(frozen=True)
class Configuration:
    project: Project
    # With a mistake, checking goes on under the last good settings, but nothing is fixed in bulk.
    mistake: SettingsError | None = None
    # The file that holds the mistake, or None for the editor's settings.
    mistaken: Path | None = None

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.project.settings)


class Projects:
    def __init__(self, report: Callable[[Path | None, Configuration], None]) -> None:
        """`report` hears of each new reading of a file, or of the editor's settings (None)."""
        self.switches = Switches()
        self.editor = Configuration(Project(None, Settings()))
        # The text of each nimfasele.toml that is open, which counts rather than the disk's.
        self.open_files: dict[Path, str] = {}
        self._files: dict[Path, tuple[object, Configuration]] = {}
        self._report = report
        # What the editor last sent, and the state of the writer's dictionary then.
        self._sent: tuple[object, Settings] = {}, Settings()
        self._dictionary_stamp: object = None

    def set_editor_settings(self, table: object, defaults: Settings) -> None:
        self._sent, self._dictionary_stamp = (table, defaults), _stamp(dictionary_file())
        try:
            if not isinstance(table, Mapping):
                raise SettingsError("nimfasele must be a table", "nimfasele باید یک جدول باشد")
            # Lua cannot tell an empty table from an empty list.
            shared = {key: value for key, value in table.items() if value not in (None, [])}
            self.switches = Switches(
                **{key.name: _switch(key.name, shared) for key in fields(Switches) if key.name in shared}
            )
            project = Project(None, replace(defaults, accepted=personal_spellings()).overlaid(shared))
            if self.editor != Configuration(project):
                self.editor = Configuration(project)
        except SettingsError as error:
            self.editor = replace(self.editor, mistake=error)
        self._report(None, self.editor)

    def for_folder(self, folder: Path | None) -> Configuration:
        """Looks at the disk each time, so that changes apply even in editors that watch no files."""
        if _stamp(dictionary_file()) != self._dictionary_stamp:
            self.set_editor_settings(*self._sent)
        file = find_file(folder) if folder else None
        return self.of_file(file) if file else self.editor

    def look_again(self) -> None:
        for file in list(self._files):
            self.of_file(file)

    def of_file(self, file: Path) -> Configuration:
        stamp = (self.open_files[file] if file in self.open_files else _stamp(file), self.editor)
        known_stamp, known = self._files.get(file, (None, self.editor))
        if stamp != known_stamp:
            try:
                read = replace(self.editor, project=self._read(file)) if stamp[0] is not None else self.editor
            except SettingsError as error:
                read = Configuration(known.project, error, file)
            # Settings that are as before keep their checker, and so all that it has judged.
            self._files[file] = stamp, (known := known if read == known else read)
            self._report(file, known)
        return known

    def _read(self, file: Path) -> Project:
        defaults = self.editor.project.settings
        if file in self.open_files:
            return Project(file, parse(self.open_files[file], defaults))
        return find_project(file.parent, defaults)


def _switch(key: str, table: dict[str, object]) -> bool:
    if not isinstance(value := table.pop(key), bool):
        raise SettingsError(f"{key} must be true or false", f"{key} باید true یا false باشد")
    return value


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
