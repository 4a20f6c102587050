"""What check, fix and phrases make of one file. Nothing is written here."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nimfasele import word
from nimfasele.checker import Checker
from nimfasele.cli import decoding, report
from nimfasele.cli.arguments import Options
from nimfasele.cli.sources import Source, TextSource, WordSource, read_file
from nimfasele.cli.walk import Job
from nimfasele.errors import InputError, Language, NimfaseleError, SettingsError
from nimfasele.formats import MOST_CHARACTERS, format_of, too_long
from nimfasele.project import Project, find_file, find_project

MOST_BYTES = 4 * MOST_CHARACTERS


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
            if isinstance(error, decoding.UnknownEncodingError) and self._may_pass_over(job):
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

    def _may_pass_over(self, job: Job) -> bool:
        return not job.named or (self.options.skip_unknown and job.piped is None)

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
        content, source, format = self._open(job, project)
        checker = self._checker_for(project)
        page = report.Page(job.path, source, checker.settings.language, self._on_terminal)
        if options.command == "phrases":
            return Outcome({"files": 1}, page.phrases(checker.noun_phrases(source.text, format), options.format))
        findings = checker.check(source.text, format)
        if options.command == "check":
            shown = [finding for finding in findings if finding.confident or options.hints]
            counts = {"files": 1, "findings": len(shown), "hints": len(findings) - len(shown)}
            return Outcome(counts, page.findings(shown, options.format))
        edits = [finding.edit for finding in findings if finding.confident]
        counts = {"files": 1, "changed": int(bool(edits))}
        if options.diff:
            return Outcome(counts, page.diff(edits))
        if job.piped is not None:
            return Outcome(counts, source.edited(edits))
        return Outcome(counts, change=Change(content, source.edited(edits)) if edits else None)

    def _open(self, job: Job, project: Project) -> tuple[bytes, Source, str]:
        options, is_word = self.options, word.is_word_file(job.path)
        most = word.MOST_BYTES if is_word else MOST_BYTES
        to_rewrite = options.command == "fix" and not options.diff
        content = read_file(job.path, most, to_rewrite) if job.piped is None else job.piped
        if content is None or len(content) > most:
            raise word.too_large(most) if is_word else too_long()
        if is_word:
            return content, WordSource(content, options.track_changes), "plain"
        if options.track_changes:
            raise InputError("--track-changes is for Word files only", "--track-changes تنها برای پرونده‌های Word است")
        source = TextSource(content, options.encoding)
        format = options.input_format or format_of(job.path if job.piped is None else None, "", project, source.text)
        if not format and options.command == "fix":
            raise InputError(
                "not known to be prose, so it is left as it is; a fix could break code or data",
                "معلوم نیست نثر باشد و دست‌نخورده ماند؛ اصلاح ممکن است کد یا داده را خراب کند",
            )
        return content, source, format or "plain"
