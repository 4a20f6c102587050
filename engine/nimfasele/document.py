"""A text under edit, and all that can be asked about it. The server, the command line and Python all use this."""

from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Literal, Protocol

from nimfasele.checks.catalog import RULES
from nimfasele.checks.proofreader import Proofreader
from nimfasele.config.settings import Settings
from nimfasele.findings import Finding, Phrase
from nimfasele.formats import Prose, read
from nimfasele.incremental.consistency import Consistency
from nimfasele.incremental.dismissals import Dismissals
from nimfasele.incremental.in_source import SentenceInSource, sentences_in
from nimfasele.incremental.layout import Layout
from nimfasele.incremental.listing import Listing
from nimfasele.incremental.mixed_spellings import MixedSpellings, Spelling
from nimfasele.incremental.schedule import Schedule
from nimfasele.incremental.while_typing import fixes_while_typing, must_wait
from nimfasele.language.phrases.reading import marked
from nimfasele.text.characters import PAD
from nimfasele.text.edits import Edit, Span, Unchanged, apply_edits, least_change
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import bare

Goal = Literal["findings", "edits", "clean-up"]
# In characters. A batch takes a few hundredths of a second, and a large one keeps every core busy.
BATCH, LARGE_BATCH = 10_000, 2_000_000


class DocumentChecker(Protocol):
    """What a document needs of its `Checker`."""

    settings: Settings
    proofreader: Proofreader

    def cleaning(self) -> "DocumentChecker": ...


