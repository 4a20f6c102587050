"""Mends sentences round after round until nothing more is certain, so that a second fix finds nothing."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain
from pathlib import Path

from nimfasele.rewrite import Rewrite
from nimfasele.sentences import one_a_line
from nimfasele.settings import Settings
from nimfasele.spacing import typography, variants
from nimfasele.spacing.accepted import Accepted
from nimfasele.spacing.chains import with_whole_chains
from nimfasele.spacing.model import SpacingModel
from nimfasele.spacing.proposal import Proposal
from nimfasele.spacing.protected import protect

MOST_ROUNDS = 16


class Draft:
    """One sentence, and the fixes made to it so far. Gaps are known by where they start in the original."""

    def __init__(self, original: str) -> None:
        self.original = self.text = original
        self._rewrite: Rewrite | None = None
        self._fixes: dict[int, Proposal] = {}
        self._tried: set[tuple[int, str]] = set()
        self._disputed: set[int] = set()
        self.hints: list[Proposal] = []

    def take(self, proposals: Iterable[Proposal]) -> bool:
        """Applies the confident proposals for the current text. Returns whether that changed it."""
        changed = False
        for proposal in proposals:
            if self._rewrite:
                start, end = self._rewrite.original_gap(proposal.start, proposal.end)
                proposal = proposal._replace(start=start, end=end)
            start, end, text = proposal[:3]
            if not proposal.confident:
                self.hints.append(proposal)
            elif start not in self._disputed:
                changed = True
                if text == self.original[start:end] or (start, text) in self._tried:
                    # The gap is going round in circles, so it stays as it was written.
                    self._disputed.add(start)
                    self._fixes.pop(start, None)
                else:
                    self._tried.add((start, text))
                    self._fixes[start] = _merged(self._fixes.get(start), proposal)
        if changed:
            self._rewrite = Rewrite(self.original, [fix[:3] for fix in sorted(self._fixes.values())])
            self.text, self.hints = self._rewrite.text, []
        return changed

    def result(self) -> Sequence[Proposal]:
        if not self._fixes and not self.hints:
            return ()
        return sorted(({hint.start: hint for hint in self.hints} | self._fixes).values())


def _merged(earlier: Proposal | None, later: Proposal) -> Proposal:
    """The invisible culprit is what the writer needs to hear about."""
    return later._replace(rule=earlier.rule) if earlier and earlier.rule == "false-half-space" else later


class Mender:
    def __init__(self, settings: Settings, models: Path) -> None:
        self._settings = settings
        self._accepted = Accepted(settings.accepted)
        self._model = SpacingModel(models)

    def mend(self, sentences: Sequence[str]) -> list[Sequence[Proposal]]:
        """For each sentence, its fixes and hints in order."""
        unsettled = drafts = [Draft(sentence) for sentence in sentences]
        for _ in range(MOST_ROUNDS):
            if not unsettled:
                break
            unsettled = self._round(unsettled)
        # A sentence that will not settle is left alone, since a second fix would change it again.
        given_up = set(unsettled)
        return [() if draft in given_up else draft.result() for draft in drafts]

    def _round(self, drafts: list[Draft]) -> list[Draft]:
        """Rules go first, so that the network reads tidy text. Returns the drafts that changed."""
        texts = _readable(drafts)
        changed = self._apply(self._by_rule, drafts, texts)
        rest = [(draft, text) for draft, text in zip(drafts, texts, strict=True) if draft not in changed]
        if rest:
            changed |= self._apply(self._by_network, *zip(*rest, strict=True))
        return [draft for draft in drafts if draft in changed]

    def _by_rule(self, text: str) -> Iterable[Proposal]:
        strict = self._settings.style == "strict"
        return chain(typography.propose(text), variants.academy_proposals(text) if strict else ())

    def _by_network(self, text: str) -> Iterable[Proposal]:
        return with_whole_chains(text, self._model.propose(text))

    def _apply(
        self, propose: Callable[[str], Iterable[Proposal]], drafts: Sequence[Draft], texts: Sequence[str]
    ) -> set[Draft]:
        joined = "\n".join(texts)
        starts = _starts(texts)
        by_draft: dict[int, dict[int, Proposal]] = {}
        for proposal in propose(joined):
            level = self._settings.level(proposal.rule)
            index = bisect_right(starts, proposal.start) - 1
            start, end = proposal.start - starts[index], proposal.end - starts[index]
            if level != "off" and not self._accepted.covers(drafts[index].text, start, end):
                proposal = proposal._replace(start=start, end=end, confident=proposal.confident and level != "hint")
                own = by_draft.setdefault(index, {})
                if start not in own or proposal.confident > own[start].confident:
                    own[start] = proposal
        return {drafts[index] for index, proposals in by_draft.items() if drafts[index].take(proposals.values())}


def _readable(drafts: Sequence[Draft]) -> list[str]:
    """Each draft as it would be read if it were checked afresh."""
    texts = [draft.text for draft in drafts]
    joined = protect(one_a_line("\n".join(texts)))
    return [joined[start : start + len(text)] for start, text in zip(_starts(texts), texts, strict=False)]


def _starts(texts: Sequence[str]) -> list[int]:
    return [0, *accumulate(len(text) + 1 for text in texts)]
