"""Work that is still to be done on a document's sentences."""

from collections.abc import Callable, Iterable, Sequence

from nimfasele.incremental.layout import Occurrence


class Backlog:
    def __init__(self, work: Callable[[Sequence[Occurrence]], None]) -> None:
        self._work = work
        self._waiting: dict[Occurrence, None] = {}  # a set that keeps its order

    def __contains__(self, occurrence: Occurrence) -> bool:
        return occurrence in self._waiting

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, occurrences: Iterable[Occurrence]) -> None:
        self._waiting.update(dict.fromkeys(occurrences))

    def discard(self, occurrences: Iterable[Occurrence]) -> None:
        for occurrence in occurrences:
            self._waiting.pop(occurrence, None)

    def work(self, size: int) -> bool:
        """Works on about `size` characters from the front. Returns False if there were none."""
        batch = []
        for occurrence in self._waiting:
            batch.append(occurrence)
            if (size := size - len(occurrence.text)) <= 0:
                break
        if batch:
            self._work(batch)
            self.discard(batch)
        return bool(batch)
