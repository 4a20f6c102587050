"""Runs the rules and the models on sentences, each alone, so that what it finds can be remembered."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from nimfasele.checks.catalog import RULES
from nimfasele.checks.consistency.rule import Facts, Ruling, facts_of
from nimfasele.checks.ezafe_chain import EZAFE_CHAIN, chains, may_hold_chain
from nimfasele.checks.rule import Rule
from nimfasele.checks.spacing.mender import Draft, Mender
from nimfasele.config.settings import Settings
from nimfasele.language.word_lists import Accepted
from nimfasele.runtime.parallel import Crew
from nimfasele.text.edits import Edit, apply_edits
from nimfasele.text.proposals import Proposal, without_clashes
from nimfasele.text.rewrite import Rewrite, composed

if TYPE_CHECKING:
    from nimfasele.language.phrases.chunker import Chunker

MOST_PASSES = 4


@dataclass(slots=True, eq=False)
class Reading:
    """All that is known of one sentence's text. Hints and phrases are found only when they are asked for."""

    readable: str
    proposals: Sequence[Proposal]
    facts: Facts
    hints: Sequence[Proposal] | None = None
    phrases: Sequence[tuple[int, int, int, int]] | None = None


class Reader:
    def __init__(self, settings: Settings, models: Path, crew: Crew) -> None:
        self._settings, self._models, self._crew = settings, models, crew
        # No other rule may undo a preferred spelling.
        self.accepted = Accepted(settings.accepted + settings.preferred)
        self._mender = Mender(settings, self.accepted, models)
        clean_up = [rule for rule in RULES.values() if rule.cleans_up and settings.level(rule.code) != "off"]
        self._hinting = [rule for rule in clean_up if settings.level(rule.code) == "hint"]
        self._fixing = [rule for rule in clean_up if rule not in self._hinting]

    def read(self, sentences: Sequence[str], likely: Mapping[str, Sequence[Edit]]) -> list[Reading]:
        """`likely` may give the fixes that a sentence probably needs. They save time, and decide nothing."""
        return self._crew.map(lambda batch: self._read(batch, likely), sentences)

    def read_under(self, rulings: Mapping[str, Sequence[Ruling]]) -> list[Sequence[Proposal]]:
        """The proposals for each sentence, given the document's rulings on its spellings."""

        def read(batch: Sequence[str]) -> list[Sequence[Proposal]]:
            return self._mend(list(map(Draft, batch, self._mender.readable(batch), (rulings[text] for text in batch))))

        return self._crew.map(read, list(rulings))

    def add_hints(self, readings: Sequence[Reading]) -> None:
        """Finds what only `check` needs."""
        level, links = self._settings.level(EZAFE_CHAIN.code), self._settings.ezafe_links
        long = {each for each in readings if level != "off" and may_hold_chain(each.readable, links)}
        self.add_phrases(long)
        for reading in readings:
            hints = [hint._replace(confident=False) for hint in self._clean_up(self._hinting, reading.readable)]
            if reading in long:
                hints += (chain._replace(confident=level != "hint") for chain in chains(reading.phrases or (), links))
            reading.hints = sorted(hints) or ()

    def add_phrases(self, readings: Iterable[Reading]) -> None:
        """Phrases are found in the mended sentence."""
        if not (readings := [reading for reading in readings if reading.phrases is None]):
            return
        mended = [Rewrite(each.readable, [fix[:3] for fix in each.proposals if fix.confident]) for each in readings]
        texts = [rewrite.text.replace("\n", " ") for rewrite in mended]
        find = partial(self._chunker.phrases, fewest_links=self._settings.ezafe_links)
        for reading, rewrite, phrases in zip(readings, mended, self._crew.map(find, texts), strict=True):
            if rewrite.text != reading.readable:
                phrases = [(*rewrite.original_span(start, end), words, links) for start, end, words, links in phrases]
            reading.phrases = phrases

    @cached_property
    def _chunker(self) -> "Chunker":
        from nimfasele.language.phrases.chunker import Chunker

        return Chunker(self._models)

    def _read(self, sentences: Sequence[str], likely: Mapping[str, Sequence[Edit]]) -> list[Reading]:
        drafts = self._mender.drafts(sentences, likely)
        texts = [draft.readable for draft in drafts]
        return [
            Reading(text, proposals, facts_of(text, _fixed(text, proposals), proposals))
            for text, proposals in zip(texts, self._mend(drafts), strict=True)
        ]

    def _mend(self, drafts: list[Draft]) -> list[Sequence[Proposal]]:
        return self._mend_with_letters(drafts) if self._fixing else self._mender.mend(drafts)

    def _mend_with_letters(self, drafts: list[Draft]) -> list[Sequence[Proposal]]:
        """Letters, then gaps, and both again while the gaps lay bare more letters to change."""
        found: dict[Draft, Sequence[Proposal]] = dict.fromkeys(drafts, ())
        letters = {draft: self._clean_up(self._fixing, draft.readable) for draft in drafts}
        for _ in range(MOST_PASSES):
            for draft, changes in letters.items():
                found[draft] = composed(draft.original, [fix for fix in found[draft] if fix.confident], changes)
            cleaned = [_fixed(draft.original, found[draft]) for draft in letters]
            redrafts = list(map(Draft, cleaned, self._mender.readable(cleaned), (draft.rulings for draft in letters)))
            for draft, gaps in zip(letters, self._mender.mend(redrafts), strict=True):
                found[draft] = composed(draft.original, found[draft], gaps)
            mended = self._mender.readable([_fixed(draft.original, found[draft]) for draft in letters])
            more = (self._clean_up(self._fixing, text) for text in mended)
            letters = {draft: changes for draft, changes in zip(letters, more, strict=True) if changes}
        return [() if draft in letters else proposals for draft, proposals in found.items()]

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
