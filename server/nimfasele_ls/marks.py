"""Findings as an editor needs them: in the columns of their line."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson
from lsprotocol import types

from nimfasele import Finding

SOURCE = "nimfasele"
SEVERITIES = {"error": 1, "warning": 2, "info": 3, "hint": 4}

Json = dict[str, Any]


class Mark(NamedTuple):
    finding: Finding
    start: int
    end: int
    edit_start: int
    edit_end: int
    message: str
    # The words without their markup, as the list of accepted spellings holds them.
    spelling: str

    def diagnostic(self, line: int) -> Json:
        return {
            "range": span(line, self.start, self.end),
            "severity": SEVERITIES[self.finding.level],
            "code": self.finding.rule,
            "source": SOURCE,
            "message": self.message,
        }

    def edit(self, line: int) -> Json:
        return {"range": span(line, self.edit_start, self.edit_end), "newText": self.finding.edit.text}


class MarkedLine:
    """Keeps its diagnostics as JSON, because a keystroke sends all of a document's again."""

    __slots__ = ("_json", "_line", "marks")

    def __init__(self, marks: list[Mark]) -> None:
        self.marks = marks
        self._line = 0
        self._json = orjson.dumps([mark.diagnostic(0) for mark in marks])[1:-1]

    def diagnostics(self, line: int) -> bytes:
        if line != self._line:
            self._line, self._json = line, self._json.replace(b'"line":%d,' % self._line, b'"line":%d,' % line)
        return self._json


def span(line: int, start: int, end: int) -> Json:
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def touching(lines: Sequence[MarkedLine], where: types.Range) -> Iterator[tuple[int, Mark]]:
    """The marks whose words meet the range, with their line numbers."""
    start, end = ((place.line, place.character) for place in (where.start, where.end))
    for line, marked in enumerate(lines[start[0] : end[0] + 1], start[0]):
        yield from ((line, mark) for mark in marked.marks if start <= (line, mark.end) and (line, mark.start) <= end)


def confident(lines: Sequence[MarkedLine]) -> Iterator[tuple[int, Mark]]:
    return ((line, mark) for line, marked in enumerate(lines) for mark in marked.marks if mark.finding.confident)
