"""Lists a document's findings, and says where they have changed. The schedule must have no work left."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from nimfasele.checks.catalog import RULES, WORD_RULES
from nimfasele.checks.consistency.changes import Ruling
from nimfasele.config.settings import Settings
from nimfasele.findings import Finding, Suggestion
from nimfasele.incremental.dismissals import Dismissals
from nimfasele.incremental.in_source import SentenceInSource, sentences_in
from nimfasele.incremental.layout import Layout, Occurrence
from nimfasele.incremental.mixed_spellings import MixedSpellings
from nimfasele.incremental.schedule import Schedule
from nimfasele.text.edits import Edit, Span, Unchanged, lines_around
from nimfasele.text.proposals import Proposal, fixes_among, place_of_edit, without_clashes


class Listing:
    def __init__(
        self, layout: Layout, schedule: Schedule, mixed: MixedSpellings, dismissals: Dismissals, settings: Settings
    ) -> None:
        self._layout, self._mixed = layout, mixed
        self._rations, self._terms = schedule.rations, schedule.terms
        self._dismissals, self._settings = dismissals, settings
        # What has stayed since `changes` was last asked, and what was held back then.
        self.unchanged: Unchanged | None = Unchanged(0, 0)
        self._held_back: set[tuple[Occurrence, object]] = set()

    def findings(self, start: int, end: int | None, brief: bool, suggest: bool) -> list[Finding]:
        found: list[Finding] = []
        rare: dict[int, Ruling] = {}
        for sentence in sentences_in(self._layout, start, end):
            spelling_hints = self._mixed.hints(sentence.occurrence)
            proposals = self._proposals(sentence, spelling_hints, brief)
            for error in sentence.errors(proposals):
                finding = sentence.finding(error, self._settings)
                if finding.end < start or (end is not None and end < finding.start):
                    continue
                if suggest:
                    finding = finding._replace(suggestions=tuple(sentence.suggestions(error, proposals)))
                    rare |= {len(found): spelling_hints[error]} if error in spelling_hints else {}
                found.append(finding)
        self._mixed.offer_to_change_all(found, rare)
        return self._with_change_all(found) if suggest else found

    def edits_of(self, finding: Finding) -> Iterator[Edit]:
        """The edit of each proposal that the finding stands for."""
        whole = [finding.edit, *(finding.suggestions[0].edits if finding.suggestions else ())]
        for sentence in sentences_in(self._layout, finding.edit.start, finding.edit.end):
            for proposal in self._proposals(sentence, self._mixed.hints(sentence.occurrence), brief=False):
                edit = sentence.edit(proposal)
                if proposal.rule == finding.rule and any(w.start <= edit.start <= edit.end <= w.end for w in whole):
                    yield edit

    def changes(self, revised: set[Occurrence]) -> list[Span]:
        spans = [(self.unchanged.before, len(self._layout.text) - self.unchanged.after)] if self.unchanged else []
        held_back: set[tuple[Occurrence, object]] = set(self._rations.first())
        revised = revised | self._terms.revised | {each for each, _ in held_back - self._held_back}
        self._terms.revised.clear()
        if (at := self._dismissals.cursor.unfinished_word) is not None:
            held_back.update((occurrence, at) for _, occurrence in self._layout.touching(at, at))
        revised.update(each for each, _ in self._held_back - held_back if each.is_present)
        spans += self._layout.spans(revised)
        self.unchanged, self._held_back = None, held_back
        return lines_around(self._layout.text, spans)

    def _proposals(self, sentence: SentenceInSource, rare: Collection[Proposal], brief: bool) -> Sequence[Proposal]:
        """All but those that the writer has ignored, and advice on the word that is still being typed."""
        occurrence, ignored = sentence.occurrence, self._dismissals.ignored
        proposals, advice = occurrence.proposals, occurrence.sentence.advice or ()
        if advice and brief:
            advice = list(self._rations.shown(occurrence))
        advice = list(self._terms.softened(advice))
        if (at := self._dismissals.cursor.unfinished_word) is not None:
            advice = [each for each in advice if not (each.rule in WORD_RULES and sentence.span(each)[1] == at)]
        if advice or rare:
            proposals = _together(proposals, rare, advice)
        if ignored:
            return [each for each in proposals if not ignored.has(self._layout.text, sentence.edit(each))]
        return proposals

    def _with_change_all(self, findings: list[Finding]) -> list[Finding]:
        """Where a rule that is fixed by hand would mend the same words alike in several places, it offers all."""
        rules = {each.rule for each in findings if each.suggestions and RULES[each.rule].fixed_by == "hand"}
        alike: defaultdict[tuple[str, str, str], list[Edit]] = defaultdict(list)
        for at, occurrence in self._layout.touching() if rules else ():
            if any(each.rule in rules for each in occurrence.sentence.advice or ()):
                sentence = SentenceInSource(self._layout.prose, at, occurrence)
                for each in self._proposals(sentence, (), brief=False):
                    if each.rule in rules and each.has_fix and sentence.is_safe(each):
                        alike[each.rule, *sentence.words(each)].append(sentence.edit(each))
        offers = {key: (Suggestion(key[2], tuple(edits), len(edits)),) for key, edits in alike.items() if edits[1:]}
        return [
            found._replace(suggestions=found.suggestions + offer)
            if (offer := offers.get((found.rule, found.written, found.mended)))
            else found
            for found in findings
        ]


def _together(gaps: Sequence[Proposal], rare: Iterable[Proposal], advice: Sequence[Proposal]) -> list[Proposal]:
    """No two edits overlap. Where they would, a fix wins over a hint, and a finding about words stays without one."""
    words = [each for each in advice if each.rule in WORD_RULES]
    letters = [each for each in advice if each.rule not in WORD_RULES]
    kept = without_clashes(chain(fixes_among(gaps), rare, letters, gaps))
    if not words:
        return kept
    editing = [each for each in words if each.has_fix]
    hinted_gaps = (each for each in kept if RULES[each.rule].stage != "letters")
    kept = without_clashes(chain(fixes_among(gaps), fixes_among(editing), hinted_gaps, editing, kept))
    others = (each._replace(has_fix=False) for each in sorted(set(words).difference(kept)))
    return sorted([*kept, *others], key=place_of_edit)
