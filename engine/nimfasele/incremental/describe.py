"""Turns the proposals for a sentence into edits and findings in its document."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from nimfasele.checks.catalog import RULES
from nimfasele.checks.clean_up import LATIN_PUNCTUATION
from nimfasele.checks.spacing.punctuation import PUNCTUATION
from nimfasele.config.settings import Settings
from nimfasele.findings import Finding, Suggestion
from nimfasele.formats import Prose
from nimfasele.incremental.layout import Sentence
from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit, apply_edits
from nimfasele.text.proposals import Proposal, without_clashes
from nimfasele.text.words import words_around

_STAND_INS = str.maketrans({ch.CLOSER: None, ch.MARKUP: None, ch.FIXED_ZWNJ: ch.ZWNJ})


class Placed:
    """A sentence at its offset in the prose."""

    def __init__(self, prose: Prose, at: int, sentence: Sentence) -> None:
        self.sentence, self.places = sentence, sentence.places(at)
        self._prose = prose

    def edit(self, proposal: Proposal) -> Edit:
        """The least change that the proposal needs, as it is spelled in the file."""
        start, end, new = _least_change(self.sentence.text, *proposal[:3])
        return self._prose.spelled(Edit(self.places[start], self.places[end], new))

    def is_fix(self, proposal: Proposal) -> bool:
        """Whether fix-all applies it."""
        return proposal.confident and not self._prose.hint_only(self.places[proposal.start], self.places[proposal.end])

    def span(self, proposal: Proposal) -> tuple[int, int]:
        first, last = self._reach(proposal)
        return self.places[first], self.places[last]

    def slips(self, proposals: Sequence[Proposal]) -> Sequence[Proposal]:
        """Neighbouring proposals that mend one slip, such as both gaps of a misplaced comma, become one."""
        if len(proposals) < 2:
            return proposals
        fixes = self._merged(proposal for proposal in proposals if proposal.confident)
        return self._merged(without_clashes([*fixes, *(proposal for proposal in proposals if not proposal.confident)]))

    def finding(self, proposal: Proposal, settings: Settings) -> Finding:
        (start, end), edit = self.span(proposal), self.edit(proposal)
        level = settings.level(proposal.rule) if self.is_fix(proposal) else "hint"
        written, mended = self._words(proposal)
        return Finding(
            start,
            end,
            edit,
            proposal.rule,
            proposal.confidence,
            level,
            written,
            mended,
            proposal.usage,
            proposal.counts,
        )

    def suggestions(self, slip: Proposal, among: Sequence[Proposal]) -> Iterator[Suggestion]:
        """One for each text that would do. Its edits include the other quote of a pair, and links to a heading."""
        at = (
            bisect_left(among, slip.start + slip.partner, key=lambda each: each.end - 1) if slip.partner else len(among)
        )
        partners = [each for each in among[at : at + 1] if each.partner == -slip.partner]
        for text in () if slip.extent else (slip.text, *slip.alternatives):
            choice = slip._replace(text=text)
            edits = [self.edit(proposal) for proposal in (choice, *partners)]
            companions = [companion for edit in edits for companion in self._prose.companions(edit)]
            mended = "…".join(each.text for each in sorted([choice, *partners])) if partners else self._words(choice)[1]
            yield Suggestion(mended, tuple(sorted(edits + companions)))

    def _merged(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        slips: list[Proposal] = []
        for proposal in proposals:
            if slips and self._is_one_slip(last := slips[-1], proposal):
                between = self.sentence.text[last.end : proposal.start]
                slips[-1] = last._replace(end=proposal.end, text=last.text + between + proposal.text)
            else:
                slips.append(proposal)
        return slips

    def _is_one_slip(self, first: Proposal, second: Proposal) -> bool:
        glue, text = RULES[first.rule].one_slip, self.sentence.text
        if not glue or (first.confident, self.is_fix(first)) != (second.confident, self.is_fix(second)):
            return False
        if first.rule == second.rule:
            return bool(re.fullmatch(glue, text[first.end : second.start]))
        # The very mark that stands in the wrong place may need cleaning up too.
        is_mark = first.rule == PUNCTUATION.code and second.rule == LATIN_PUNCTUATION.code
        return is_mark and first.end == second.start

    def _reach(self, proposal: Proposal) -> tuple[int, int]:
        if proposal.extent:
            return proposal.start, proposal.start + proposal.extent
        return words_around(self.sentence.text, proposal.start, proposal.end)

    def _words(self, proposal: Proposal) -> tuple[str, str]:
        """The words as written and as mended. Markup stays as in the source, but an escape is shown as it reads."""
        text = self.sentence.text
        first, last = self._reach(proposal)
        written = self._prose.source[self.places[first] : self.places[last]]
        is_escaped = len(written) != last - first
        written = text[first:last] if is_escaped else written
        mended = apply_edits(written, [(proposal.start - first, proposal.end - first, proposal.text)])
        return (written.translate(_STAND_INS), mended.translate(_STAND_INS)) if is_escaped else (written, mended)


def _least_change(text: str, start: int, end: int, new: str) -> tuple[int, int, str]:
    old = text[start:end]
    if old.startswith(new):
        return start + len(new), end, ""
    if old.endswith(new):
        return start, end - len(new), ""
    return start, end, new
