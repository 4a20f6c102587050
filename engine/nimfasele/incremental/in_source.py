"""Turns the proposals for a sentence into edits and findings in its document's source."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from nimfasele.checks.catalog import RULES, WORD_RULES
from nimfasele.checks.clean_up import LATIN_PUNCTUATION
from nimfasele.checks.spacing.punctuation import PUNCTUATION
from nimfasele.config.settings import Settings
from nimfasele.findings import Finding, Phrase, Suggestion
from nimfasele.formats import Prose
from nimfasele.incremental.layout import Layout, Occurrence
from nimfasele.language.phrases.chunker import NounPhrase
from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit, Span, apply_edits, least_change
from nimfasele.text.proposals import Proposal, fixes_among, place_of_edit, without_clashes
from nimfasele.text.words import words_around

_STAND_INS = str.maketrans({ch.CLOSER: None, ch.MARKUP: None, ch.FIXED_ZWNJ: ch.ZWNJ})


class SentenceInSource:
    def __init__(self, prose: Prose, at: int, occurrence: Occurrence) -> None:
        self.occurrence, self.places = occurrence, occurrence.places(at)
        self._prose, self._text = prose, occurrence.text

    def edit(self, proposal: Proposal) -> Edit:
        """The least change that the proposal needs, as it is spelled in the file. It is empty if there is no fix."""
        if not proposal.has_fix:
            return Edit(self.places[proposal.start], self.places[proposal.start], "")
        (start, end, new), old = proposal.edit, self._text[proposal.start : proposal.end]
        if _is_about_words(proposal) or old.startswith(new) or old.endswith(new):
            start, end, new = least_change(self._text, proposal.edit)
        return self._prose.spelled(Edit(self.places[start], self.places[end], new))

    def is_safe(self, proposal: Proposal) -> bool:
        """Whether the format lets it be made in bulk."""
        return not self._prose.hint_only(self.places[proposal.start], self.places[proposal.end])

    def is_sure(self, proposal: Proposal) -> bool:
        return proposal.confident and self.is_safe(proposal)

    def span(self, proposal: Proposal) -> Span:
        first, last = self._words_span(proposal)
        return self.places[first], self.places[last]

    def errors(self, proposals: Sequence[Proposal]) -> Sequence[Proposal]:
        """Neighbouring proposals that mend one error, such as both gaps of a misplaced comma, become one."""
        if len(proposals) < 2:
            return proposals
        gaps = [each for each in proposals if not _is_about_words(each)]
        hints = (each for each in gaps if not each.confident)
        joined = self._joined(without_clashes([*self._joined(fixes_among(gaps)), *hints]))
        return sorted([*joined, *filter(_is_about_words, proposals)], key=place_of_edit)

    def finding(self, proposal: Proposal, settings: Settings) -> Finding:
        is_sure = self.is_sure(proposal) and not self._prose.is_source_code
        return Finding(
            *self.span(proposal),
            self.edit(proposal),
            proposal.rule,
            proposal.confidence,
            settings.level(proposal.rule) if is_sure else "hint",
            *self.words(proposal),
            proposal.usage,
            proposal.counts,
        )

    def suggestions(self, error: Proposal, among: Sequence[Proposal]) -> Iterator[Suggestion]:
        """One for each text that would do. Its edits include the other quote of a pair, and links to a heading."""
        partners = []
        if error.partner:
            at = bisect_left(among, error.start + error.partner, key=lambda each: each.start)
            partners = [each for each in among[at : at + 2] if each.partner == -error.partner][:1]
        for text in (error.text, *error.alternatives) if error.has_fix or error.text else ():
            choice = error._replace(text=text, has_fix=True)
            edits = [self.edit(proposal) for proposal in (choice, *partners)]
            companions = [companion for edit in edits for companion in self._prose.companions(edit)]
            mended = "…".join(each.text for each in sorted([choice, *partners])) if partners else self.words(choice)[1]
            yield Suggestion(mended, tuple(sorted(edits + companions)))

    def phrase(self, phrase: NounPhrase) -> Phrase:
        first, last = self.occurrence.sentence.way_back.original_span(phrase.start, phrase.end)
        start, end = self.places[first], self.places[last]
        return Phrase(start, end, self._prose.source[start:end], phrase.words, phrase.probability)

    def ezafes(self, phrase: Phrase) -> Iterator[int]:
        """Where each of the phrase's words ends that is read with an ezafe."""
        sentence = self.occurrence.sentence
        for own in (each for each in sentence.phrases if self.phrase(each) == phrase):
            yield from (self.places[sentence.way_back.original_span(own.start, end)[1]] for end in sentence.ezafes(own))

    def _joined(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        errors: list[Proposal] = []
        for proposal in proposals:
            if errors and self._is_one_error(last := errors[-1], proposal):
                between = self._text[last.end : proposal.start]
                errors[-1] = last._replace(end=proposal.end, text=last.text + between + proposal.text)
            else:
                errors.append(proposal)
        return errors

    def _is_one_error(self, first: Proposal, second: Proposal) -> bool:
        between = RULES[first.rule].joins_across
        if not between or (first.confident, self.is_sure(first)) != (second.confident, self.is_sure(second)):
            return False
        if first.rule == second.rule:
            return bool(re.fullmatch(between, self._text[first.end : second.start]))
        # The very mark that stands in the wrong place may need cleaning up too.
        is_mark = first.rule == PUNCTUATION.code and second.rule == LATIN_PUNCTUATION.code
        return is_mark and first.end == second.start

    def _words_span(self, proposal: Proposal) -> Span:
        span = proposal.start, proposal.end
        return span if _is_about_words(proposal) else words_around(self._text, *span)

    def words(self, proposal: Proposal) -> tuple[str, str]:
        """The words as written and as mended. Markup stays as in the source, but an escape is shown as it reads."""
        first, last = self._words_span(proposal)
        written = self._prose.source[self.places[first] : self.places[last]]
        is_escaped = len(written) != last - first
        written = mended = self._text[first:last] if is_escaped else written
        if proposal.has_fix or proposal.text:
            mended = apply_edits(written, [(proposal.start - first, proposal.end - first, proposal.text)])
        return (written.translate(_STAND_INS), mended.translate(_STAND_INS)) if is_escaped else (written, mended)


def sentences_in(layout: Layout, start: int, end: int | None) -> Iterator[SentenceInSource]:
    return (SentenceInSource(layout.prose, *each) for each in layout.touching(start, end))


def _is_about_words(proposal: Proposal) -> bool:
    return proposal.rule in WORD_RULES
