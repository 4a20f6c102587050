"""Counts a document's spellings, to rule on those that fix-all would leave less consistent and to find mixed ones."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import chain, filterfalse
from typing import TypeVar

from nimfasele.checks.consistency.changes import MATTERS_OF_HABIT, Ruling, SpellingChange, spelling_changes
from nimfasele.checks.consistency.letters import rival_groups
from nimfasele.checks.consistency.rule import (
    CONSISTENCY,
    context_decides,
    in_use,
    is_against_the_academy,
    may_have_rival,
    rivals,
)
from nimfasele.language.sentence import Sentence
from nimfasele.language.spellings import letters_of
from nimfasele.text.characters import ZWNJ

Item = TypeVar("Item")


class Tally:
    """An edit costs only the spellings that it touches."""

    def __init__(self, unwanted: Container[str] = ()) -> None:
        """No hint leads to an `unwanted` spelling, or to one that the Academy rejects."""
        self._unwanted = unwanted
        # Of the sentences as each is mended alone.
        self._counts: Counter[str] = Counter()
        self._fixes: dict[str, Counter[SpellingChange]] = {}
        self._hints: Counter[str] = Counter()
        # What the rulings add to the counts.
        self._ruled: Counter[str] = Counter()
        # Spellings that sentences treat in different ways, and some that they no longer do.
        self._contested: set[str] = set()
        # Those to compare with their rivals again. None until the first comparison, which takes all.
        self._uncompared: set[str] | None = None
        self.rulings: dict[str, Ruling] = {}
        # The spellings that sentences mended alone have, and that the rulings change.
        self.overruled: set[str] = set()
        # For each thing that is spelled in several ways, known by its letters or its group, the count
        # of each way, the commonest first.
        self.mixed: dict[str | tuple[str, ...], dict[str, int]] = {}
        # For each of the other ways, the ruling that would change it to the commonest.
        self.rare: dict[str, Ruling] = {}
        # The same where more than gaps differ. Fix-all never applies these.
        self.rare_letters: dict[str, Ruling] = {}

    def add(self, sentences: Sequence[Sentence], sign: int = 1) -> None:
        spellings = list(chain.from_iterable(sentence.spellings for sentence in sentences))
        changes = [change for sentence in sentences for change in spelling_changes(sentence)]
        hinted = [change.written for change in changes if not change.confident]
        _count(self._counts, spellings, sign)
        _count(self._hints, hinted, sign)
        for change in (change for change in changes if change.confident):
            _count(fixes := self._fixes.setdefault(change.written, Counter()), [change], sign)
            self._contested.add(change.written)
            if not fixes:
                del self._fixes[change.written]
        self._contested.update(filter(self._fixes.__contains__, spellings))
        if self._uncompared is not None:
            self._uncompared.update(spellings, hinted)

    def rule(self) -> set[str]:
        """Brings `rulings` up to date. Returns the spellings whose rulings changed."""
        self._contested = set(filter(self._is_contested, self._contested))
        before, ruled_before, overruled_before = self.rulings, self._ruled, self.overruled
        self.rulings, self._ruled, self.overruled = {}, Counter(), set()
        for written in sorted(self._contested):
            self._rule_on(written)
        if self._uncompared is not None:
            self._uncompared.update(spelling for spelling, _ in ruled_before.items() ^ self._ruled.items())
        changed = {*before.values()} ^ {*self.rulings.values()}
        spellings = {spelling for ruling in changed for spelling in (ruling.written, ruling.mended)}
        return spellings | (self.overruled | overruled_before if changed else self.overruled ^ overruled_before)

    def compare(self, most: int) -> set[str] | None:
        """Brings `mixed` up to date for some spellings. Returns those whose hints changed, or None if all is done."""
        if self._uncompared is None:  # comparing every pair finds the joined rivals too
            self._uncompared = set(filterfalse(str.isalpha, chain(self._counts, self._ruled)))
            self._uncompared |= rival_groups().keys() & self._counts.keys()
        if not self._uncompared:
            self._uncompared = set()  # an emptied set keeps its size, and `pop` would search all of it
            return None
        changed: set[str] = set()
        for spelling in [self._uncompared.pop() for _ in range(min(most, len(self._uncompared)))]:
            letters = letters_of(spelling)
            if letters in self.mixed or may_have_rival(spelling, letters, self._counts):
                changed |= self._update(letters, rivals(letters, self._uses), self.rare)
            if group := rival_groups().get(spelling):
                changed |= self._update(group, in_use(group, self._uses), self.rare_letters)
        return changed

    def usage(self) -> dict[str, int]:
        """How often each acceptable spelling is used, once fix-all has run."""
        return {spelling: count for spelling in {*self._counts, *self._ruled} if (count := self._uses(spelling))}

    def _update(self, thing: str | tuple[str, ...], now: dict[str, int], rare: dict[str, Ruling]) -> set[str]:
        before = self.mixed.pop(thing, {})
        for rarer in list(before)[1:]:
            rare.pop(rarer, None)
        if now:
            self.mixed[thing] = now
            usual, *others = now
            for rarer in () if usual in self._unwanted or is_against_the_academy(usual) else others:
                rare[rarer] = Ruling(rarer, usual, CONSISTENCY.code, "everywhere", (now[usual], now[rarer]))
        return set() if now == before else {*list(before)[1:], *list(now)[1:]}

    def _is_contested(self, written: str) -> bool:
        results = {change.mended for change in self._fixes.get(written, ())}
        return len(results) + (written in self._counts) > 1

    def _rule_on(self, written: str) -> None:
        changes, kept = self._fixes[written], self._counts[written]
        results = Counter(change.mended for change in changes.elements())
        tied, joined = written.replace(" ", ZWNJ), letters_of(written)
        if tied in results and joined in results:
            usual, other = sorted((tied, joined), key=self._counts.__getitem__, reverse=True)
            rule = min(change.rule for change in changes if change.mended == usual)
            self._decide(Ruling(written, usual, rule, "where wrong"), other, usual, results[other])
            results[usual] += results.pop(other)
        for mended, fixed in sorted(results.items()):
            own = [change for change in changes if change.mended == mended and _is_open_to_ruling(change)]
            if own and self._counts[mended] + self._ruled[mended] - fixed < kept:
                rule = min(change.rule for change in own)
                if fixed >= kept or any(change.plainly_tied for change in own):
                    return self._decide(Ruling(written, mended, rule, "everywhere"), written, mended, kept)
                return self._decide(Ruling(written, mended, rule, "nowhere"), mended, written, fixed)
        return None

    def _decide(self, ruling: Ruling, loser: str, winner: str, uses: int) -> None:
        self.rulings[ruling.written] = ruling
        self.overruled.add(loser)
        self._ruled.update({loser: -uses, winner: uses})

    def _uses(self, spelling: str) -> int:
        """A spelling with hints against half of its uses is not known to be acceptable, and counts for nothing."""
        count = self._counts.get(spelling, 0) + self._ruled.get(spelling, 0)
        return count if count > 2 * self._hints.get(spelling, 0) else 0


def _is_open_to_ruling(change: SpellingChange) -> bool:
    return change.rule in MATTERS_OF_HABIT and not (context_decides(change.written) or context_decides(change.mended))


def _count(counts: Counter[Item], items: Iterable[Item], sign: int) -> None:
    """Unlike a counter's own subtraction, this does not walk all that is counted."""
    if sign > 0:
        return counts.update(items)
    for item in items:
        counts[item] -= 1
        if not counts[item]:
            del counts[item]
    return None
