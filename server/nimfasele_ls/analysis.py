"""Runs the engine on the lines that are new since the last time. All of this runs off the event loop."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import TypeVar

from nimfasele import Checker, Finding, Phrase, Settings
from nimfasele.characters import bare
from nimfasele.formats import mask
from nimfasele.memo import Memo
from nimfasele.runtime import batch_slices
from nimfasele_ls.marks import Mark, MarkedLine
from nimfasele_ls.positions import columns
from nimfasele_ls.text import Text

# Stale work stops after this much text at most.
BATCH_CHARACTERS = 128_000

# A line as written, and as masked.
Line = tuple[str, str]
Span = tuple[int, int]
Found = TypeVar("Found", Finding, Phrase)


class StaleError(Exception):
    """The document or its settings changed, or it was closed."""


class Analysis:
    def __init__(self, settings: Settings, format: str, encoding: str, is_current: Callable[[Text], bool]) -> None:
        self.settings = settings
        self._checker, self._format, self._encoding, self._is_current = Checker(settings), format, encoding, is_current
        self._text, self._lines = Text([]), list[Line]()
        self._marked: list[MarkedLine] | None = None
        self._marks = Memo(self._compute_marks)
        # An editor asks for the screen and for the whole by turns, and each memo keeps only its last answer.
        self._phrases = {whole: Memo(self._compute_phrases) for whole in (False, True)}

    def marks(self, text: Text) -> list[MarkedLine]:
        lines = self._read(text)
        if self._marked is None:
            self._marked = self._marks(lines)
        return self._marked

    def phrases(self, text: Text, lines: slice | None) -> list[list[Span]]:
        return self._phrases[lines is None](self._read(text)[lines or slice(None)])

    def _read(self, text: Text) -> list[Line]:
        if not self._is_current(text):
            raise StaleError
        if text is not self._text:
            whole = "".join(text.lines)
            prose, masked = mask(whole, self._format), text.lines
            if prose != whole:
                edges = list(accumulate(map(len, text.lines), initial=0))
                masked = list(map(prose.__getitem__, map(slice, edges, edges[1:])))
            self._text, self._lines, self._marked = text, list(zip(text.lines, masked, strict=True)), None
        return self._lines

    def _compute_marks(self, lines: list[Line]) -> Iterator[MarkedLine]:
        for findings, column, prose in self._by_line(self._checker.findings_in, lines):
            yield MarkedLine([self._mark(finding, column, prose) for finding in findings])

    def _mark(self, finding: Finding, column: Callable[[int], int], prose: str) -> Mark:
        start, end, edit = finding[:3]
        message, spelling = finding.message(self.settings.language), bare(prose[start:end])
        return Mark(finding, column(start), column(end), column(edit.start), column(edit.end), message, spelling)

    def _compute_phrases(self, lines: list[Line]) -> Iterator[list[Span]]:
        for phrases, column, _ in self._by_line(self._checker.phrases_in, lines):
            yield [(column(p.start), column(p.end)) for p in phrases if p.words >= self.settings.shortest_phrase]

    def _by_line(
        self, find: Callable[[str, str], list[Found]], lines: Sequence[Line]
    ) -> Iterator[tuple[list[Found], Callable[[int], int], str]]:
        """For each line: what `find` found in it, a way from those offsets to columns, and the prose they index."""
        for part in batch_slices((len(written) for written, _ in lines), BATCH_CHARACTERS):
            if not self._is_current(self._text):
                raise StaleError
            text, prose = ("\n".join(side) for side in zip(*lines[part], strict=True))
            starts = list(accumulate((len(written) + 1 for written, _ in lines[part][:-1]), initial=0))
            grouped: list[list[Found]] = [[] for _ in starts]
            for found in find(text, prose):
                grouped[bisect_right(starts, found.start) - 1].append(found)
            units = columns(text, self._encoding).item
            for start, own in zip(starts, grouped, strict=True):
                yield own, partial(_column, units, units(start)), prose


def _column(units: Callable[[int], int], line_start: int, offset: int) -> int:
    return units(offset) - line_start
