"""How results are printed."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from nimfasele.checks.catalog import RULES
from nimfasele.cli.sources import LINE_END, Place, Source, WordSource
from nimfasele.errors import Language
from nimfasele.findings import VISIBLE_ZWNJ, Finding, Phrase, Suggestion, number, visible
from nimfasele.text.characters import CLOSER, MARKUP, ZWNJ
from nimfasele.text.edits import Edit, apply_edits

EXCERPT_REACH = 40
DIFF_CONTEXT = 2
FIRST_HINTS = 5

_CONTROL = re.compile("[\x00-\x08\n-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# Readers that split lines by Unicode's rules would cut a record at the first three.
_UNSAFE_IN_JSON = re.compile("[\x85\u2028\u2029\udc80-\udcff]")
_GITHUB_LEVELS = {"hint": "notice", "info": "notice", "warning": "warning", "error": "error"}
_GITHUB_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A", ":": "%3A", ",": "%2C"})
_PARAGRAPH = {"en": "{}, paragraph {}", "fa": "{}، بند {}"}
_MORE = {
    "en": "And {} more like these. `--format json` lists all.",
    "fa": "و {} مورد دیگر مانند این‌ها. `--format json` همه را نشان می‌دهد.",
}
_SUMMARY = {
    "en": {
        "files": "Files read: {}.",
        "check": "Findings: {findings}.",
        "fix": "Files mended: {changed}.",
        "diff": "Files that would change: {changed}.",
        "spellings": "Things spelled in several ways: {mixed}.",
        "hints": "Doubtful findings, shown by --hints: {}.",
        "excluded": "Excluded by nimfasele.toml: {}.",
        "passed": "Code or data passed over: {}.",
        "errors": "Errors: {}.",
    },
    "fa": {
        "files": "پرونده‌های خوانده‌شده: {}.",
        "check": "یافته‌ها: {findings}.",
        "fix": "پرونده‌های اصلاح‌شده: {changed}.",
        "diff": "پرونده‌هایی که تغییر می‌کنند: {changed}.",
        "spellings": "واژه‌های چنداملایی: {mixed}.",
        "hints": "یافته‌های نامطمئن، با --hints: {}.",
        "excluded": "کنارگذاشته در nimfasele.toml: {}.",
        "passed": "کد یا دادهٔ خوانده‌نشده: {}.",
        "errors": "خطاها: {}.",
    },
}


def summary(totals: Mapping[str, int], kind: str, language: Language) -> str:
    words = _SUMMARY[language]
    extras = [words[key].format(totals[key]) for key in ("hints", "excluded", "passed", "errors") if totals[key]]
    return " ".join([words["files"].format(totals["files"]), words[kind].format_map(totals), *extras])


def spellings(groups: Iterable[Mapping[str, Mapping[int, int]]], paths: Sequence[Path], format: str) -> bytes:
    """A group gives, for each way to spell one thing, its count in each of the paths. The commonest comes first."""
    lines = []
    for group in groups:
        files = {way: {str(paths[index]): count for index, count in uses.items()} for way, uses in group.items()}
        totals = {way: sum(uses.values()) for way, uses in group.items()}
        if format == "json":
            lines.append(
                _json({"spellings": [{"text": way, "count": totals[way], "files": files[way]} for way in group]})
            )
            continue
        lines.append(", ".join(f"«{visible(way)}» {count}" for way, count in totals.items()))
        for rarer in list(group)[1:]:
            lines += (printable(f"    {path}: «{visible(rarer)}» {count}") for path, count in files[rarer].items())
    return _lines(lines)


def printable(text: str) -> str:
    """A user's text must not steer the terminal or start a new line."""
    return _CONTROL.sub("\ufffd", text)


