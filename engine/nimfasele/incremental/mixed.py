"""Where a document's mixed spellings stand, and the edits that would make them one."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator
from typing import NamedTuple

from nimfasele.checks.consistency.rule import CONSISTENCY
from nimfasele.findings import Finding, Suggestion
from nimfasele.incremental.describe import Placed
from nimfasele.incremental.layout import Layout, Sentence
from nimfasele.incremental.review import Review, holding
from nimfasele.language.spellings import folded, letters_of, places_of, respelled, spellings_in
from nimfasele.language.word_lists import Accepted
from nimfasele.text.edits import Edit, Span
from nimfasele.text.proposals import Proposal
from nimfasele.text.rewrite import Rewrite

MOST_RELATED = 3


class Spelling(NamedTuple):
    text: str
    places: tuple[Span, ...]


class _Use(NamedTuple):
    placed: Placed
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.placed.places[self.start], self.placed.places[self.end]


class MixedSpellings:
    """The review must have no work left."""

    def __init__(self, layout: Layout, review: Review, accepted: Accepted) -> None:
        self._layout, self._review, self._accepted = layout, review, accepted

    def hints(self, sentence: Sentence) -> dict[Proposal, str]:
        """A hint for each use of a rarer spelling, with that spelling."""
        tally = self._review.tally
        rare = tally.rare.keys() & spellings_in(sentence.read.facts.text) if tally.rare else ()
        found = {}
        for spelling, start, end in _places_in(sentence, rare) if rare else ():
            _, usual, rule, _, counts = tally.rare[spelling]
            for change in self._changes(sentence, start, end, usual):
                found[change._replace(rule=rule, confident=False, counts=counts)] = spelling
        return found

    def offer_to_change_all(self, findings: list[Finding], rare: dict[int, str]) -> None:
        """Adds to the findings that hint at a rarer spelling. `rare` gives that spelling by the finding's index."""
        usual = {spelling: self._review.tally.rare[spelling].mended for spelling in rare.values()}
        edits, related = self.edits(usual), self.places(usual.values(), MOST_RELATED)
        for index, spelling in rare.items():
            suggestions, everywhere = findings[index].suggestions, edits.get(spelling, ())
            if len(everywhere) > 1:
                suggestions += (Suggestion(usual[spelling], everywhere, len(everywhere)),)
            findings[index] = findings[index]._replace(
                suggestions=suggestions, related=related.get(usual[spelling], ())
            )

    def groups(self) -> list[tuple[Spelling, ...]]:
        groups = sorted(self._review.tally.mixed.values(), key=lambda ways: (-sum(ways.values()), list(ways)))
        places = self.places({spelling for ways in groups for spelling in ways})
        return [tuple(Spelling(spelling, places.get(spelling, ())) for spelling in ways) for ways in groups]

    def places(self, spellings: Collection[str], most: int | None = None) -> dict[str, tuple[Span, ...]]:
        return {spelling: tuple(use.span for use in uses) for spelling, uses in self._uses(spellings, most).items()}

    def edits(self, towards: dict[str, str]) -> dict[str, tuple[Edit, ...]]:
        """For each of these spellings, the edits that turn all its uses into the other one given."""
        return {
            spelling: tuple(
                placed.edit(change)
                for placed, start, end in uses
                for change in self._changes(placed.sentence, start, end, towards[spelling])
                if placed.is_fix(change)
            )
            for spelling, uses in self._uses(towards).items()
        }

    def _changes(self, sentence: Sentence, start: int, end: int, spelling: str) -> Iterator[Proposal]:
        text = sentence.read.readable
        if letters_of(folded(text[start:end])) == letters_of(spelling):  # unless clean-up adds a letter
            yield from (
                each for each in respelled(text, start, end, spelling) if not self._accepted.covers(text, *each[:2])
            )

    def _uses(self, spellings: Collection[str], most: int | None = None) -> dict[str, list[_Use]]:
        """With `most`, a spelling is no longer sought once it has that many."""
        wanted, found = set(spellings), defaultdict[str, list[_Use]](list)
        holders = set(holding(wanted, self._layout.sentences))
        for at, sentence in self._layout.touching() if wanted else ():
            if sentence.rulings or (
                sentence in holders and wanted.intersection(spellings_in(sentence.read.facts.text))
            ):
                placed = Placed(self._layout.prose, at, sentence)
                for spelling, start, end in _places_in(sentence, wanted):
                    found[spelling].append(_Use(placed, start, end))
                    if len(found[spelling]) == most:
                        wanted.remove(spelling)
        return dict(found)


def _places_in(sentence: Sentence, spellings: Container[str]) -> Iterator[tuple[str, int, int]]:
    """Where the sentence will have these spellings once its errors are mended, as spans of its text today."""
    fixes = [fix[:3] for fix in sentence.proposals if fix.confident and fix.rule != CONSISTENCY.code]
    mended = Rewrite(sentence.read.readable, fixes)
    for spelling, start, end in places_of(spellings, mended.text):
        yield spelling, *mended.original_span(start, end)
