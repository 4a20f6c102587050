"""The settings and the checker for each folder of a run."""

from dataclasses import replace
from pathlib import Path

from nimfasele.checker import Checker
from nimfasele.checks.consistency.rule import CONSISTENCY
from nimfasele.checks.ezafe_chain import EZAFE_CHAIN
from nimfasele.cli.arguments import Options
from nimfasele.cli.forks import in_forks
from nimfasele.config.project import FILE_NAME, Project, absolute, edit_file, find_file, find_project, with_accepted
from nimfasele.errors import Language, SettingsError

# Only to count their hints, these would treble the time of a check.
_COSTLY_ADVICE = (CONSISTENCY, EZAFE_CHAIN)


class Projects:
    """Reads each nimfasele.toml once, and builds one checker for it."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._files: dict[Path, Path | None] = {}
        self._projects: dict[Path | None, Project] = {}
        self._checkers: dict[Path | None, Checker] = {}

    def project(self, folder: Path) -> Project:
        if folder not in self._files:
            self._files[folder] = find_file(folder)
        file = self._files[folder]
        if file not in self._projects:
            self._projects[file] = find_project(folder)
        return self._projects[file]

    def checker(self, folder: Path) -> Checker:
        options, (file, settings) = self._options, self.project(folder)
        if file not in self._checkers:
            style, language = options.style or settings.style, options.language or settings.language
            settings = replace(settings, style=style, language=language)
            if options.command == "check" and not options.hints:
                unshown = {rule.code: "off" for rule in _COSTLY_ADVICE if settings.level(rule.code) == "hint"}
                settings = settings.overlaid({"rules": unshown})
            self._checkers[file] = Checker(settings.cleaning() if options.clean_up else settings, run_batches=in_forks)
        return self._checkers[file]

    def language(self, folder: Path) -> Language:
        try:
            return self._options.language or self.project(folder).settings.language
        except SettingsError:
            return "en"

    def accept(self, folder: Path, spelling: str) -> Path:
        """Returns the file that now holds it. A new one goes in the current folder, if that is above this one."""
        top = Path.cwd() if absolute(folder).is_relative_to(Path.cwd()) else folder
        file = self.project(folder).file or top / FILE_NAME
        edit_file(file, lambda content: with_accepted(content, spelling))
        self._files, self._projects, self._checkers = {}, {}, {}
        return file
