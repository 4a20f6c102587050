"""Keeps what is known of a document's sentences up to date, a batch at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from typing import Literal

from nimfasele.checks.catalog import RULES
from nimfasele.checks.consistency.rule import CONSISTENCY, Facts, Ruling
from nimfasele.checks.consistency.tally import Tally
from nimfasele.config.settings import Settings
from nimfasele.incremental.layout import Sentence
from nimfasele.incremental.reader import Reader, Reading
from nimfasele.language.spellings import may_hold, spellings_in
from nimfasele.text.edits import Edit, difference

# Readings of sentences that are gone are kept for a while, since closing a code block or undoing brings them back.
SPARE_READINGS = 256
FIRST_HINTED = 5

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
        self._likely: dict[str, list[Edit]] = {}
        self._unread: Queue = {}
        self._uncounted: Queue = {}
        self._unruled: Queue = {}
        self._unhinted: Queue = {}
        self._hinted: defaultdict[str, set[Sentence]] = defaultdict(set)
        self._first_hinted: set[tuple[Sentence, str]] | None = None
        self._needs_ruling = False
        self._reweighed: set[str] = set()

    def replace(self, gone: Sequence[Sentence], new: Sequence[Sentence]) -> None:
        self._likely = {new[0].text: _carried_over(gone[0], new[0].text)} if len(gone) == len(new) == 1 else {}
        noted = [sentence for sentence in gone if sentence not in self._unread]
        self.tally.note([move for sentence in noted for move in sentence.read.facts.moves], -1)
        self.tally.count((sentence.read.facts.text for sentence in noted if sentence not in self._uncounted), -1)
        for queue in (self._unread, self._uncounted, self._unruled, self._unhinted):
            for sentence in gone:
                queue.pop(sentence, None)
        for hinted in self._hinted.values():
            hinted.difference_update(gone)
        self._unread.update(dict.fromkeys(new))
        self._needs_ruling, self._first_hinted = True, None
        self._room = max(self._room, 2 * len(self._sentences) + SPARE_READINGS)
        if len(self._readings) > self._room:
            self._readings = {each.text: each.reading for each in self._sentences if each.reading}

    def work(self, goal: Literal["findings", "edits", "usage"], size: int) -> bool:
        """Does the next step, on about `size` characters. Returns False if there was nothing left to do."""
        weighs = self._mends_rare or (self._hints_at_rare and goal == "findings")
        if self._unread:
            _take(self._unread, size, self._note)
        elif self._uncounted and (weighs or goal == "usage"):
            _take(self._uncounted, 4 * size, self._count)
        elif self._needs_ruling:
            self._rule()
        elif weighs and (changed := self.tally.weigh(size // 2)) is not None:
            self._reweighed |= changed
        elif self._reweighed:
            holders = holding(self._reweighed, self._sentences)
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
        self._readings.update(zip(missing, self._reader.read(missing, self._likely), strict=True))
        for sentence in sentences:
            sentence.reading = sentence.reading or self._readings[sentence.text]
        return [sentence.read for sentence in sentences]

    def first_hinted(self) -> set[tuple[Sentence, str]]:
        """The first few sentences in which each clean-up rule has hints."""
        if self._first_hinted is None:
            self._first_hinted = {
                (sentence, rule)
                for rule, hinted in self._hinted.items()
                for sentence in islice(filter(hinted.__contains__, self._sentences), min(FIRST_HINTED, len(hinted)))
            }
        return self._first_hinted

    def _note(self, sentences: Sequence[Sentence]) -> None:
        for sentence, reading in zip(sentences, self.read(sentences), strict=True):
            sentence.proposals = reading.proposals
            self._uncounted[sentence] = self._unhinted[sentence] = None
        self.tally.note([move for sentence in sentences for move in sentence.read.facts.moves])

    def _count(self, sentences: Sequence[Sentence]) -> None:
        self.tally.count(sentence.read.facts.text for sentence in sentences)
        self._unruled.update(dict.fromkeys(sentences))

    def _rule(self) -> None:
        """Counting every word would slow a fix, so this counts only the sentences that bear on a ruling."""
        for at_stake in (self.tally.fixed_spellings, self.tally.rivals_of_unfixed) if self._uncounted else ():
            needed = holding(at_stake(), list(self._uncounted))
            self._count(needed)
            for sentence in needed:
                del self._uncounted[sentence]
        self._unruled.update(dict.fromkeys(holding(self.tally.rule(), self._sentences)))
        self._needs_ruling = False

    def _apply_rulings(self, sentences: Sequence[Sentence]) -> None:
        at_stake = {spelling for ruling in self.tally.rulings.values() for spelling in ruling[:2]}
        holders = holding(at_stake | self.tally.rare.keys() if self._mends_rare else at_stake, sentences)
        rulings = {sentence.text: self._rulings_on(sentence.read.facts) for sentence in holders}
        changed = [sentence for sentence in sentences if rulings.get(sentence.text, ()) != sentence.rulings]
        to_read = {sentence.text: own for sentence in changed if (own := rulings.get(sentence.text))}
        ruled = dict(zip(to_read, self._reader.read_under(to_read), strict=True))
        for sentence in changed:
            sentence.rulings = rulings.get(sentence.text, ())
            sentence.proposals = ruled.get(sentence.text, sentence.read.proposals)
        self.revised.update(changed)

    def _rulings_on(self, facts: Facts) -> tuple[Ruling, ...]:
        known, spellings = self.tally.rulings, spellings_in(facts.text)
        found = {known[spelling] for spelling in known.keys() & spellings if known[spelling].mends}
        found.update(ruling for move in facts.moves if (ruling := known.get(move.written)) and not ruling.mends)
        if self._mends_rare:
            found.update(self.tally.rare[spelling] for spelling in self.tally.rare.keys() & spellings)
        return tuple(sorted(found))

    def _hint(self, sentences: Sequence[Sentence]) -> None:
        self._reader.add_hints([reading for reading in self.read(sentences) if reading.hints is None])
        for sentence in sentences:
            for hint in sentence.read.hints or ():
                if RULES[hint.rule].cleans_up:
                    self._hinted[hint.rule].add(sentence)


def holding(spellings: Collection[str], sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that use any of these spellings once they are mended, and perhaps a few more."""
    texts = [sentence.read.facts.text for sentence in sentences] if spellings else []
    return [sentences[index] for index in may_hold(spellings, texts)]


def _carried_over(old: Sentence, text: str) -> list[Edit]:
    """The fixes of a sentence that an edit to it has left alone, in their new places."""
    before, after = difference(old.text, text) or (0, 0)
    growth, fixes = len(text) - len(old.text), [Edit(*fix[:3]) for fix in old.proposals if fix.confident]
    return [fix for fix in fixes if fix.end <= before] + [
        Edit(start + growth, end + growth, new) for start, end, new in fixes if start > len(old.text) - after
    ]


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
