"""A text under edit, and all that can be asked about it. The server, the command line and Python all use this."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import TYPE_CHECKING, Literal

from nimfasele.checks.catalog import RULES
from nimfasele.findings import Finding, Phrase
from nimfasele.formats import Prose
from nimfasele.incremental.describe import Placed
from nimfasele.incremental.dismissals import Marks
from nimfasele.incremental.layout import Layout, Sentence
from nimfasele.incremental.mixed import MixedSpellings, Spelling
from nimfasele.incremental.review import Review
from nimfasele.incremental.while_typing import fixes_while_typing
from nimfasele.language.spellings import letters_of
from nimfasele.text.characters import PAD
from nimfasele.text.edits import Edit, Span, Stretch, apply_edits, difference, lines_around
from nimfasele.text.proposals import Proposal, without_clashes
from nimfasele.text.words import bare

if TYPE_CHECKING:
    from nimfasele.checker import Checker

Goal = Literal["findings", "edits", "clean-up", "usage"]
# In characters. A batch takes a few hundredths of a second, and a large one keeps every core busy.
BATCH, LARGE_BATCH = 10_000, 500_000
# In brief, a clean-up rule has hints only in the first few sentences that break it, and only so many in each.
BRIEF_HINTS = 4


class Document:
    """Edits are only noted. Each question first does what work is left, and no more. Use one thread at a time."""

    def __init__(self, checker: "Checker", text: str, format: str) -> None:
        self._ignored, self._offered = Marks(), Marks()
        self._start(checker, text, format)

    def _start(self, checker: "Checker", text: str, format: str) -> None:
        self.checker, self.format = checker, format
        self._layout = Layout(text, format, checker.settings)
        self._review = Review(self._layout.sentences, checker.reader, checker.settings)
        self._mixed = MixedSpellings(self._layout, self._review, checker.reader.accepted)
        self._cleaning: Document | None = None
        self._unreported: Stretch | None = Stretch(0, 0)
        self._reported_in_brief: set[tuple[Sentence, str]] = set()

    @property
    def text(self) -> str:
        return self._layout.text

    @property
    def prose(self) -> Prose:
        self._refresh()
        return self._layout.prose

    def configure(self, checker: "Checker", format: str) -> None:
        """Starts afresh under other settings. What the writer has ignored or undone stays so."""
        self._start(checker, self.text, format)

    def edit(self, start: int, end: int, new: str) -> None:
        old = self.text
        if shared := difference(old[start:end], new):
            start, end = start + shared.before, end - shared.after
            self._layout.edit(start, end, new[shared.before : len(new) - shared.after])
            for marks in (self._ignored, self._offered):
                marks.follow(old, self.text, start, end)

    def update(self, text: str) -> None:
        self.edit(0, len(self.text), text)

    def work(self, goal: Goal = "findings", size: int = BATCH) -> bool:
        """Does one batch of the work that `goal` needs. Returns False if there was none left."""
        if goal == "clean-up":
            return self._cleaner().work("edits", size)
        self._refresh()
        return self._review.work(goal, size)

    def findings(
        self, start: int = 0, end: int | None = None, brief: bool = False, suggest: bool = True
    ) -> list[Finding]:
        """Those that touch the span, in order.

        Without `suggest` they have no suggestions or related places. `brief` also leaves out most clean-up hints.
        """
        self._finish("findings")
        found: list[Finding] = []
        rare: dict[int, str] = {}
        for at, sentence in self._layout.touching(start, end):
            placed, spelling_hints = Placed(self._layout.prose, at, sentence), self._mixed.hints(sentence)
            proposals = self._proposals(placed, spelling_hints, brief)
            for slip in placed.slips(proposals):
                finding = placed.finding(slip, self.checker.settings)
                if finding.end < start or (end is not None and end < finding.start):
                    continue
                if suggest and not brief:
                    finding = finding._replace(suggestions=tuple(placed.suggestions(slip, proposals)))
                    rare |= {len(found): spelling_hints[slip]} if slip in spelling_hints else {}
                found.append(finding)
        self._mixed.offer_to_change_all(found, rare)
        return found

    def changes(self) -> list[Span]:
        """The whole lines whose brief findings may differ since the last call. Other findings have only shifted."""
        self._finish("findings")
        in_brief = self._review.first_hinted()
        revised = self._review.revised | {sentence for sentence, _ in in_brief ^ self._reported_in_brief}
        spans = self._layout.spans(revised)
        if self._unreported:
            spans.append((self._unreported.before, len(self.text) - self._unreported.after))
        self._review.revised.clear()
        self._unreported, self._reported_in_brief = None, in_brief
        return lines_around(self.text, spans)

    def edits(
        self,
        start: int = 0,
        end: int | None = None,
        clean_up: bool = False,
        rule: str | None = None,
        undone: bool = False,
    ) -> list[Edit]:
        """What fix-all applies within the span, in order. With `rule`, only that rule's, even if it cleans up."""
        source = self._cleaner() if clean_up or (rule and RULES[rule].cleans_up) else self
        source._finish("edits")
        edits: list[Edit] = []
        for at, sentence in source._layout.touching(start, end):
            if proposals := [proposal for proposal in sentence.proposals if rule in (None, proposal.rule)]:
                edits += self._allowed(Placed(source._layout.prose, at, sentence), proposals, undone)
        return [edit for edit in edits if start <= edit.start and (end is None or edit.end <= end)]

    def fixed(self, clean_up: bool = False) -> str:
        return apply_edits(self.text, self.edits(clean_up=clean_up))

    def edits_while_typing(self, cursor: int) -> list[Edit]:
        """What may be mended now that the character before `cursor` has been typed."""
        self._finish("edits")
        ready = fixes_while_typing(self._layout, cursor)
        return [edit for placed, fixes in ready for edit in self._allowed(placed, fixes, undone=False)]

    def phrases(self, start: int = 0, end: int | None = None) -> list[Phrase]:
        """The noun phrases of the sentences that touch the span. No others are read."""
        self._refresh()
        near = list(self._layout.touching(start, end))
        readings = self._review.read([sentence for _, sentence in near])
        self.checker.reader.add_phrases(readings)
        return [
            Phrase(places[first], places[last], self.text[places[first] : places[last]], words)
            for (at, sentence), reading in zip(near, readings, strict=True)
            for places in [sentence.places(at)]
            for first, last, words, _ in reading.phrases or ()
        ]

    def ignore(self, finding: Finding) -> None:
        """Hides one finding, and keeps it out of fix-all."""
        self._finish("findings")
        whole = finding.suggestions[0].edits if finding.suggestions else [finding.edit]
        for at, sentence in self._layout.touching(finding.edit.start, finding.edit.end):
            placed = Placed(self.prose, at, sentence)
            proposals = self._proposals(placed, self._mixed.hints(sentence), brief=False)
            edits = (placed.edit(proposal) for proposal in proposals if proposal.rule == finding.rule)
            self._ignored.add(self.text, (e for e in edits if any(w.start <= e.start <= e.end <= w.end for w in whole)))
            self._review.revised.add(sentence)

    def offer(self, edits: Iterable[Edit]) -> None:
        """Notes fixes that go to the editor. One that is made, and whose fault comes back, is not made again."""
        self._offered.forget_undisturbed()
        self._offered.add(self.text, edits)

    def spelling(self, finding: Finding) -> tuple[str, str]:
        """The words as written and as mended, in the form that `accepted` and `preferred` hold."""
        (start, end, edit), prose = finding[:3], self.prose.text
        if PAD in prose[start:end]:
            return bare(finding.written), bare(finding.mended)
        return bare(prose[start:end]), bare(prose[start : edit.start] + edit.text + prose[edit.end : end])

    def usage(self) -> dict[str, int]:
        """How often each acceptable spelling is used. `rules.consistency.mixed` compares several documents."""
        self._finish("usage")
        return self._review.tally.usage()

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
        rivals = [rival for rival in self._review.tally.mixed.get(letters_of(spelling), ()) if rival != spelling]
        return sorted(chain(*self._mixed.edits(dict.fromkeys(rivals, spelling)).values()))

    def _refresh(self) -> None:
        if change := self._layout.refresh():
            gone, new, stretch = change
            self._review.replace(gone, new)
            self._unreported = stretch | self._unreported

    def _finish(self, goal: Goal) -> None:
        while self.work(goal, LARGE_BATCH):
            pass

    def _cleaner(self) -> "Document":
        self._cleaning = self._cleaning or self.checker.cleaning().document(self.text, self.format)
        self._cleaning.update(self.text)
        return self._cleaning

    def _proposals(self, placed: Placed, spelling_hints: Collection[Proposal], brief: bool) -> Sequence[Proposal]:
        """All that the writer has not ignored. A fix comes before a hint about the same place."""
        sentence = placed.sentence
        proposals, hints = sentence.proposals, sentence.read.hints or ()
        if brief and hints:
            room = {rule: count(BRIEF_HINTS, -1) for each, rule in self._review.first_hinted() if each is sentence}
            hints = [h for h in hints if not RULES[h.rule].cleans_up or (h.rule in room and next(room[h.rule]) > 0)]
        if hints or spelling_hints:
            fixes = (proposal for proposal in proposals if proposal.confident)
            proposals = without_clashes(chain(fixes, spelling_hints, hints, proposals))
        if self._ignored:
            return [proposal for proposal in proposals if not self._ignored.has(self.text, placed.edit(proposal))]
        return proposals

    def _allowed(self, placed: Placed, proposals: Iterable[Proposal], undone: bool) -> Iterator[Edit]:
        for edit in map(placed.edit, filter(placed.is_fix, proposals)):
            is_undone = not undone and self._offered.has(self.text, edit, disturbed_only=True)
            if not is_undone and not self._ignored.has(self.text, edit):
                yield edit
