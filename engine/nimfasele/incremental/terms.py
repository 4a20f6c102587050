"""A rare word that a document keeps using is a name or a term, however much it looks like a slip."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from nimfasele.incremental.layout import Occurrence
from nimfasele.text.proposals import Proposal

# In this many different sentences, a doubted word is a term.
LEAST_SENTENCES = 3


class Terms:
    def __init__(self) -> None:
        # Those whose findings changed though their text did not.
        self.revised: set[Occurrence] = set()
        # For each doubted word, its occurrences by their text.
        self._uses: defaultdict[str, dict[str, set[Occurrence]]] = defaultdict(dict)

    def add(self, occurrences: Iterable[Occurrence]) -> None:
        for occurrence, word in _doubted(occurrences):
            uses = self._uses[word]
            if occurrence.text not in uses and len(uses) + 1 == LEAST_SENTENCES:
                self.revised.update(*uses.values())
            uses.setdefault(occurrence.text, set()).add(occurrence)

    def remove(self, occurrences: Iterable[Occurrence]) -> None:
        for occurrence, word in _doubted(occurrences):
            uses = self._uses[word]
            uses.get(occurrence.text, set()).discard(occurrence)
            if uses.get(occurrence.text) == set():
                del uses[occurrence.text]
                if len(uses) + 1 == LEAST_SENTENCES:
                    self.revised.update(*uses.values())
            if not uses:
                del self._uses[word]

    def softened(self, advice: Iterable[Proposal]) -> Iterator[Proposal]:
        """A warning on a term becomes a hint, and a hint is dropped."""
        for each in advice:
            if len(self._uses.get(each.possible_term, ())) < LEAST_SENTENCES:
                yield each
            elif each.confident:
                yield each._replace(confident=False)


def _doubted(occurrences: Iterable[Occurrence]) -> Iterator[tuple[Occurrence, str]]:
    for occurrence in occurrences:
        advice = occurrence.analysed.advice if occurrence.analysed is not None else None
        yield from ((occurrence, each.possible_term) for each in advice or () if each.possible_term)
