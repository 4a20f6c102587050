"""The settings in force for each folder: the editor's, under those of the nearest nimfasele.toml."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from nimfasele import Settings, SettingsError
from nimfasele.errors import Language
from nimfasele.project import Project, find_file, find_project


class InForce(NamedTuple):
    project: Project
    # With a mistake, checking goes on under the last good settings, but nothing is fixed in bulk.
    mistake: SettingsError | None = None


class Projects:
    def __init__(self) -> None:
        self.fix_on_type = False
        self._editor = InForce(Project(None, Settings()))
        self._files: dict[Path, tuple[object, InForce]] = {}

    def set_editor_settings(self, table: object, language: Language) -> None:
        try:
            if not isinstance(table, Mapping):
                raise SettingsError("nimfasele must be a table", "nimfasele باید یک جدول باشد")
            shared = {key: value for key, value in table.items() if value is not None}
            self.fix_on_type = shared.pop("fix_on_type", False) is True
            if shared.get("rules") == []:  # Lua has one empty table for both
                del shared["rules"]
            self._editor = InForce(Project(None, Settings(language=language).overlaid(shared)))
        except SettingsError as error:
            mistake = SettingsError(f"editor settings: {error}", f"تنظیمات ویرایشگر: {error.message('fa')}")
            self._editor = self._editor._replace(mistake=mistake)

    def in_force(self, folder: Path | None) -> InForce:
        """Looks at the disk each time, so that changes apply even in editors that watch no files."""
        file = find_file(folder) if folder else None
        if not file:
            return self._editor
        try:
            status = file.stat()
        except OSError:
            return self._editor
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, self._editor)
        known_stamp, known = self._files.get(file, (None, self._editor))
        if stamp != known_stamp:
            try:
                known = InForce(find_project(file.parent, self._editor.project.settings), self._editor.mistake)
            except SettingsError as error:
                known = InForce(known.project, error)
            self._files[file] = stamp, known
        return known