class Document:
    """Edits are only noted. Each question first does what work is left, and no more. Use one thread at a time."""

    def __init__(self, checker: DocumentChecker, text: str, format: str, path: Path | None = None) -> None:
        self._path, self._dismissals = path, Dismissals()
        # For an editor: after a key that changes how the rest reads, what is only shown may lag for far lines,
        # while `prose.unsettled`. Whatever gives edits reads them first.
        self.near_first = False
        self._start(checker, text, format)

    def _start(self, checker: DocumentChecker, text: str, format: str) -> None:
        self.checker, self.format = checker, format
        proofreader, settings = checker.proofreader, checker.settings
        read_prose = partial(read, format=format, latex_commands=settings.latex_commands, path=self._path)
        self._layout = Layout(text, read_prose)
        self._consistency = Consistency(self._layout.occurrences, proofreader, settings)
        self._schedule = Schedule(self._layout.occurrences, proofreader, self._consistency)
        self._mixed = MixedSpellings(self._layout, self._consistency.tally, proofreader.accepted)
        self._cleaning: Document | None = None
        self._listing = Listing(self._layout, self._schedule, self._mixed, self._dismissals, settings)

    @property
    def text(self) -> str:
        return self._layout.text

    @property
    def prose(self) -> Prose:
        self._refresh(self.near_first)
        return self._layout.prose

    def configure(self, checker: DocumentChecker, format: str) -> None:
        """Starts afresh under other settings. What the writer has ignored or undone stays so."""
        self._start(checker, self.text, format)

    def edit(self, start: int, end: int, new: str, by_writer: bool = False) -> None:
        """An edit `by_writer` comes from an editor, and shows where the cursor is."""
        old, change = self.text, least_change(self.text, Edit(start, end, new))
        if change.start < change.end or change.text:
            self._layout.edit(*change)
            self._dismissals.ignored.follow(old, change)
            self._dismissals.offered.notice(old, self.text, change)
            if by_writer:
                self._dismissals.cursor.follow(old, change)

    def update(self, text: str) -> None:
        self.edit(0, len(self.text), text)

    def work(self, goal: Goal = "findings", size: int = BATCH) -> bool:
        """Does one batch of the work that `goal` needs. Returns False if there was none left."""
        if goal == "clean-up":
            return self._cleaner().work("edits", size)
        self._refresh(self.near_first and goal == "findings")
        # The key that closes the quote will bring the spellings back, so they are not compared meanwhile.
        return self._schedule.work(goal, size, is_provisional=self._layout.prose.unsettled)

    def findings(
        self, start: int = 0, end: int | None = None, brief: bool = False, suggest: bool = True
    ) -> list[Finding]:
        """Those that touch the span, in order.

        Without `suggest` they have no suggestions or related places. `brief` also leaves out most clean-up hints.
        """
        self._finish("findings", self.near_first and not suggest)
        return self._listing.findings(start, end, brief, suggest and not brief)

    def preview(self, start: int, end: int) -> list[Finding]:
        """The brief findings in a span, without waiting for the rest to be read. That may yet change a few."""
        self._refresh(self.near_first)
        self._schedule.read_ahead([occurrence for _, occurrence in self._layout.touching(start, end)])
        return self._listing.findings(start, end, brief=True, suggest=False)

    def changes(self) -> list[Span]:
        """The whole lines whose brief findings may differ since the last call. Other findings have only shifted."""
        self._finish("findings", self.near_first)
        revised, self._consistency.revised = self._consistency.revised, set()
        return self._listing.changes(revised)

    def edits(
        self,
        start: int = 0,
        end: int | None = None,
        clean_up: bool = False,
        rule: str | None = None,
        by_hand: bool = False,
        selected: bool = False,
    ) -> list[Edit]:
        """What fix-all applies within the span, in order. With `rule`, only that rule's, even if it cleans up.

        Unless asked `by_hand`, it spares the fixes that were undone and the unfinished words at the cursor. Source code
        is mended only in a span that the writer has `selected`.
        """
        if not start and end in (None, len(self.text)) and self.prose.is_outdated():  # a new link to a heading
            self.configure(self.checker, self.format)
        source = self._cleaner() if clean_up or (rule and RULES[rule].cleans_up) else self
        source._finish("edits")
        edits: list[Edit] = []
        cursor = None if by_hand else self._dismissals.cursor.offset
        for sentence in sentences_in(source._layout, start, end) if selected or not source.prose.is_source_code else ():
            fixes = [fix for fix in sentence.occurrence.proposals if rule in (None, fix.rule)]
            if cursor is not None and sentence.places[0] <= cursor <= sentence.places[-1]:
                fixes = [fix for fix in fixes if not must_wait(source.prose, sentence, fix, cursor)]
            edits += self._allowed(sentence, fixes, by_hand)
        return [edit for edit in edits if start <= edit.start and (end is None or edit.end <= end)]

    def fixed(self, clean_up: bool = False) -> str:
        return apply_edits(self.text, self.edits(clean_up=clean_up))

    def edits_while_typing(self, cursor: int) -> list[Edit]:
        """What may be mended now that the character before `cursor` has been typed."""
        self._finish("edits")
        ready = () if self.prose.is_source_code else fixes_while_typing(self._layout, cursor)
        return [edit for sentence, fixes in ready for edit in self._allowed(sentence, fixes, by_hand=False)]

    def phrases(self, start: int = 0, end: int | None = None) -> list[Phrase]:
        """The noun phrases of the sentences that touch the span. No others are read."""
        self._refresh(self.near_first)
        near = list(sentences_in(self._layout, start, end))
        analysed = self._schedule.sentences([each.occurrence for each in near])
        phrases = self.checker.proofreader.map(attrgetter("phrases"), analysed)
        return [sentence.phrase(phrase) for sentence, own in zip(near, phrases, strict=True) for phrase in own]

    def reading(self, phrase: Phrase) -> str:
        """The phrase with its ezafes marked, as in کتابِ قدیمیِ پدرم."""
        self.phrases(phrase.start, phrase.start)
        ends = (end for each in sentences_in(self._layout, phrase.start, phrase.start) for end in each.ezafes(phrase))
        return " ".join(marked(phrase.text, (end - phrase.start for end in ends)).split())

    def ignore(self, finding: Finding) -> int:
        """Hides one finding, and keeps it out of fix-all. Returns a number for `stop_ignoring`."""
        self._finish("findings")
        self._consistency.revised.update(each for _, each in self._layout.touching(finding.start, finding.end))
        return self._dismissals.ignored.add(self.text, self._listing.edits_of(finding))

    def stop_ignoring(self, number: int) -> None:
        self._dismissals.ignored.remove(number)
        self._listing.unchanged = Unchanged(0, 0)

    def was_undone(self, finding: Finding) -> bool:
        offered = self._dismissals.offered
        return bool(offered) and any(offered.was_undone(self.text, edit) for edit in self._listing.edits_of(finding))

    def offer(self, edits: Iterable[Edit]) -> None:
        """Notes fixes that go to the editor. One that is made, and whose fault comes back, is not made again."""
        self._dismissals.offered.add(self.text, edits)

    def spelling(self, finding: Finding) -> tuple[str, str]:
        """The words as written and as mended, in the form that `accepted` and `preferred` hold."""
        start, end, edit, prose = finding.start, finding.end, finding.edit, self.prose.text
        if PAD in prose[start:end]:
            return bare(finding.written), bare(finding.mended)
        return bare(prose[start:end]), bare(prose[start : edit.start] + edit.text + prose[edit.end : end])

    def usage(self) -> dict[str, int]:
        """How often each acceptable spelling is used. `consistency.rule.mixed` compares several documents."""
        self._finish("edits")
        return self._consistency.tally.usage()

    def mixed_spellings(self) -> list[tuple[Spelling, ...]]:
        """Each thing that is spelled in several ways, the most used first, with its commonest spelling first."""
        self._finish("findings")
        return self._mixed.groups()

    def places(self, spelling: str) -> tuple[Span, ...]:
        self._finish("edits")
        return self._mixed.places({spelling}).get(spelling, ())

    def edits_towards(self, spelling: str) -> list[Edit]:
        """Changes the rivals of one of the mixed spellings to it."""
        self._finish("findings")
        return self._mixed.edits_towards(spelling)

    def _refresh(self, near_only: bool) -> None:
        if change := self._layout.refresh(near_only):
            gone, new, unchanged = change
            self._schedule.replace(gone, new)
            self._listing.unchanged = unchanged | self._listing.unchanged

    def _finish(self, goal: Goal, near_only: bool = False) -> None:
        self._refresh(near_only)
        while self.work(goal, LARGE_BATCH):
            pass

    def _cleaner(self) -> "Document":
        self._cleaning = self._cleaning or Document(self.checker.cleaning(), self.text, self.format, self._path)
        self._cleaning.update(self.text)
        return self._cleaning

    def _allowed(self, sentence: SentenceInSource, proposals: Iterable[Proposal], by_hand: bool) -> Iterator[Edit]:
        for edit in map(sentence.edit, filter(sentence.is_sure, proposals)):
            is_undone = not by_hand and self._dismissals.offered.was_undone(self.text, edit)
            if not is_undone and not self._dismissals.ignored.has(self.text, edit):
                yield edit
