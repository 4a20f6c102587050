"""Mends sentences round after round until nothing more is certain, so that a second fix finds nothing."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Protocol

from nimfasele.checks.rule import RuleSettings
from nimfasele.checks.spacing import typography
from nimfasele.checks.spacing.model import SpacingModel
from nimfasele.language.protected import protect
from nimfasele.language.word_lists import Accepted
from nimfasele.runtime.models import model_file
from nimfasele.text.characters import OPAQUE
from nimfasele.text.proposals import Proposal, fixes_among
from nimfasele.text.rewrite import Rewrite, composed
from nimfasele.text.sentences import one_a_line

MOST_ROUNDS, MOST_RESTARTS = 16, 3
NO_BREAK_SPACE = "\xa0"


class Overrides(Protocol):
    """What is decided outside the sentence."""

    def propose(self, text: str) -> Iterable[Proposal]: ...

    def adjust(self, text: str, proposal: Proposal) -> Proposal: ...


class Draft:
    """One sentence, and the fixes made to it so far. Gaps are known by where they start in the original."""

    def __init__(self, original: str, readable: str, overrides: Overrides | None = None) -> None:
        self.original = self.text = original
        self.readable, self.overrides = readable, overrides
        self._rewrite: Rewrite | None = None
        self._fixes: dict[int, Proposal] = {}
        self._tried: set[tuple[int, str]] = set()
        self.disputed: set[int] = set()
        self.hints: list[Proposal] = []

    def take(self, proposals: Iterable[Proposal]) -> bool:
        """Applies the confident proposals for the current text. Returns whether that changed it."""
        changed = False
        for proposal in proposals:
            if self._rewrite:
                proposal = proposal.at(*self._rewrite.original_gap(proposal.start, proposal.end))
            start, end, text = proposal.edit
            if not proposal.confident:
                self.hints.append(proposal)
            elif start not in self.disputed:
                changed = True
                if text == self.original[start:end] or (start, text) in self._tried:
                    # The gap is going round in circles, so it stays as it was written.
                    self.disputed.add(start)
                    self._fixes.pop(start, None)
                else:
                    self._tried.add((start, text))
                    self._fixes[start] = _merged(self._fixes.get(start), proposal)
        if changed:
            self._rewrite = Rewrite(self.original, sorted(self._fixes.values()))
            self.text, self.hints = self._rewrite.text, []
        return changed

    def result(self) -> Sequence[Proposal]:
        if not self._fixes and not self.hints:
            return ()
        return sorted(({hint.start: hint for hint in self.hints} | self._fixes).values())


def _merged(earlier: Proposal | None, later: Proposal) -> Proposal:
    if not earlier:
        return later
    # The invisible culprit is what the writer needs to hear about.
    rule = earlier.rule if earlier.rule == "false-half-space" else later.rule
    return later._replace(rule=rule, settled=earlier.settled and later.settled)


class Mender:
    def __init__(self, settings: RuleSettings, accepted: Accepted, models: Path) -> None:
        self._settings, self._accepted = settings, accepted
        self._model, self._languages = SpacingModel(models), model_file(models, "languages.npy")

    def mend(self, drafts: list[Draft]) -> list[Sequence[Proposal]]:
        """For each sentence, its fixes and hints in order."""
        # A sentence that will not settle is left alone, since a second fix would change it again.
        return [() if result is None else result for result in self._settled(drafts, MOST_RESTARTS)]

    def readable(self, sentences: Sequence[str]) -> list[str]:
        """Each sentence as rules and models read it, of the same length. What they must leave alone is opaque."""
        if not sentences:
            return []
        joined = protect(one_a_line("\n".join(sentences)).replace(NO_BREAK_SPACE, " "), self._languages)
        return [joined[start : start + len(text)] for start, text in zip(_starts(sentences), sentences, strict=False)]

    def _settled(self, drafts: list[Draft], restarts: int) -> list[Sequence[Proposal] | None]:
        unsettled = drafts
        for _ in range(MOST_ROUNDS):
            if not unsettled:
                break
            unsettled = self._round(unsettled)
        results: dict[Draft, Sequence[Proposal] | None] = {draft: draft.result() for draft in drafts}
        results.update(dict.fromkeys(unsettled))
        # A gap may have been disputed only while its neighbours were wrong, so see what a second fix would do.
        doubtful = [draft for draft in drafts if draft.disputed and draft.text != draft.original and results[draft]]
        afresh = [Draft(draft.text, draft.readable, draft.overrides) for draft in doubtful]
        seconds = self._settled(afresh, restarts - 1) if afresh and restarts else [None] * len(afresh)
        for draft, second in zip(doubtful, seconds, strict=True):
            results[draft] = None if second is None else composed(draft.original, fixes_among(draft.result()), second)
        return list(results.values())

    def _round(self, drafts: list[Draft]) -> list[Draft]:
        """Rules go first, so that the network reads tidy text. Returns the drafts that changed."""
        changed = self._offer_each(drafts, lambda text: typography.propose(text, self._settings))
        for draft in drafts:
            if draft.overrides and draft not in changed and self._offer(draft, draft.overrides.propose(draft.readable)):
                changed.add(draft)
        rest = [draft for draft in drafts if draft not in changed]
        changed |= self._offer_each(rest, self._model.propose)
        drafts = [draft for draft in drafts if draft in changed]
        for draft, readable in zip(drafts, self.readable([draft.text for draft in drafts]), strict=True):
            draft.readable = readable
        return drafts

    def _offer_each(self, drafts: Sequence[Draft], propose: Callable[[str], Iterable[Proposal]]) -> set[Draft]:
        """Proposes for all the drafts in one call. Returns those that changed."""
        texts = [draft.readable for draft in drafts]
        starts, found = _starts(texts), defaultdict[Draft, list[Proposal]](list)
        for proposal in propose("\n".join(texts)) if texts else ():
            index = bisect_right(starts, proposal.start) - 1
            found[drafts[index]].append(proposal.at(proposal.start - starts[index], proposal.end - starts[index]))
        return {draft for draft, proposals in found.items() if self._offer(draft, proposals)}

    def _offer(self, draft: Draft, proposals: Iterable[Proposal]) -> bool:
        """Passes on what the settings and the overrides allow, one proposal for each gap."""
        best: dict[int, Proposal] = {}
        for proposal in proposals:
            start, end, level = proposal.start, proposal.end, self._settings.level(proposal.rule)
            if level == "off" or _is_off_limits(draft, proposal) or self._accepted.covers(draft.readable, start, end):
                continue
            if draft.overrides:
                proposal = draft.overrides.adjust(draft.readable, proposal)
            if level == "hint":
                proposal = proposal._replace(confident=False)
            if start not in best or proposal.confident > best[start].confident:
                best[start] = proposal
        return draft.take(best.values())


def _is_off_limits(draft: Draft, proposal: Proposal) -> bool:
    """A no-break space is as good as a space. And a mark that moved up to a bare address would become part of it."""
    start, end, text = proposal.edit
    follows_protected = draft.readable[start - 1 : start] == OPAQUE != draft.text[start - 1]
    return follows_protected or (text == " " and NO_BREAK_SPACE in draft.text[start:end])


def _starts(texts: Sequence[str]) -> list[int]:
    return [0, *accumulate(len(text) + 1 for text in texts)]
