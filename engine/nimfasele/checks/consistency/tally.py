"""Adds up the facts of a document's sentences, to rule on its spellings and to find the mixed ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse
from typing import TypeVar

from nimfasele.checks.consistency.rule import CONSISTENCY, Move, Ruling, context_decides, may_have_rival, rivals
from nimfasele.language.spellings import letters_of, spellings_in

Item = TypeVar("Item")


class Tally:
    """A change costs only the spellings that it touches.

    Rulings need every sentence's moves, but the words of only those that hold the spellings at stake.
    """

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._fixes: dict[str, Counter[Move]] = {}
        # Holds each spelling that is fixed in some places and left in others.
        self._contested: set[str] = set()
        # How often each spelling has a hint against it, and how the rulings change the counts.
        self._doubted: Counter[str] = Counter()
        self._ruled: Counter[str] = Counter()
        # What has changed since `mixed` was last brought up to date, and what is still to be weighed for that.
        self._growth: Counter[str] | None = None
        self._unweighed: set[str] = set()
        self.rulings: dict[str, Ruling] = {}
        # For the letters of each thing that is spelled in several ways, the count of each way, the commonest first.
        self.mixed: dict[str, dict[str, int]] = {}
        # For each of the other ways, the ruling that would change it to the commonest.
        self.rare: dict[str, Ruling] = {}

    def note(self, moves: Sequence[Move], sign: int = 1) -> None:
        doubted = Counter(move.written for move in moves if not move.confident)
        self._unweighed.update(doubted)
        _change(self._doubted, doubted, sign)
        for move in filter(_is_open_to_ruling, moves):
            _change(fixes := self._fixes.setdefault(move.written, Counter()), {move: 1}, sign)
            self._contested.add(move.written)
            if not fixes:
                del self._fixes[move.written]

    def count(self, texts: Iterable[str], sign: int = 1) -> None:
        spellings = Counter(spellings_in("\n".join(texts)))
        _change(self._counts, spellings, sign)
        self._contested |= self._fixes.keys() & spellings.keys()
        if self._growth is not None:
            _change(self._growth, spellings, sign)

    def fixed_spellings(self) -> set[str]:
        return set(self._fixes)

    def rivals_of_unfixed(self) -> set[str]:
        """What those spellings become that are fixed in some places and left in others."""
        return {move.mended for move in self._contested_fixes()}

    def rule(self) -> set[str]:
        """Decides where mending each sentence alone would leave a pair less consistent. Returns what that changed."""
        fixes: defaultdict[tuple[str, str], list[Move]] = defaultdict(list)
        for move in self._contested_fixes():
            fixes[move.written, move.mended].append(move)
        before, ruled_before = self.rulings, self._ruled
        self.rulings, self._ruled = {}, Counter()
        for (written, mended), moves in sorted(fixes.items()):
            fixed, left = sum(self._fixes[written][move] for move in moves), self._counts[written]
            if self._counts[mended] - fixed < left:
                mends = fixed >= left or any(move.plainly_tied for move in moves)
                if written not in self.rulings:
                    self.rulings[written] = Ruling(written, mended, min(move.rule for move in moves), mends)
                    moved = left if mends else -fixed
                    self._ruled.update({written: -moved, mended: moved})
        self._unweighed.update(spelling for spelling, _ in ruled_before.items() ^ self._ruled.items())
        return {spelling for ruling in {*before.values()} ^ {*self.rulings.values()} for spelling in ruling[:2]}

    def weigh(self, most: int) -> set[str] | None:
        """Brings `mixed` up to date for some spellings. Returns those whose hints changed, or None if all is done."""
        # At first every pair is weighed, and that finds the joined rivals too.
        self._unweighed.update(filterfalse(str.isalpha, self._counts) if self._growth is None else self._growth)
        self._growth = Counter()
        if not self._unweighed:
            self._unweighed = set()  # an emptied set keeps its size, and `pop` would search all of it
            return None
        changed: set[str] = set()
        for spelling in [self._unweighed.pop() for _ in range(min(most, len(self._unweighed)))]:
            letters = letters_of(spelling)
            if letters in self.mixed or may_have_rival(spelling, letters, self._counts):
                before, now = self.mixed.pop(letters, {}), rivals(letters, self._count)
                for rarer in list(before)[1:]:
                    del self.rare[rarer]
                if now:
                    self.mixed[letters] = now
                    usual, *others = now
                    for rarer in others:
                        self.rare[rarer] = Ruling(rarer, usual, CONSISTENCY.code, True, (now[usual], now[rarer]))
                if now != before:
                    changed.update(list(before)[1:], list(now)[1:])
        return changed

    def usage(self) -> dict[str, int]:
        """How often each acceptable spelling is used, once fix-all has run."""
        return {spelling: count for spelling in {*self._counts, *self._ruled} if (count := self._count(spelling))}

    def _contested_fixes(self) -> list[Move]:
        self._contested = {each for each in self._contested if each in self._fixes and each in self._counts}
        return [move for spelling in self._contested for move in self._fixes[spelling]]

    def _count(self, spelling: str) -> int:
        count = self._counts.get(spelling, 0) + self._ruled.get(spelling, 0)
        return count if count > 2 * self._doubted.get(spelling, 0) else 0


def _is_open_to_ruling(move: Move) -> bool:
    return move.confident and not (context_decides(move.written) or context_decides(move.mended))


def _change(counts: Counter[Item], by: Mapping[Item, int], sign: int) -> None:
    """Unlike a counter's own operators, this does not walk all that is counted."""
    for item, count in by.items():
        if total := counts.get(item, 0) + sign * count:
            counts[item] = total
        else:
            del counts[item]