class Page:
    """The report on one text."""

    def __init__(self, path: Path, source: Source, language: Language, on_terminal: bool) -> None:
        self._path, self._source, self.language, self._on_terminal = str(path), source, language, on_terminal
        self._highlight = "\x1b[1;4m{}\x1b[0m" if on_terminal and not os.environ.get("NO_COLOR") else "⟦{}⟧"

    def findings(self, findings: Iterable[Finding], format: str) -> bytes:
        """But for JSON, a flood of one clean-up rule's hints is folded into a few and a count."""
        write = {"text": self._as_text, "json": self._as_json, "github": self._as_annotation}[format]
        lines, hints = [], Counter[str]()
        for finding in findings:
            is_rationed = format != "json" and finding.level == "hint" and RULES[finding.rule].is_rationed
            hints[finding.rule] += is_rationed
            if not is_rationed or hints[finding.rule] <= FIRST_HINTS:
                lines.append(write(finding, finding.message(self.language)))
        for rule, count in hints.items():
            if count > FIRST_HINTS:
                more = _MORE[self.language].format(number(count - FIRST_HINTS, self.language))
                where = f"::notice file={self._path.translate(_GITHUB_ESCAPES)},title=nimfasele {rule}::"
                lines.append(where + more if format == "github" else printable(f"{self._path}: hint[{rule}] {more}"))
        return self._shown(lines)

    def phrases(self, phrases: Iterable[Phrase], format: str) -> bytes:
        if format == "json":
            return self._shown(_json(self._place(phrase.start) | phrase._asdict()) for phrase in phrases)
        return self._shown(f"{self._heading(phrase.start)} {_in_one_line(phrase.text)}" for phrase in phrases)

    def diff(self, edits: Sequence[Edit]) -> bytes:
        """A fix keeps every line in its place, so there is nothing to align."""
        text = self._source.text
        old, new = (re.findall(r".*\n|.+", each) for each in (text, apply_edits(text, edits)))
        hunks = self._paragraphs(old, new) if isinstance(self._source, WordSource) else _hunks(old, new)
        lines = [f"--- {self._path}", f"+++ {self._path}", *hunks] if edits else []
        if self._on_terminal:
            return self._shown(printable(line.rstrip("\r")).replace(ZWNJ, VISIBLE_ZWNJ) for line in lines)
        return self._shown(lines)

    def _shown(self, lines: Iterable[str]) -> bytes:
        """A Word file's text has stand-ins for the marks of notes and fields."""
        if isinstance(self._source, WordSource):
            lines = (line.replace(MARKUP, "").replace(CLOSER, "") for line in lines)
        return _lines(lines)

    def _paragraphs(self, old: list[str], new: list[str]) -> Iterator[str]:
        for offset, before, now in zip(accumulate(map(len, old), initial=0), old, new, strict=False):
            if before != now:
                yield f"@@ {self._paragraph(self._source.place(offset))} @@"
                yield from _diff_lines(["-" + before, "+" + now])

    def _as_text(self, finding: Finding, message: str) -> str:
        text, start, end = self._source.text, finding.start, finding.end
        before = LINE_END.split(text[max(0, start - EXCERPT_REACH) : start])[-1].lstrip("\ufeff \t")
        after = LINE_END.split(text[end : end + EXCERPT_REACH])[0]
        if len(before) == EXCERPT_REACH:
            before = "… " + before.partition(" ")[2]
        if len(after) == EXCERPT_REACH:
            after = after.rpartition(" ")[0] + " …"
        excerpt = _in_one_line(before) + self._highlight.format(_in_one_line(finding.written)) + _in_one_line(after)
        lines = [f"{self._heading(start)} {finding.level}[{finding.rule}] {_in_one_line(message)}", excerpt]
        if len(finding.suggestions) > 1:
            titles = (each.title(self.language) for each in finding.suggestions)
            lines += (f"[{number}] {_in_one_line(title)}" for number, title in enumerate(titles, 1))
        lines += (f"{self._heading(at)} {_in_one_line(text[at:to])}" for at, to in finding.related)
        return "\n    ".join(lines)

    def _as_json(self, finding: Finding, message: str) -> str:
        details = {
            "confident": finding.confident,
            "edit": finding.edit._asdict(),
            "message": message,
            "suggestions": list(map(_suggestion_fields, finding.suggestions)),
            "related": [self._place(start) | {"start": start, "end": end} for start, end in finding.related],
        }
        return _json(self._place(finding.start) | finding._asdict() | details)

    def _as_annotation(self, finding: Finding, message: str) -> str:
        first, last = self._source.place(finding.start), self._source.place(finding.end)
        where = f"file={self._path.translate(_GITHUB_ESCAPES)}"
        if first.part:
            message = f"{self._paragraph(first)}: {message}"
        elif first.line == last.line:
            where += f",line={first.line},col={first.column},endColumn={last.column}"
        else:  # GitHub takes no columns then
            where += f",line={first.line},endLine={last.line}"
        message = _in_one_line(message).replace("%", "%25")
        return f"::{_GITHUB_LEVELS[finding.level]} {where},title=nimfasele {finding.rule}::{message}"

    def _heading(self, offset: int) -> str:
        place = self._source.place(offset)
        where = f" {self._paragraph(place)}" if place.part else f"{place.line}:{place.column}"
        return printable(f"{self._path}:{where}:")

    def _paragraph(self, place: Place) -> str:
        return _PARAGRAPH[self.language].format(place.part, place.line)

    def _place(self, offset: int) -> dict[str, object]:
        line, column, part = self._source.place(offset)
        in_word: dict[str, object] = {"part": part, "paragraph": line} if part else {}
        return {"path": self._path, "line": line, "column": column, **in_word}


def _suggestion_fields(suggestion: Suggestion) -> dict[str, object]:
    """To repeat the edits of "change all" on each of its findings would make the report quadratic."""
    edits = {"edits": [edit._asdict() for edit in suggestion.edits]} if suggestion.places == 1 else {}
    return {"mended": suggestion.mended, "places": suggestion.places, **edits}


def _in_one_line(text: str) -> str:
    return text if text.isprintable() else printable(LINE_END.sub("↵", text))


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    """Of a unified diff."""
    hunks: list[list[int]] = []
    for index in (index for index, line in enumerate(old) if line != new[index]):
        if not hunks or index - DIFF_CONTEXT > hunks[-1][1]:
            hunks.append([max(0, index - DIFF_CONTEXT), 0])
        hunks[-1][1] = min(len(old), index + DIFF_CONTEXT + 1)
    for first, after in hunks:
        yield f"@@ -{first + 1},{after - first} +{first + 1},{after - first} @@"
        for before, now in zip(old[first:after], new[first:after], strict=True):
            yield from _diff_lines([" " + before] if before == now else ["-" + before, "+" + now])


def _diff_lines(lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield line.removesuffix("\n")
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"


def _json(fields: Mapping[str, object]) -> str:
    return _UNSAFE_IN_JSON.sub(lambda raw: f"\\u{ord(raw[0]):04x}", _encode_json(fields))


_encode_json = json.JSONEncoder(ensure_ascii=False).encode


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "surrogateescape")
