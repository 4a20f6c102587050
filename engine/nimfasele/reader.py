"""Runs the rules and the models on sentences, each alone, so that what it finds can be remembered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from nimfasele.findings import apply_edits
from nimfasele.rewrite import Rewrite, composed
from nimfasele.rules import RULES, Rule
from nimfasele.rules.consistency import Facts, Ruling, facts_of
from nimfasele.runtime import in_batches
from nimfasele.settings import Settings
from nimfasele.spacing.accepted import Accepted
from nimfasele.spacing.mender import Draft, Mender, readable
from nimfasele.spacing.proposal import Proposal, without_clashes

if TYPE_CHECKING:
    from nimfasele.phrases.chunker import Chunker

MOST_PASSES = 4


@dataclass(slots=True)
class Reading:
    """All that is known of one sentence's text. Hints and phrases are found only when they are asked for."""

    readable: str
    proposals: Sequence[Proposal]
    facts: Facts
    hints: Sequence[Proposal] | None = None
    phrases: Sequence[tuple[int, int, int]] | None = None


class Reader:
    def __init__(self, settings: Settings, models: Path, threads: int) -> None:
        self._settings, self._models, self._threads = settings, models, threads
        # No other rule may undo a preferred spelling.
        self.accepted = Accepted(settings.accepted + settings.preferred)
        self._mender = Mender(settings, self.accepted, models)
        clean_up = [rule for rule in RULES.values() if rule.cleans_up and settings.level(rule.code) != "off"]
        self._hinting = [rule for rule in clean_up if settings.level(rule.code) == "hint"]
        self._fixing = [rule for rule in clean_up if rule not in self._hinting]

    def read(self, sentences: Sequence[str]) -> list[Reading]:
        return in_batches(self._read, sentences, self._threads)

    def read_under(self, rulings: Mapping[str, Sequence[Ruling]]) -> list[Sequence[Proposal]]:
        """The proposals for each sentence, given the document's rulings on its spellings."""
        return in_batches(lambda batch: self._mend(batch, readable(batch), rulings), list(rulings), self._threads)

    def add_hints(self, readings: Sequence[Reading]) -> None:
        """Finds what only `check` needs."""
        for reading in readings:
            hints = self._clean_up(self._hinting, reading.readable)
            reading.hints = [hint._replace(confident=False) for hint in hints] or ()

    def add_phrases(self, readings: Sequence[Reading]) -> None:
        """Phrases are found in the mended sentence."""
        mended = [Rewrite(each.readable, [fix[:3] for fix in each.proposals if fix.confident]) for each in readings]
        texts = [rewrite.text.replace("\n", " ") for rewrite in mended]
        found = in_batches(self._chunker.phrases, texts, self._threads)
        for reading, rewrite, phrases in zip(readings, mended, found, strict=True):
            reading.phrases = [(*rewrite.original_span(start, end), words) for start, end, words, *_ in phrases]

    @cached_property
    def _chunker(self) -> "Chunker":
        from nimfasele.phrases.chunker import Chunker

        return Chunker(self._models)

    def _read(self, sentences: Sequence[str]) -> list[Reading]:
        texts = readable(sentences)
        return [
            Reading(text, proposals, facts_of(text, _fixed(text, proposals), proposals))
            for text, proposals in zip(texts, self._mend(sentences, texts, {}), strict=True)
        ]

    def _mend(
        self, sentences: Sequence[str], texts: Sequence[str], rulings: Mapping[str, Sequence[Ruling]]
    ) -> list[Sequence[Proposal]]:
        """Letters, then gaps, and both again while the gaps lay bare more letters to change."""
        if not self._fixing:
            return self._mender.mend(
                [Draft(*pair, rulings.get(pair[0], ())) for pair in zip(sentences, texts, strict=True)]
            )
        found: list[Sequence[Proposal]] = [()] * len(sentences)
        letters = {index: self._clean_up(self._fixing, text) for index, text in enumerate(texts)}
        for _ in range(MOST_PASSES):
            for index, changes in letters.items():
                found[index] = composed(sentences[index], [fix for fix in found[index] if fix.confident], changes)
            cleaned = [_fixed(sentences[index], found[index]) for index in letters]
            ruled = (rulings.get(sentences[index], ()) for index in letters)
            for index, gaps in zip(
                letters, self._mender.mend(list(map(Draft, cleaned, readable(cleaned), ruled))), strict=True
            ):
                found[index] = composed(sentences[index], found[index], gaps)
            mended = readable([_fixed(sentences[index], found[index]) for index in letters])
            more = map(partial(self._clean_up, self._fixing), mended)
            letters = {index: changes for index, changes in zip(letters, more, strict=True) if changes}
        return [() if index in letters else proposals for index, proposals in enumerate(found)]

    def _clean_up(self, rules: list[Rule], text: str) -> list[Proposal]:
        text = text.replace("\n", " ")
        found = (proposal for rule in rules for proposal in self._unaccepted(rule, text))
        return without_clashes(found)

    def _unaccepted(self, rule: Rule, text: str) -> Iterator[Proposal]:
        for proposal in rule.propose(text, self._settings):
            if not (rule.about_spelling and self.accepted.covers(text, proposal.start, proposal.end)):
                yield proposal


def _fixed(text: str, proposals: Sequence[Proposal]) -> str:
    return apply_edits(text, (fix[:3] for fix in proposals if fix.confident)) if proposals else text
