"""What each command makes of one file. The files themselves are not written here."""

from pathlib import Path
from typing import NamedTuple

from nimfasele.cli import report
from nimfasele.cli.arguments import Options
from nimfasele.cli.interactive import Interview
from nimfasele.cli.projects import Projects
from nimfasele.cli.sources import Source, TextSource, WordSource, is_code, is_data_table, read_file
from nimfasele.cli.walk import Job
from nimfasele.config.project import Project
from nimfasele.document import Document
from nimfasele.errors import InputError, NimfaseleError
from nimfasele.files import word
from nimfasele.formats import FORMATS, MOST_CHARACTERS, format_of, has_persian, too_long

MOST_BYTES = 4 * MOST_CHARACTERS


class Change(NamedTuple):
    before: bytes
    after: bytes


class Outcome(NamedTuple):
    counts: dict[str, int]
    output: bytes = b""
    error: str = ""
    change: Change | None = None
    # How often the file uses each spelling.
    usage: dict[str, int] | None = None


class _Input(NamedTuple):
    content: bytes
    source: Source
    format: str


class Runner:
    def __init__(self, options: Options, projects: Projects, on_terminal: bool) -> None:
        self.interview = Interview(projects)
        self._options, self._projects, self._on_terminal = options, projects, on_terminal

    def run(self, job: Job) -> Outcome:
        try:
            return self._run(job)
        except Exception as error:  # even a fault of ours must not stop the other files
            # An editor that filters its text through `fix -` must get the text back.
            return self.failure(job.path, error)._replace(output=self._as_it_came(job))

    def failure(self, path: Path, error: Exception) -> Outcome:
        if isinstance(error, NimfaseleError):
            message = error.message(self._projects.language(path.parent))
        elif isinstance(error, OSError):
            message = error.strerror or str(error)
        else:
            message = f"internal error, please report it: {error!r:.200}"
        return Outcome({"errors": 1}, error=report.printable(f"{path}: {message}"))

    def _run(self, job: Job) -> Outcome:
        options, project = self._options, self._projects.project(job.path.parent)
        if job.named and job.piped is None and project.excludes(job.path):
            return Outcome({"excluded": 1})
        is_incidental = job.piped is None and (options.skip_unknown or not job.named)
        try:
            content, source, format = self._open(job, project)
        except InputError as error:
            if is_incidental and is_code(job.path, project):
                return self.failure(job.path, error)._replace(counts={"passed": 1})
            raise
        if not has_persian(source.text):
            return Outcome({"files": 1}, self._as_it_came(job))
        if is_incidental and is_data_table(source.text, format):
            return Outcome({"passed": 1})
        if options.command == "fix" and not options.interactive and FORMATS[format].is_source_code:
            return Outcome({"files": 1, "passed": 1}, self._as_it_came(job))
        return self._apply_command(job, content, source, format)

    def _apply_command(self, job: Job, content: bytes, source: Source, format: str) -> Outcome:
        options = self._options
        path = job.path if job.piped is None else None
        document = self._projects.checker(job.path.parent).document(source.text, format, path)
        page = report.Page(job.path, source, document.checker.settings.language, self._on_terminal)
        if options.command == "phrases":
            return Outcome({"files": 1}, page.phrases(document.phrases(), options.format))
        if options.command == "spellings":
            return Outcome({"files": 1}, usage=document.usage())
        if options.command == "check":
            return self._check(document, page)
        edits = self.interview.edits(document, page, job.path.parent) if options.interactive else document.edits()
        counts = {"files": 1, "changed": int(bool(edits))}
        if options.diff:
            return Outcome(counts, page.diff(edits))
        if job.piped is not None:
            return Outcome(counts, source.edited(edits))
        return Outcome(counts, change=Change(content, source.edited(edits)) if edits else None)

    def _check(self, document: Document, page: report.Page) -> Outcome:
        findings = document.findings()
        shown = [finding for finding in findings if finding.level != "hint" or self._options.hints]
        counts = {"files": 1, "findings": len(shown), "hints": len(findings) - len(shown)}
        return Outcome(counts, page.findings(shown, self._options.format))

    def _as_it_came(self, job: Job) -> bytes:
        return job.piped if job.piped and self._options.command == "fix" and not self._options.diff else b""

    def _open(self, job: Job, project: Project) -> _Input:
        options, is_word = self._options, word.is_word_file(job.path)
        most = word.MOST_BYTES if is_word else MOST_BYTES
        to_rewrite = options.command == "fix" and not options.diff
        content = read_file(job.path, most, to_rewrite) if job.piped is None else job.piped
        if content is None or len(content) > most:
            raise word.too_large(most) if is_word else too_long()
        if is_word or content.startswith(word.COMPOUND_FILE):
            return _Input(content, WordSource(content, options.track_changes), "plain")
        if options.track_changes:
            raise InputError("--track-changes is for Word files only", "--track-changes تنها برای پرونده‌های Word است")
        source = TextSource(content, options.encoding)
        if len(source.text) > MOST_CHARACTERS:
            raise too_long()
        format = options.input_format or format_of(job.path if job.piped is None else None, "", project, source.text)
        if not format and options.command == "fix":
            raise InputError(
                "not known to be prose, so it is left as it is; a fix could break code or data",
                "معلوم نیست نثر باشد و دست‌نخورده ماند؛ اصلاح ممکن است کد یا داده را خراب کند",
            )
        return _Input(content, source, format or "plain")
