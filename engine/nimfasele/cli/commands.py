"""What check, fix and phrases do with one file."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from nimfasele.checker import Checker
from nimfasele.cli import decoding, report
from nimfasele.errors import InputError, Language, NimfaseleError, SettingsError
from nimfasele.formats import MOST_CHARACTERS, format_of, too_long
from nimfasele.project import find_project
from nimfasele.settings import Style
from nimfasele.storage import write_atomically

STDIN = Path("-")
MOST_BYTES = 4 * MOST_CHARACTERS


@dataclass(frozen=True)
class Options:
    command: str
    input_format: str | None
    encoding: str
    style: Style | None
    language: Language | None
    on_terminal: bool
    format: str = "text"
    hints: bool = False
    diff: bool = False

    @property
    def summary_kind(self) -> str:
        return "diff" if self.diff else self.command

    def language_for(self, folder: Path) -> Language:
        try:
            return self.language or find_project(folder).settings.language
        except SettingsError:
            return "en"


class Outcome(NamedTuple):
    output: bytes
    counts: dict[str, int]
    error: str = ""


def run_file(path: Path, options: Options) -> Outcome:
    # An editor that filters its text through `fix -` must get the text back whatever goes wrong.
    piped = sys.stdin.buffer.read() if path == STDIN else None
    unchanged = piped if piped and options.command == "fix" and not options.diff else b""
    try:
        project = find_project(path.parent)
        if piped is None and project.excludes(path):
            return Outcome(b"", {"excluded": 1})
        settings = project.settings
        settings = replace(settings, style=options.style or settings.style)
        settings = replace(settings, language=options.language or settings.language)
        text, codec = decoding.decode(_read(path) if piped is None else piped, options.encoding)
        return _run(Checker(settings), path, text, codec, options)
    except (OSError, NimfaseleError) as error:
        return failure(path, error, options)._replace(output=unchanged)


def failure(path: Path, error: Exception, options: Options) -> Outcome:
    if isinstance(error, NimfaseleError):
        message = error.message(options.language_for(path.parent))
    else:
        message = getattr(error, "strerror", None) or str(error)
    return Outcome(b"", {"errors": 1}, report.printable(f"{path}: {message}"))


def _read(path: Path) -> bytes:
    if path.stat().st_size > MOST_BYTES:
        raise too_long()
    return path.read_bytes()


def _run(checker: Checker, path: Path, text: str, codec: str, options: Options) -> Outcome:
    format = options.input_format or format_of(path)
    page = report.Page(path, text, options.on_terminal)
    if options.command == "phrases":
        return Outcome(page.phrases(checker.noun_phrases(text, format or "plain"), options.format), {})
    if options.command == "check":
        findings = checker.check(text, format or "plain")
        shown = [finding for finding in findings if finding.confident or options.hints]
        counts = {"files": 1, "findings": len(shown), "hints": len(findings) - len(shown)}
        return Outcome(page.findings(shown, options.format, checker.settings.language), counts)
    if not format:
        raise InputError(
            f"cannot tell prose from code in a {path.suffix} file; if it is all prose, add --as plain",
            f"قالب {path.suffix} ناشناخته است؛ اگر همهٔ پرونده نثر است، --as plain را بیفزایید",
        )
    mended = checker.fix(text, format)
    counts = {"files": 1, "changed": int(mended != text)}
    if options.diff:
        return Outcome(page.diff(mended), counts)
    if path == STDIN:
        return Outcome(decoding.encode(mended, codec), counts)
    if mended != text:
        if path.read_bytes() != text.encode(codec):
            raise InputError(
                "changed while it was being fixed; run again", "پرونده هنگام اصلاح تغییر کرد؛ دوباره بزنید"
            )
        write_atomically(path, decoding.encode(mended, codec))
    return Outcome(b"", counts)
