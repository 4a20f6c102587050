"""Keeps what is known of a document's sentences up to date, a batch at a time."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal

from nimfasele.layout import Sentence
from nimfasele.reader import Reader, Reading
from nimfasele.rules.consistency import CONSISTENCY, Ruling, Tally
from nimfasele.settings import Settings

Goal = Literal["edits", "findings"]
# Readings of sentences that are gone are kept for a while, since closing a code block or undoing brings them back.
SPARE_READINGS = 256

# A set that keeps its order.
Queue = dict[Sentence, None]


class Review:
    def __init__(self, sentences: list[Sentence], reader: Reader, settings: Settings) -> None:
        """`sentences` is the layout's own list, which it keeps up to date."""
        self.tally = Tally()
        # Those whose findings changed though their text did not.
        self.revised: set[Sentence] = set()
        self._sentences, self._reader = sentences, reader
        level = settings.level(CONSISTENCY.code)
        self._hints_at_rare, self._mends_rare = level == "hint", level not in ("off", "hint")
        self._readings: dict[str, Reading] = {}
        self._room = 0
        self._uncounted: Queue = {}
        self._unruled: Queue = {}
        self._unhinted: Queue = {}
        self._needs_ruling = False
        self._reweighed: set[str] = set()

    def replace(self, gone: Iterable[Sentence], new: Iterable[Sentence]) -> None:
        for sentence in gone:
            if sentence.reading and sentence not in self._uncounted:
                self.tally.remove(sentence.reading.facts)
            for queue in (self._uncounted, self._unruled, self._unhinted):
                queue.pop(sentence, None)
        self._uncounted.update(dict.fromkeys(new))
        self._needs_ruling = True
        self._room = max(self._room, 2 * len(self._sentences) + SPARE_READINGS)
        if len(self._readings) > self._room:
            self._readings = {each.text: each.reading for each in self._sentences if each.reading}

    def work(self, goal: Goal, size: int) -> bool:
        """Does the next step, on about `size` characters. Returns False if there was nothing left to do."""
        weighs = self._mends_rare or (self._hints_at_rare and goal == "findings")
        if self._uncounted:
            _take(self._uncounted, size, self._count)
        elif self._needs_ruling:
            self._unruled.update(dict.fromkeys(self._holding(self.tally.rule())))
            self._needs_ruling = False
        elif weighs and (changed := self.tally.weigh(size // 2)) is not None:
            self._reweighed |= changed
        elif self._reweighed:
            holders = self._holding(self._reweighed)
            self.revised.update(holders)
            self._unruled.update(dict.fromkeys(holders if self._mends_rare else ()))
            self._reweighed = set()
        elif self._unruled:
            _take(self._unruled, 4 * size, self._apply_rulings)
        elif goal == "findings" and self._unhinted:
            _take(self._unhinted, size, self._hint)
        else:
            return False
        return True

    def read(self, sentences: Sequence[Sentence]) -> list[Reading]:
        """The reading of each sentence alone."""
        missing = list({each.text: None for each in sentences if not each.reading and each.text not in self._readings})
        self._readings.update(zip(missing, self._reader.read(missing), strict=True))
        for sentence in sentences:
            sentence.reading = sentence.reading or self._readings[sentence.text]
        return [sentence.read for sentence in sentences]

    def _holding(self, spellings: Collection[str]) -> list[Sentence]:
        """The sentences that use any of these spellings."""
        if not spellings:
            return []
        wanted = set(spellings)
        return [each for each in self._sentences if not wanted.isdisjoint(each.read.facts.spellings)]

    def _count(self, sentences: Sequence[Sentence]) -> None:
        for reading in self.read(sentences):
            self.tally.add(reading.facts)
        for queue in (self._unruled, self._unhinted):
            queue.update(dict.fromkeys(sentences))

    def _apply_rulings(self, sentences: Sequence[Sentence]) -> None:
        readings = self.read(sentences)
        rulings = list(map(self._rulings_on, readings))
        changed = {each.text: own for each, own in zip(sentences, rulings, strict=True) if own and own != each.rulings}
        ruled = dict(zip(changed, self._reader.read_under(changed), strict=True))
        for sentence, reading, own in zip(sentences, readings, rulings, strict=True):
            if own != sentence.rulings:
                self.revised.add(sentence)
            sentence.rulings = own
            sentence.proposals = ruled.get(sentence.text, sentence.proposals) if own else reading.proposals

    def _rulings_on(self, reading: Reading) -> tuple[Ruling, ...]:
        known, (spellings, moves) = self.tally.rulings, reading.facts
        found = {known[spelling] for spelling in known.keys() & spellings if known[spelling].mends}
        found.update(ruling for move in moves if (ruling := known.get(move.written)) and not ruling.mends)
        if self._mends_rare:
            rare = self.tally.rare
            found.update(
                Ruling(spelling, rare[spelling], CONSISTENCY.code, True) for spelling in rare.keys() & spellings
            )
        return tuple(sorted(found))

    def _hint(self, sentences: Sequence[Sentence]) -> None:
        self._reader.add_hints([reading for reading in self.read(sentences) if reading.hints is None])


def _take(queue: Queue, size: int, work: Callable[[Sequence[Sentence]], None]) -> None:
    """Works on sentences from the front of the queue, and removes them once that has succeeded."""
    batch = []
    for sentence in queue:
        batch.append(sentence)
        if (size := size - len(sentence.text)) <= 0:
            break
    work(batch)
    for sentence in batch:
        del queue[sentence]
