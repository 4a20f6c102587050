"""A text from an Arabic keyboard breaks one rule in every line. Editors show only the first hints of such rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

from nimfasele.checks.catalog import RULES
from nimfasele.incremental.layout import Occurrence
from nimfasele.text.proposals import Proposal

FIRST_SENTENCES, HINTS_IN_EACH = 5, 4


class Rations:
    def __init__(self, occurrences: list[Occurrence]) -> None:
        self._occurrences = occurrences
        self._breaking: defaultdict[str, set[Occurrence]] = defaultdict(set)
        self._first: set[tuple[Occurrence, str]] | None = None

    def add(self, occurrences: Iterable[Occurrence]) -> None:
        for occurrence in occurrences:
            for hint in occurrence.sentence.advice or ():
                if RULES[hint.rule].is_rationed:
                    self._breaking[hint.rule].add(occurrence)
                    self._first = None

    def remove(self, occurrences: Sequence[Occurrence]) -> None:
        for breaking in self._breaking.values():
            breaking.difference_update(occurrences)
        self._first = None

    def first(self) -> set[tuple[Occurrence, str]]:
        """The first few sentences that break each rule."""
        if self._first is None:
            self._first = {
                (each, rule)
                for rule, breaking in self._breaking.items()
                for each in islice(
                    filter(breaking.__contains__, self._occurrences), min(FIRST_SENTENCES, len(breaking))
                )
            }
        return self._first

    def shown(self, occurrence: Occurrence) -> Iterator[Proposal]:
        """What is left of a sentence's advice."""
        room = {rule: count(HINTS_IN_EACH, -1) for each, rule in self.first() if each is occurrence}
        for hint in occurrence.sentence.advice or ():
            if hint.confident or not RULES[hint.rule].is_rationed or (hint.rule in room and next(room[hint.rule]) > 0):
                yield hint
