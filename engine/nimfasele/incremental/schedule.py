"""Keeps what is known of a document's sentences up to date, a batch at a time."""

from collections.abc import Sequence
from typing import Literal

from nimfasele.checks.proofreader import Proofreader
from nimfasele.incremental.backlog import Backlog
from nimfasele.incremental.consistency import Consistency
from nimfasele.incremental.layout import Occurrence
from nimfasele.incremental.rations import Rations
from nimfasele.incremental.terms import Terms
from nimfasele.language.sentence import Sentence

# Sentences that are gone are remembered for a while, since closing a code block or undoing brings them back.
SPARE_SENTENCES = 256


class Schedule:
    def __init__(self, occurrences: list[Occurrence], proofreader: Proofreader, consistency: Consistency) -> None:
        """`occurrences` is the layout's own list, which it keeps up to date."""
        self.rations, self.terms = Rations(occurrences), Terms()
        self._occurrences, self._proofreader, self._consistency = occurrences, proofreader, consistency
        self._to_mend, self._to_advise = Backlog(self._mend), Backlog(self._advise)
        self._known: dict[str, Sentence] = {}
        self._room = 0

    def replace(self, gone: Sequence[Occurrence], new: Sequence[Occurrence]) -> None:
        self._consistency.remove([each for each in gone if each not in self._to_mend])
        self.rations.remove(gone)
        self.terms.remove(gone)
        for backlog in (self._to_mend, self._to_advise):
            backlog.discard(gone)
            backlog.add(new)
        self._room = max(self._room, len(self._occurrences) + SPARE_SENTENCES)
        if len(self._known) > self._room:
            self._known = {each.text: each.analysed for each in self._occurrences if each.analysed is not None}

    def work(self, goal: Literal["findings", "edits"], size: int, is_provisional: bool) -> bool:
        """Does the next step, on about `size` characters. Returns False if there was nothing left to do."""
        return (
            self._to_mend.work(size)
            or (not is_provisional and self._consistency.work(size, with_hints=goal == "findings"))
            or (goal == "findings" and self._to_advise.work(size))
        )

    def sentences(self, occurrences: Sequence[Occurrence]) -> list[Sentence]:
        """Each as it is mended alone."""
        new = [each for each in occurrences if each.analysed is None]
        missing = list({each.text: None for each in new if each.text not in self._known})
        self._known.update(zip(missing, self._proofreader.mend(missing), strict=True))
        for each in new:
            each.analysed = self._known[each.text]
        return [each.sentence for each in occurrences]

    def read_ahead(self, occurrences: Sequence[Occurrence]) -> None:
        """Does for these, out of turn, the work that needs no other sentence."""
        unmended = [each for each in occurrences if each in self._to_mend]
        self._mend(unmended)
        self._to_mend.discard(unmended)
        self._advise(occurrences)

    def _mend(self, occurrences: Sequence[Occurrence]) -> None:
        for occurrence, sentence in zip(occurrences, self.sentences(occurrences), strict=True):
            occurrence.proposals = sentence.proposals
        self._consistency.add(occurrences)

    def _advise(self, occurrences: Sequence[Occurrence]) -> None:
        self._proofreader.advise(self.sentences(occurrences))
        self.rations.add(occurrences)
        self.terms.add(occurrences)
