"""Where a document's mixed spellings stand, and the edits that would make them one."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator
from itertools import chain
from typing import NamedTuple

from nimfasele.checks.consistency.changes import Ruling
from nimfasele.checks.consistency.letters import relettered, rival_groups
from nimfasele.checks.consistency.rule import CONSISTENCY
from nimfasele.checks.consistency.tally import Tally
from nimfasele.findings import Finding, Suggestion
from nimfasele.incremental.in_source import SentenceInSource
from nimfasele.incremental.layout import Layout, Occurrence
from nimfasele.language.spellings import folded, letters_of, places_of, respelled
from nimfasele.language.word_lists import Accepted
from nimfasele.text.characters import has_stand_in
from nimfasele.text.edits import Edit, Span
from nimfasele.text.proposals import Proposal
from nimfasele.text.rewrite import Rewrite

MOST_RELATED = 3


class Spelling(NamedTuple):
    text: str
    places: tuple[Span, ...]


class _Use(NamedTuple):
    sentence: SentenceInSource
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.sentence.places[self.start], self.sentence.places[self.end]


class MixedSpellings:
    """The tally must be up to date."""

    def __init__(self, layout: Layout, tally: Tally, accepted: Accepted) -> None:
        self._layout, self._tally, self._accepted = layout, tally, accepted

    def hints(self, occurrence: Occurrence) -> dict[Proposal, Ruling]:
        """A hint for each use of a rarer spelling, with the ruling that would change them all."""
        found = {}
        for rulings in (self._tally.rare, self._tally.rare_letters):
            rare = occurrence.sentence.spellings_among(rulings)
            for spelling, start, end in _places_in(occurrence, rare) if rare else ():
                ruling = rulings[spelling]
                for change in self._changes(occurrence, start, end, spelling, ruling.mended):
                    found[change._replace(rule=ruling.rule, confident=False, counts=ruling.counts)] = ruling
        return found

    def offer_to_change_all(self, findings: list[Finding], rare: dict[int, Ruling]) -> None:
        """Adds to the findings that hint at a rarer spelling. `rare` has their rulings by their index."""
        edits = self._edits({(ruling.written, ruling.mended) for ruling in rare.values()})
        related = self.places({ruling.mended for ruling in rare.values()}, MOST_RELATED)
        for index, ruling in rare.items():
            suggestions, everywhere = findings[index].suggestions, edits[ruling.written, ruling.mended]
            if len(everywhere) > 1:
                suggestions += (Suggestion(ruling.mended, everywhere, len(everywhere)),)
            findings[index] = findings[index]._replace(suggestions=suggestions, related=related.get(ruling.mended, ()))

    def groups(self) -> list[tuple[Spelling, ...]]:
        groups = sorted(self._tally.mixed.values(), key=lambda ways: (-sum(ways.values()), list(ways)))
        places = self.places({spelling for ways in groups for spelling in ways})
        return [tuple(Spelling(spelling, places.get(spelling, ())) for spelling in ways) for ways in groups]

    def places(self, spellings: Collection[str], most: int | None = None) -> dict[str, tuple[Span, ...]]:
        return {spelling: tuple(use.span for use in uses) for spelling, uses in self._uses(spellings, most).items()}

    def edits_towards(self, spelling: str) -> list[Edit]:
        things = letters_of(spelling), rival_groups().get(spelling, "")
        rivals = {rival for thing in things for rival in self._tally.mixed.get(thing, ()) if rival != spelling}
        return sorted(chain(*self._edits({(rival, spelling) for rival in rivals}).values()))

    def _edits(self, pairs: Collection[tuple[str, str]]) -> dict[tuple[str, str], tuple[Edit, ...]]:
        """For each pair of spellings, the edits that turn all uses of the first into the second."""
        uses = self._uses({written for written, _ in pairs})
        return {
            (written, mended): tuple(
                sentence.edit(change)
                for sentence, start, end in uses.get(written, ())
                for change in self._changes(sentence.occurrence, start, end, written, mended)
                if sentence.is_safe(change)
            )
            for written, mended in pairs
        }

    def _changes(self, occurrence: Occurrence, start: int, end: int, written: str, mended: str) -> Iterator[Proposal]:
        text = occurrence.sentence.written
        if mended in rival_groups().get(written, ()):
            if not (has_stand_in(text, start, end) or self._accepted.holds(text, start, end)):
                yield relettered(text, start, end, mended)
        elif letters_of(folded(text[start:end])) == letters_of(mended):  # unless clean-up adds a letter
            changes = respelled(text, start, end, mended)
            yield from (each for each in changes if not self._accepted.covers(text, each.start, each.end))

    def _uses(self, spellings: Collection[str], most: int | None = None) -> dict[str, list[_Use]]:
        """With `most`, a spelling is no longer sought once it has that many."""
        wanted, found = set(spellings), defaultdict[str, list[_Use]](list)
        for at, occurrence in self._layout.touching() if wanted else ():
            if occurrence.rulings or occurrence.sentence.spellings_among(wanted):
                sentence = SentenceInSource(self._layout.prose, at, occurrence)
                for spelling, start, end in _places_in(occurrence, wanted):
                    found[spelling].append(_Use(sentence, start, end))
                    if len(found[spelling]) == most:
                        wanted.remove(spelling)
        return dict(found)


def _places_in(occurrence: Occurrence, spellings: Container[str]) -> Iterator[tuple[str, int, int]]:
    """Where the sentence will have these spellings once its errors are mended, as spans of its text today."""
    fixes = [fix for fix in occurrence.proposals if fix.confident and fix.rule != CONSISTENCY.code]
    mended = Rewrite(occurrence.sentence.written, fixes)
    for spelling, start, end in places_of(spellings, mended.text):
        yield spelling, *mended.original_span(start, end)
