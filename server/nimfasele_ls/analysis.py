"""The engine's document for a buffer, and its findings as an editor needs them. This runs on the workers."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import orjson

from nimfasele import Edit, Finding, Phrase
from nimfasele.checks.catalog import RULES
from nimfasele.document import Document, Goal
from nimfasele.text.edits import apply_edits, difference
from nimfasele_ls.by_line import ByLine, Row
from nimfasele_ls.policy import Policy
from nimfasele_ls.text import Change, Json, Span, Text
from nimfasele_ls.workers import Steps

SOURCE = "nimfasele"
SEVERITIES = {"error": 1, "warning": 2, "info": 3, "hint": 4}
# A save that comes meanwhile waits for one step at most.
STEP_CHARACTERS, PHRASE_STEP_CHARACTERS = 10_000, 2_000
# In a longer text, the lines in view are answered before the rest has been read.
LONG_TEXT = 300_000
# Each change copies the text, so the thousands of a fix-all in a book are passed on as one.
MOST_COPIED_CHARACTERS = 500_000_000
# In characters. A longer change is no keystroke.
LONGEST_KEY = 10
_BY_HAND = {code for code, rule in RULES.items() if rule.fixed_by == "hand"}


class Snapshot(NamedTuple):
    text: Text
    version: int
    # How many changes have led to this text.
    changes: int
    policy: Policy


class Analysis:
    def __init__(self, uri: str, path: Path | None, snapshot: Snapshot) -> None:
        self.uri, self.path = uri, path
        self.text, self.version, self._changes_taken, self.policy = snapshot
        self._changes: deque[Change] = deque()
        self._offered: set[Edit] = set()
        self._has_read_all = self._far_lines_lag = False
        # Where the last change was, if it was a keystroke and no findings have been listed since.
        self._last_key: int | None = None
        self._forget_all()

    @cached_property
    def document(self) -> Document:
        assert self.policy.format
        document = self.policy.config.checker.document(self.text.content(), self.policy.format, self.path)
        document.near_first = True
        return document

    def note(self, change: Change) -> None:
        """The one method for the event loop."""
        self._changes.append(change)

    def catch_up(self, snapshot: Snapshot) -> None:
        document, earlier = self.document, self.policy
        changes = [self._changes.popleft() for _ in range(snapshot.changes - self._changes_taken)]
        self.text, self.version, self._changes_taken, self.policy = snapshot
        if len(changes) > 1 and len(changes) * self.text.length > MOST_COPIED_CHARACTERS:
            self._edit(Edit(0, len(document.text), self.text.content()))
            self._forget_all()
        else:
            for change in changes:
                self._edit(change.edit)
                self._forget(change.old_lines, change.new_lines)
        if self.policy != earlier:
            config, format = self.policy.config, self.policy.format
            if format and (config.project.settings, format) != (document.checker.settings, document.format):
                document.configure(config.checker, format)
            self._forget_all()

    def judged(self, goal: Goal = "findings") -> Steps[Document]:
        while self.document.work(goal):
            yield
        self._has_read_all |= goal == "findings"
        return self.document

    def read_far_lines(self) -> Steps[None]:
        yield from self.judged("edits")
        yield from self.diagnostics()
        if self._far_lines_lag:
            self._forget_all()
            yield from self.diagnostics()

    @property
    def is_reading_book(self) -> bool:
        return self.text.length > LONG_TEXT and not self._has_read_all

    def diagnostics(self) -> Steps[list[list[Json]]]:
        """Those that start on each line. Only `diagnostics_json` keeps their line numbers up to date."""
        return self._filled(self._diagnostics, lambda findings: list(map(self.diagnostic, findings)), brief=True)

    def diagnostics_json(self, line_in_view: int) -> Steps[tuple[bytes, bool]]:
        """A keystroke sends all of a buffer's diagnostics again, so each line's are kept as JSON.

        Also says whether those of far lines are still to be worked out.
        """
        if self.is_reading_book:
            near = self.document.preview(*self._near(self.text.start_of(line_in_view)))
            return orjson.dumps(list(map(self.diagnostic, near))), True
        rows = yield from self.diagnostics()
        while self._json.fill(lambda lines: [_json_at(line, rows[line]) for line in lines]):
            pass
        return b"[%b]" % b",".join(filter(None, self._json.rows)), self._far_lines_lag or self.document.prose.unsettled

    def rules_by_line(self) -> Steps[list[tuple[str, ...]]]:
        """The rule of every finding, those that are held back from the diagnostics included."""
        return self._filled(self._rules, lambda findings: tuple(finding.rule for finding in findings), brief=False)

    def findings_by_line(self, lines: range, brief: bool = False) -> list[list[Finding]]:
        """A finding belongs to the line that it starts on."""
        grouped: list[list[Finding]] = [[] for _ in lines]
        start, end = self.text.start_of(lines.start), self.text.start_of(lines.stop)
        for finding in self.document.findings(start, end, brief, suggest=False):
            if (line := self.text.line_at(finding.start)) in lines:
                grouped[line - lines.start].append(finding)
        return grouped

    def first_findings(self, start: int, end: int, most: int) -> Steps[list[Finding]]:
        """The first few that touch the span, which may be a whole book."""
        document, found = (yield from self.judged()), list[Finding]()
        for at in range(start, end + 1, STEP_CHARACTERS):
            step = document.findings(at, min(at + STEP_CHARACTERS, end))
            found += [each for each in step if each.start > at or at == start]
            if len(found) >= most:
                break
        return found[:most]

    def phrases(self, start: int, end: int) -> Iterator[list[Phrase]]:
        """Those that meet the span and are long and sure enough to show, a step's worth at a time."""
        settings, at, done = self.policy.config.project.settings, start, start
        while at < end:
            stop = min(at + PHRASE_STEP_CHARACTERS, end)
            new = [each for each in self.document.phrases(at, stop) if each.end > done and each.start < end]
            done = new[-1].end if new else done
            at = max(stop, done)
            long = (each for each in new if each.words >= settings.shortest_phrase)
            yield [each for each in long if each.probability >= settings.phrase_confidence]

    def fixable_rules(self) -> Steps[set[str]]:
        """Those with a confident finding."""
        items = (item for line in (yield from self.diagnostics()) for item in line)
        return {item["code"] for item in items if item["severity"] != SEVERITIES["hint"]} - _BY_HAND

    def offered(self, edits: list[Edit]) -> list[Json]:
        """The edits for the editor. They are noted, so as to know one that the writer undoes."""
        self._offered.update(edits)
        return self.text.text_edits(edits)

    def diagnostic(self, finding: Finding) -> Json:
        voice = self.policy.voice
        diagnostic = {
            "range": self.text.range(finding.start, finding.end),
            "severity": SEVERITIES[finding.level],
            "code": finding.rule,
            "source": SOURCE,
            "message": voice.shown(finding.message(voice.language, quote=voice.quote)),
        }
        if finding.related:
            places = ({"uri": self.uri, "range": self.text.range(*span)} for span in finding.related)
            message = voice.say("other spelling")
            diagnostic["relatedInformation"] = [{"location": place, "message": message} for place in places]
        return diagnostic

    def _edit(self, edit: Edit) -> None:
        """Most fixes that a menu offers are never taken, so the document hears of them only when one is."""
        if self._offered and _makes_any(self.document.text, edit, self._offered):
            self.document.offer(self._offered)
        self._offered = set()
        self.document.edit(*edit, by_writer=True)
        self._last_key = edit.start if max(edit.end - edit.start, len(edit.text)) < LONGEST_KEY else None

    def _filled(self, kept: ByLine[Row], row: Callable[[list[Finding]], Row], brief: bool) -> Steps[list[Row]]:
        def compute(lines: range) -> list[Row]:
            last = self.text.line_at(self.text.start_of(lines.start) + STEP_CHARACTERS)
            return list(map(row, self.findings_by_line(lines[: last + 1 - lines.start], brief)))

        for start, end in (yield from self.judged()).changes():
            self._rules.forget(*self._lines(start, end))
            if self._last_key is not None and end - start > 2 * STEP_CHARACTERS:
                # A syntax error makes hints of all that follows, and is mostly gone a few keys later.
                start, end = self._near(self._last_key)
                self._far_lines_lag = True
            self._forget(*self._lines(start, end))
        self._last_key = None
        while kept.fill(compute):
            yield
        return kept.rows

    def _near(self, offset: int) -> Span:
        return max(0, offset - STEP_CHARACTERS // 2), min(offset + STEP_CHARACTERS, self.text.length)

    def _lines(self, start: int, end: int) -> tuple[slice, int]:
        first, after = self.text.line_at(start), self.text.line_at(end) + 1
        return slice(first, after), after - first

    def _forget(self, lines: slice, new_lines: int) -> None:
        for kept in (self._diagnostics, self._rules, self._json):
            kept.forget(lines, new_lines)
        if new_lines != lines.stop - lines.start:  # the lines below have other numbers now
            self._json.forget(slice(lines.start, None), len(self._json.rows) - lines.start)

    def _forget_all(self) -> None:
        self._diagnostics = ByLine[list[Json]](len(self.text.lines), [])
        self._rules = ByLine[tuple[str, ...]](len(self.text.lines), ())
        self._json = ByLine(len(self.text.lines), b"")
        self._last_key, self._far_lines_lag = None, False


def _json_at(line: int, diagnostics: list[Json]) -> bytes:
    """The diagnostics, moved to this line, without the brackets of their list."""
    for diagnostic in diagnostics:
        start, end = diagnostic["range"].values()
        start["line"], end["line"] = line, line + end["line"] - start["line"]
    return orjson.dumps(diagnostics)[1:-1] if diagnostics else b""


def _makes_any(old: str, change: Edit, fixes: set[Edit]) -> bool:
    """Editors report a fix as it was given, or as part of a wider change."""
    new = apply_edits(old, [change])
    changed = difference(old, new)
    return changed is not None and any(
        start <= changed.before <= end + len(text) and new.startswith(text + old[end : end + 1], start)
        for start, end, text in fixes
    )
