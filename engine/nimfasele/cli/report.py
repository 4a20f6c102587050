"""How results are printed."""

import json
import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from nimfasele.characters import ZWNJ
from nimfasele.errors import Language
from nimfasele.findings import VISIBLE_ZWNJ, Finding, Phrase

EXCERPT_REACH = 40
DIFF_CONTEXT = 2

_LINE_END = re.compile(r"\r\n?|\n")
_CONTROL = re.compile("[\x00-\x08\n-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_GITHUB_LEVELS = {"hint": "notice", "info": "notice", "warning": "warning", "error": "error"}
_GITHUB_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A", ":": "%3A", ",": "%2C"})
_SUMMARY = {
    "en": {
        "files": "Files read: {}.",
        "check": "Findings: {findings}.",
        "fix": "Files mended: {changed}.",
        "diff": "Files that would change: {changed}.",
        "hints": "Doubtful findings, shown by --hints: {}.",
        "excluded": "Excluded by nimfasele.toml: {}.",
        "passed": "Passed over as too large or not text: {}.",
        "errors": "Errors: {}.",
    },
    "fa": {
        "files": "پرونده‌های خوانده‌شده: {}.",
        "check": "یافته‌ها: {findings}.",
        "fix": "پرونده‌های اصلاح‌شده: {changed}.",
        "diff": "پرونده‌هایی که تغییر می‌کنند: {changed}.",
        "hints": "یافته‌های نامطمئن، با --hints: {}.",
        "excluded": "کنارگذاشته در nimfasele.toml: {}.",
        "passed": "نخوانده، چون بسیار بزرگ است یا متن نیست: {}.",
        "errors": "خطاها: {}.",
    },
}


def summary(totals: Mapping[str, int], kind: str, language: Language) -> str:
    words = _SUMMARY[language]
    extras = [words[key].format(totals[key]) for key in ("hints", "excluded", "passed", "errors") if totals[key]]
    return " ".join([words["files"].format(totals["files"]), words[kind].format_map(totals), *extras])


def printable(text: str) -> str:
    """A user's text must not steer the terminal or start a new line."""
    return _CONTROL.sub("\ufffd", text)


class Page:
    """The report on one text."""

    def __init__(self, path: Path, text: str, on_terminal: bool) -> None:
        self._path, self._text, self._on_terminal = str(path), text, on_terminal
        self._highlight = "\x1b[1;4m{}\x1b[0m" if on_terminal and not os.environ.get("NO_COLOR") else "⟦{}⟧"

    def findings(self, findings: Iterable[Finding], format: str, language: Language) -> bytes:
        write = {"text": self._as_text, "json": self._as_json, "github": self._as_annotation}[format]
        return _lines(write(finding, finding.message(language)) for finding in findings)

    def phrases(self, phrases: Iterable[Phrase], format: str) -> bytes:
        if format == "json":
            return _lines(_json(self._place(phrase.start) | phrase._asdict()) for phrase in phrases)
        return _lines(printable(f"{self._heading(phrase.start)} {phrase.text}") for phrase in phrases)

    def diff(self, mended: str) -> bytes:
        """A unified diff. A fix keeps every line in its place, so there is nothing to align."""
        old, new = (re.findall(r".*\n|.+", text) for text in (self._text, mended))
        hunks: list[list[int]] = []
        for index in (index for index, line in enumerate(old) if line != new[index]):
            if not hunks or index - DIFF_CONTEXT > hunks[-1][1]:
                hunks.append([max(0, index - DIFF_CONTEXT), 0])
            hunks[-1][1] = min(len(old), index + DIFF_CONTEXT + 1)
        lines = [f"--- {self._path}", f"+++ {self._path}"] if hunks else []
        for first, after in hunks:
            lines.append(f"@@ -{first + 1},{after - first} +{first + 1},{after - first} @@")
            for before, now in zip(old[first:after], new[first:after], strict=True):
                lines += _diff_lines([" " + before] if before == now else ["-" + before, "+" + now])
        if self._on_terminal:
            return _lines(printable(line.rstrip("\r")).replace(ZWNJ, VISIBLE_ZWNJ) for line in lines)
        return _lines(lines)

    def _as_text(self, finding: Finding, message: str) -> str:
        start, end = finding.start, finding.end
        before = _LINE_END.split(self._text[max(0, start - EXCERPT_REACH) : start])[-1].lstrip("\ufeff \t")
        after = _LINE_END.split(self._text[end : end + EXCERPT_REACH])[0]
        if len(before) == EXCERPT_REACH:
            before = "… " + before.partition(" ")[2]
        if len(after) == EXCERPT_REACH:
            after = after.rpartition(" ")[0] + " …"
        excerpt = printable(before) + self._highlight.format(printable(finding.written)) + printable(after)
        return printable(f"{self._heading(start)} {finding.level}[{finding.rule}] {message}") + f"\n    {excerpt}"

    def _as_json(self, finding: Finding, message: str) -> str:
        details = {"edit": finding.edit._asdict(), "message": message}
        return _json(self._place(finding.start) | finding._asdict() | details)

    def _as_annotation(self, finding: Finding, message: str) -> str:
        line, column = self._position(finding.start)
        place = f"file={self._path.translate(_GITHUB_ESCAPES)},line={line},col={column}"
        place += f",endColumn={column + finding.end - finding.start},title=nimfasele {finding.rule}"
        return f"::{_GITHUB_LEVELS[finding.level]} {place}::{message.replace('%', '%25')}"

    def _heading(self, offset: int) -> str:
        return "{}:{}:{}:".format(self._path, *self._position(offset))

    def _place(self, offset: int) -> dict[str, object]:
        line, column = self._position(offset)
        return {"path": self._path, "line": line, "column": column}

    def _position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [int(self._text.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(self._text))]


def _diff_lines(lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield line.removesuffix("\n")
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"


def _json(fields: Mapping[str, object]) -> str:
    # Readers that split lines by Unicode's rules would cut a record at these.
    return re.sub("[\x85\u2028\u2029\udc80-\udcff]", lambda raw: f"\\u{ord(raw[0]):04x}", _encode_json(fields))


_encode_json = json.JSONEncoder(ensure_ascii=False).encode


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "surrogateescape")
