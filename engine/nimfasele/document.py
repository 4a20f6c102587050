"""A text under edit, and all that can be asked about it. The server, the command line and Python all use this."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Literal, Protocol

from nimfasele.checks.catalog import RULES, WORD_RULES
from nimfasele.checks.consistency.rule import CONSISTENCY
from nimfasele.checks.proofreader import Proofreader
from nimfasele.config.settings import Settings
from nimfasele.findings import Finding, Phrase
from nimfasele.formats import Prose, read
from nimfasele.incremental.consistency import Consistency
from nimfasele.incremental.dismissals import TrackedEdits
from nimfasele.incremental.in_source import SentenceInSource
from nimfasele.incremental.layout import Layout, Occurrence
from nimfasele.incremental.mixed_spellings import MixedSpellings, Spelling
from nimfasele.incremental.schedule import Schedule
from nimfasele.incremental.while_typing import fixes_while_typing
from nimfasele.text.characters import PAD
from nimfasele.text.edits import Edit, Span, Unchanged, apply_edits, least_change, lines_around
from nimfasele.text.proposals import Proposal, fixes_among, place_of_edit, without_clashes
from nimfasele.text.words import bare

Goal = Literal["findings", "edits", "clean-up"]
# In characters. A batch takes a few hundredths of a second, and a large one keeps every core busy.
BATCH, LARGE_BATCH = 10_000, 500_000


class DocumentChecker(Protocol):
    """What a document needs of its `Checker`."""

    settings: Settings
    proofreader: Proofreader

    def cleaning(self) -> "DocumentChecker": ...


class Document:
    """Edits are only noted. Each question first does what work is left, and no more. Use one thread at a time."""

    def __init__(self, checker: DocumentChecker, text: str, format: str, path: Path | None = None) -> None:
        self._path, self._ignored, self._offered = path, TrackedEdits(), TrackedEdits()
        self._start(checker, text, format)

    def _start(self, checker: DocumentChecker, text: str, format: str) -> None:
        self.checker, self.format = checker, format
        proofreader, settings = checker.proofreader, checker.settings
        self._layout = Layout(
            text, partial(read, format=format, latex_commands=settings.latex_commands, path=self._path)
        )
        self._consistency = Consistency(self._layout.occurrences, proofreader, settings.level(CONSISTENCY.code))
        self._schedule = Schedule(self._layout.occurrences, proofreader, self._consistency)
        self._mixed = MixedSpellings(self._layout, self._consistency.tally, proofreader.accepted)
        self._cleaning: Document | None = None
        self._unreported: Unchanged | None = Unchanged(0, 0)
        self._reported_rations: set[tuple[Occurrence, str]] = set()

    @property
    def text(self) -> str:
        return self._layout.text

    @property
    def prose(self) -> Prose:
        self._refresh()
        return self._layout.prose

    def configure(self, checker: DocumentChecker, format: str) -> None:
        """Starts afresh under other settings. What the writer has ignored or undone stays so."""
        self._start(checker, self.text, format)

    def edit(self, start: int, end: int, new: str) -> None:
        old = self.text
        start, end, new = least_change(old, Edit(start, end, new))
        if start < end or new:
            self._layout.edit(start, end, new)
            for tracked in (self._ignored, self._offered):
                tracked.follow(old, self.text, start, end)

    def update(self, text: str) -> None:
        self.edit(0, len(self.text), text)

    def work(self, goal: Goal = "findings", size: int = BATCH) -> bool:
        """Does one batch of the work that `goal` needs. Returns False if there was none left."""
        if goal == "clean-up":
            return self._cleaner().work("edits", size)
        self._refresh()
        return self._schedule.work(goal, size)

    def findings(
        self, start: int = 0, end: int | None = None, brief: bool = False, suggest: bool = True
    ) -> list[Finding]:
        """Those that touch the span, in order.

        Without `suggest` they have no suggestions or related places. `brief` also leaves out most clean-up hints.
        """
        self._finish("findings")
        found: list[Finding] = []
        rare: dict[int, str] = {}
        for sentence in self._sentences(start, end):
            spelling_hints = self._mixed.hints(sentence.occurrence)
            proposals = self._proposals(sentence, spelling_hints, brief)
            for error in sentence.errors(proposals):
                finding = sentence.finding(error, self.checker.settings)
                if finding.end < start or (end is not None and end < finding.start):
                    continue
                if suggest and not brief:
                    finding = finding._replace(suggestions=tuple(sentence.suggestions(error, proposals)))
                    rare |= {len(found): spelling_hints[error]} if error in spelling_hints else {}
                found.append(finding)
        self._mixed.offer_to_change_all(found, rare)
        return found

    def changes(self) -> list[Span]:
        """The whole lines whose brief findings may differ since the last call. Other findings have only shifted."""
        self._finish("findings")
        rations, revised = self._schedule.rations.first(), self._consistency.revised
        spans = self._layout.spans(revised | {occurrence for occurrence, _ in rations ^ self._reported_rations})
        if self._unreported:
            spans.append((self._unreported.before, len(self.text) - self._unreported.after))
        revised.clear()
        self._unreported, self._reported_rations = None, rations
        return lines_around(self.text, spans)

    def edits(
        self,
        start: int = 0,
        end: int | None = None,
        clean_up: bool = False,
        rule: str | None = None,
        undone: bool = False,
        selected: bool = False,
    ) -> list[Edit]:
        """What fix-all applies within the span, in order. With `rule`, only that rule's, even if it cleans up.

        Source code is mended only in a span that the writer has `selected`.
        """
        source = self._cleaner() if clean_up or (rule and RULES[rule].cleans_up) else self
        source._finish("edits")
        edits: list[Edit] = []
        for sentence in source._sentences(start, end) if selected or not source.prose.is_source_code else ():
            edits += self._allowed(
                sentence, (p for p in sentence.occurrence.proposals if rule in (None, p.rule)), undone
            )
        return [edit for edit in edits if start <= edit.start and (end is None or edit.end <= end)]

    def fixed(self, clean_up: bool = False) -> str:
        return apply_edits(self.text, self.edits(clean_up=clean_up))

    def edits_while_typing(self, cursor: int) -> list[Edit]:
        """What may be mended now that the character before `cursor` has been typed."""
        self._finish("edits")
        ready = () if self.prose.is_source_code else fixes_while_typing(self._layout, cursor)
        return [edit for sentence, fixes in ready for edit in self._allowed(sentence, fixes, undone=False)]

    def phrases(self, start: int = 0, end: int | None = None) -> list[Phrase]:
        """The noun phrases of the sentences that touch the span. No others are read."""
        self._refresh()
        near = list(self._sentences(start, end))
        analysed = self._schedule.sentences([each.occurrence for each in near])
        phrases = self.checker.proofreader.map(attrgetter("phrases"), analysed)
        return [sentence.phrase(phrase) for sentence, own in zip(near, phrases, strict=True) for phrase in own]

    def ignore(self, finding: Finding) -> None:
        """Hides one finding, and keeps it out of fix-all."""
        self._finish("findings")
        whole = [finding.edit, *(finding.suggestions[0].edits if finding.suggestions else ())]
        for sentence in self._sentences(finding.edit.start, finding.edit.end):
            proposals = self._proposals(sentence, self._mixed.hints(sentence.occurrence), brief=False)
            edits = (sentence.edit(proposal) for proposal in proposals if proposal.rule == finding.rule)
            self._ignored.add(self.text, (e for e in edits if any(w.start <= e.start <= e.end <= w.end for w in whole)))
            self._consistency.revised.add(sentence.occurrence)

    def offer(self, edits: Iterable[Edit]) -> None:
        """Notes fixes that go to the editor. One that is made, and whose fault comes back, is not made again."""
        self._offered.forget_undisturbed()
        self._offered.add(self.text, edits)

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

    def _refresh(self) -> None:
        if change := self._layout.refresh():
            gone, new, unchanged = change
            self._schedule.replace(gone, new)
            self._unreported = unchanged | self._unreported

    def _finish(self, goal: Goal) -> None:
        while self.work(goal, LARGE_BATCH):
            pass

    def _cleaner(self) -> "Document":
        self._cleaning = self._cleaning or Document(self.checker.cleaning(), self.text, self.format, self._path)
        self._cleaning.update(self.text)
        return self._cleaning

    def _sentences(self, start: int, end: int | None) -> Iterator[SentenceInSource]:
        return (SentenceInSource(self._layout.prose, *each) for each in self._layout.touching(start, end))

    def _proposals(self, sentence: SentenceInSource, rare: Collection[Proposal], brief: bool) -> Sequence[Proposal]:
        """All that the writer has not ignored."""
        occurrence = sentence.occurrence
        proposals, advice = occurrence.proposals, occurrence.sentence.advice or ()
        if advice or rare:
            proposals = _together(proposals, rare, list(self._schedule.rations.shown(occurrence)) if brief else advice)
        if self._ignored:
            return [proposal for proposal in proposals if not self._ignored.has(self.text, sentence.edit(proposal))]
        return proposals

    def _allowed(self, sentence: SentenceInSource, proposals: Iterable[Proposal], undone: bool) -> Iterator[Edit]:
        for edit in map(sentence.edit, filter(sentence.is_sure, proposals)):
            is_undone = not undone and self._offered.has(self.text, edit, disturbed_only=True)
            if not is_undone and not self._ignored.has(self.text, edit):
                yield edit


def _together(gaps: Sequence[Proposal], rare: Iterable[Proposal], advice: Sequence[Proposal]) -> list[Proposal]:
    """No two edits overlap. Where they would, a fix wins over a hint, and a finding about words stays without one."""
    words = [each for each in advice if each.rule in WORD_RULES]
    letters = [each for each in advice if RULES[each.rule].stage == "letters"]
    kept = without_clashes(chain(fixes_among(gaps), rare, letters, gaps))
    if not words:
        return kept
    editing = [each for each in words if each.has_fix]
    hinted_gaps = (each for each in kept if RULES[each.rule].stage != "letters")
    kept = without_clashes(chain(fixes_among(gaps), fixes_among(editing), hinted_gaps, editing, kept))
    return sorted(
        [*kept, *(each._replace(has_fix=False) for each in sorted(set(words).difference(kept)))], key=place_of_edit
    )
