"""What check, fix and phrases make of one file. Nothing is written here."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nimfasele.checker import Checker
from nimfasele.cli import decoding, report
from nimfasele.cli.arguments import Options
from nimfasele.cli.sources import MOST_BYTES, read_file
from nimfasele.cli.walk import Job
from nimfasele.errors import InputError, Language, NimfaseleError, SettingsError
from nimfasele.formats import format_of, too_long
from nimfasele.project import Project, find_file, find_project


class Change(NamedTuple):
    before: bytes
    after: bytes


class Outcome(NamedTuple):
    counts: dict[str, int]
    output: bytes = b""
    error: str = ""
    change: Change | None = None


class Runner:
    """Reads each nimfasele.toml once, and builds one checker for it."""

    def __init__(self, options: Options, on_terminal: bool) -> None:
        self.options, self._on_terminal = options, on_terminal
        self._files: dict[Path, Path | None] = {}
        self._projects: dict[Path | None, Project] = {}
        self._checkers: dict[Path | None, Checker] = {}

    def project_for(self, folder: Path) -> Project:
        if folder not in self._files:
            self._files[folder] = find_file(folder)
        file = self._files[folder]
        if file not in self._projects:
            self._projects[file] = find_project(folder)
        return self._projects[file]

    def language_for(self, folder: Path) -> Language:
        try:
            return self.options.language or self.project_for(folder).settings.language
        except (OSError, SettingsError):
            return "en"

    def run(self, job: Job) -> Outcome:
        try:
            return self._run(job)
        except Exception as error:  # even a fault of ours must not stop the other files
            if isinstance(error, decoding.UnknownEncodingError) and not job.named:
                return Outcome({"passed": 1})
            return self.failure(job.path, error)._replace(output=self.given_back(job))

    def failure(self, path: Path, error: Exception) -> Outcome:
        if isinstance(error, NimfaseleError):
            message = error.message(self.language_for(path.parent))
        elif isinstance(error, OSError):
            message = error.strerror or str(error)
        else:
            message = f"internal error, please report it: {error!r:.200}"
        return Outcome({"errors": 1}, error=report.printable(f"{path}: {message}"))

    def given_back(self, job: Job) -> bytes:
        """An editor that filters its text through `fix -` must get the text back whatever goes wrong."""
        return job.piped if job.piped and self.options.command == "fix" and not self.options.diff else b""

    def _checker_for(self, project: Project) -> Checker:
        if project.file not in self._checkers:
            settings = project.settings
            style, language = self.options.style or settings.style, self.options.language or settings.language
            self._checkers[project.file] = Checker(replace(settings, style=style, language=language))
        return self._checkers[project.file]

    def _run(self, job: Job) -> Outcome:
        options, project = self.options, self.project_for(job.path.parent)
        if job.named and job.piped is None and project.excludes(job.path):
            return Outcome({"excluded": 1})
        in_place = options.command == "fix" and not options.diff and job.piped is None
        content = read_file(job.path, MOST_BYTES, in_place) if job.piped is None else job.piped
        if content is None or len(content) > MOST_BYTES:
            raise too_long()
        text, codec = decoding.decode(content, options.encoding)
        format = options.input_format or format_of(job.path if job.piped is None else None, "", project, text)
        checker, page = self._checker_for(project), report.Page(job.path, text, self._on_terminal)
        if options.command == "phrases":
            return Outcome({"files": 1}, page.phrases(checker.noun_phrases(text, format or "plain"), options.format))
        if options.command == "check":
            findings = checker.check(text, format or "plain")
            shown = [finding for finding in findings if finding.confident or options.hints]
            counts = {"files": 1, "findings": len(shown), "hints": len(findings) - len(shown)}
            return Outcome(counts, page.findings(shown, options.format, checker.settings.language))
        if not format:
            raise InputError(
                "not known to be prose, so it is left as it is; a fix could break code or data",
                "معلوم نیست نثر باشد و دست‌نخورده ماند؛ اصلاح ممکن است کد یا داده را خراب کند",
            )
        mended = checker.fix(text, format)
        counts = {"files": 1, "changed": int(mended != text)}
        if options.diff:
            return Outcome(counts, page.diff(mended))
        if not in_place:
            return Outcome(counts, decoding.encode(mended, codec))
        return Outcome(counts, change=Change(content, decoding.encode(mended, codec)) if mended != text else None)
