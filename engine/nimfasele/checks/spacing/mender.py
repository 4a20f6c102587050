"""Mends sentences round after round until nothing more is certain, so that a second fix finds nothing."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from nimfasele.checks.consistency.rule import Ruling
from nimfasele.checks.spacing import typography
from nimfasele.checks.spacing.chains import with_whole_chains
from nimfasele.checks.spacing.model import SpacingModel
from nimfasele.config.settings import Settings
from nimfasele.language.protected import protect
from nimfasele.language.spellings import parts_around, places_of, respelled
from nimfasele.language.word_lists import Accepted
from nimfasele.runtime.models import model_file
from nimfasele.text.characters import OPAQUE
from nimfasele.text.edits import Edit, apply_edits
from nimfasele.text.proposals import Proposal
from nimfasele.text.rewrite import Rewrite, composed
from nimfasele.text.sentences import one_a_line

MOST_ROUNDS, MOST_RESTARTS = 16, 3
NO_BREAK_SPACE = "\xa0"


class Draft:
    """One sentence, and the fixes made to it so far. Gaps are known by where they start in the original."""

    def __init__(self, original: str, readable: str, rulings: Sequence[Ruling] = ()) -> None:
        self.original = self.text = original
        self.readable, self.rulings = readable, rulings
        self._rewrite: Rewrite | None = None
        self._fixes: dict[int, Proposal] = {}
        self._tried: set[tuple[int, str]] = set()
        self.disputed: set[int] = set()
        self.hints: list[Proposal] = []
        # What it will probably be once mended, as written and as it reads.
        self.likely: dict[str, str] = {}
        # What the model has said of each way that it has read.
        self.answers: dict[str, Sequence[Proposal]] = {}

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
            self._rewrite = Rewrite(self.original, [fix[:3] for fix in sorted(self._fixes.values())])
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
    def __init__(self, settings: Settings, accepted: Accepted, models: Path) -> None:
        self._settings, self._accepted = settings, accepted
        self._model, self._languages = SpacingModel(models), model_file(models, "languages.npy")

    def drafts(self, sentences: Sequence[str], likely: Mapping[str, Sequence[Edit]]) -> list[Draft]:
        """`likely` may give the fixes that a sentence probably needs.

        A short call costs the same for two texts as for one, so what they give is read along with the sentence.
        """
        guesses = {text: apply_edits(text, fixes) for text in sentences if (fixes := likely.get(text))}
        texts = [*sentences, *guesses.values()]
        readable = dict(zip(texts, self.readable(texts), strict=True))
        drafts = [Draft(text, readable[text]) for text in sentences]
        for draft in drafts:
            if guess := guesses.get(draft.text):
                draft.likely = {guess: readable[guess]}
        return drafts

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
        afresh = [Draft(draft.text, draft.readable, draft.rulings) for draft in doubtful]
        seconds = self._settled(afresh, restarts - 1) if afresh and restarts else [None] * len(afresh)
        for draft, second in zip(doubtful, seconds, strict=True):
            fixes = [fix for fix in draft.result() if fix.confident]
            results[draft] = None if second is None else composed(draft.original, fixes, second)
        return list(results.values())

    def _round(self, drafts: list[Draft]) -> list[Draft]:
        """Rules go first, so that the network reads tidy text. Returns the drafts that changed."""
        by_rule = _for_each(lambda text: typography.propose(text, self._settings), [draft.readable for draft in drafts])
        changed = {draft for draft, found in zip(drafts, by_rule, strict=True) if found and self._offer(draft, found)}
        changed |= {draft for draft in drafts if draft.rulings and draft not in changed and self._obey(draft)}
        rest = [draft for draft in drafts if draft not in changed]
        self._ask_model(rest)
        changed |= {draft for draft in rest if (found := draft.answers[draft.readable]) and self._offer(draft, found)}
        drafts = [draft for draft in drafts if draft in changed]
        unforeseen = iter(self.readable([draft.text for draft in drafts if draft.text not in draft.likely]))
        for draft in drafts:
            draft.readable = draft.likely.get(draft.text) or next(unforeseen)
        return drafts

    def _obey(self, draft: Draft) -> bool:
        """Mends the spellings that the document mends everywhere."""
        rulings = {ruling.written: ruling for ruling in draft.rulings if ruling.mends}
        return self._offer(
            draft,
            (
                proposal._replace(rule=rulings[spelling].rule, counts=rulings[spelling].counts, settled=False)
                for spelling, start, end in places_of(rulings, draft.readable)
                for proposal in respelled(draft.readable, start, end, rulings[spelling].mended)
            ),
        )

    def _ask_model(self, drafts: Sequence[Draft]) -> None:
        asked = [(draft, draft.readable) for draft in drafts if draft.readable not in draft.answers]
        asked += [(draft, text) for draft, _ in asked if not draft.answers for text in draft.likely.values()]
        found = _for_each(lambda text: with_whole_chains(text, self._model.propose(text)), [text for _, text in asked])
        for (draft, text), proposals in zip(asked, found, strict=True):
            draft.answers[text] = proposals

    def _offer(self, draft: Draft, proposals: Iterable[Proposal]) -> bool:
        """Passes on what the settings and the rulings allow, one proposal for each gap."""
        best: dict[int, Proposal] = {}
        for proposal in proposals:
            start, end, _, rule = proposal[:4]
            level = self._settings.level(rule)
            if level == "off" or _is_off_limits(draft, proposal) or self._accepted.covers(draft.readable, start, end):
                continue
            if proposal.confident and (level == "hint" or (draft.rulings and _is_overruled(draft, proposal))):
                proposal = proposal._replace(confident=False)
            if start not in best or proposal.confident > best[start].confident:
                best[start] = proposal
        return draft.take(best.values())


def _is_off_limits(draft: Draft, proposal: Proposal) -> bool:
    """A no-break space is as good as a space. And a mark that moved up to a bare address would become part of it."""
    start, end, text = proposal[:3]
    follows_protected = draft.readable[start - 1 : start] == OPAQUE != draft.text[start - 1]
    return follows_protected or (text == " " and NO_BREAK_SPACE in draft.text[start:end])


def _is_overruled(draft: Draft, proposal: Proposal) -> bool:
    left, right = parts_around(draft.readable, proposal.start, proposal.end)
    return bool(left and right) and any(ruling.forbids(left, proposal.text, right) for ruling in draft.rulings)


def _for_each(propose: Callable[[str], Iterable[Proposal]], texts: Sequence[str]) -> list[list[Proposal]]:
    """Proposes for all the texts in one call."""
    starts = _starts(texts)
    found: list[list[Proposal]] = [[] for _ in texts]
    for start, end, *rest in propose("\n".join(texts)) if texts else ():
        index = bisect_right(starts, start) - 1
        found[index].append(Proposal._make((start - starts[index], end - starts[index], *rest)))
    return found


def _starts(texts: Sequence[str]) -> list[int]:
    return [0, *accumulate(len(text) + 1 for text in texts)]
