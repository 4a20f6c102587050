"""One thing spelled in two ways. Each sentence gives its facts, and a tally of them speaks for the document."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple, TypeVar

from nimfasele.characters import GAP, NON_JOINERS, ZWNJ
from nimfasele.rules.rule import Example, Rule, bilingual
from nimfasele.spacing import morphology, variants
from nimfasele.spacing.encoding import GAP_TEXT
from nimfasele.spacing.proposal import LONGEST_WORD, Proposal
from nimfasele.spellings import folded, letters_of, parts_around, spellings_in

CONSISTENCY = Rule(
    "consistency",
    bilingual("Two spellings", "دو املا"),
    bilingual(
        "Both spellings are acceptable, but a document should keep to one.",
        "هر دو املا پذیرفته است، ولی یک نوشته باید یکدست باشد.",
    ),
    [
        Example("آن·ها آمدند. آنها رفتند. آن·ها ماندند.", "آن·ها آمدند. آن·ها رفتند. آن·ها ماندند."),
        Example("به عنوان پدر، به·عنوان معلم و به عنوان دوست", "به عنوان پدر، به عنوان معلم و به عنوان دوست"),
        Example("مادر آمد. مادر گفت ما در راهیم."),
        Example("قرارداد را خواند. قرارداد را روی میز قرار داد."),
    ],
    level="hint",
    about_spelling=True,
    message=bilingual(
        "{title}: this document has {0} of {mended} and {1} of {written}",
        "{title}: در این نوشته {0} بار {mended} و {1} بار {written} آمده است",
    ),
)

Item = TypeVar("Item")

# The others are plain errors however often they are made.
MATTERS_OF_HABIT = {"compound", "split-word", "run-together", "zwnj-for-space", "joined-plural", "joined-comparative"}
# A pair is surely one word if the corpus ties it this often for each time that it is written the other way.
_PLAINLY_TIED = 9

_is_also_a_word_before = re.compile(f"{morphology.VERB_PREFIX}|هم|در|بر|با|ما|و").fullmatch
_is_also_a_word_after = re.compile(
    "تر|ای|ام|اند|در|بر|ن?(?:داد|کرد|شد|گرفت|داشت|زد|یافت|رفت|آمد|گشت|گذشت|خواست|برد|خورد|ساخت|افتاد)(?:ه|ی)?"
).fullmatch


def _context_decides(spelling: str) -> bool:
    """Whether two words that stand apart may be another thing than the one word, as قرار داد is not قرارداد."""
    left, _, right = spelling.partition(" ")
    return bool(right and (_is_also_a_word_before(left) or _is_also_a_word_after(right)))


class Move(NamedTuple):
    """What a finding does to a spelling."""

    written: str
    mended: str
    rule: str
    confident: bool
    plainly_tied: bool


class Facts(NamedTuple):
    """A sentence as it is mended alone, folded, and how it came by its spellings."""

    text: str
    moves: tuple[Move, ...]


class Ruling(NamedTuple):
    """The document's word on a spelling: mend it everywhere, or nowhere."""

    written: str
    mended: str
    rule: str
    mends: bool
    counts: tuple[int, ...] = ()

    def forbids(self, left: str, gap: str, right: str) -> bool:
        """The gaps further out may not be mended yet, so the parts may be shorter or longer than those ruled on."""
        first, second = re.split(GAP, max(self.written, self.mended, key=len))
        is_this_pair = (left.endswith(first) or first.endswith(left)) and (
            right.startswith(second) or second.startswith(right)
        )
        return is_this_pair and folded(first + gap + second) != (self.mended if self.mends else self.written)


def facts_of(original: str, mended: str, proposals: Iterable[Proposal]) -> Facts:
    moves, shift = [], 0
    for start, end, new, rule, _, confident, usage, *_ in proposals:
        at, old = start + shift, original[start:end]
        shift += len(new) - len(old) if confident else 0
        if rule in MATTERS_OF_HABIT or not confident:
            left, right = parts_around(mended, at, at + len(new if confident else old))
            written, wanted = (folded(left + gap + right) for gap in (" " if " " in old else ZWNJ if old else "", new))
            if left and right and written != wanted:
                plainly_tied = new == ZWNJ and bool(usage and usage[2] > _PLAINLY_TIED * (usage[0] + usage[1]))
                moves.append(Move(written, wanted, rule, confident, plainly_tied))
    return Facts(folded(mended), tuple(moves))


class Tally:
    """The facts of a whole document. A change costs only the spellings that it touches.

    Rulings need every sentence's moves, but the words of only those that hold the spellings at stake.
    """

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._fixes: Counter[Move] = Counter()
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
        _change(self._fixes, Counter(move for move in moves if move.confident), sign)

    def count(self, texts: Iterable[str], sign: int = 1) -> None:
        spellings = Counter(spellings_in("\n".join(texts)))
        _change(self._counts, spellings, sign)
        if self._growth is not None:
            _change(self._growth, spellings, sign)

    def fixed_spellings(self) -> set[str]:
        return {move.written for move in self._fixes}

    def rivals_of_unfixed(self) -> set[str]:
        """What those spellings become that are fixed in some places and left in others."""
        return {move.mended for move in self._fixes if move.written in self._counts}

    def rule(self) -> set[str]:
        """Decides where mending each sentence alone would leave a pair less consistent. Returns what that changed."""
        fixes: defaultdict[tuple[str, str], list[Move]] = defaultdict(list)
        for move in [move for move in self._fixes if move.written in self._counts]:
            fixes[move.written, move.mended].append(move)
        before, ruled_before = self.rulings, self._ruled
        self.rulings, self._ruled = {}, Counter()
        for (written, mended), moves in sorted(fixes.items()):
            fixed, left = sum(self._fixes[move] for move in moves), self._counts[written]
            if self._counts[mended] - fixed < left and not (_context_decides(written) or _context_decides(mended)):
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
            return None
        changed: set[str] = set()
        for spelling in [self._unweighed.pop() for _ in range(min(most, len(self._unweighed)))]:
            letters = letters_of(spelling)
            if letters in self.mixed or _may_have_rival(spelling, letters, self._counts):
                before, now = self.mixed.pop(letters, {}), _rivals(letters, self._count)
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

    def _count(self, spelling: str) -> int:
        count = self._counts.get(spelling, 0) + self._ruled.get(spelling, 0)
        return count if count > 2 * self._doubted.get(spelling, 0) else 0


def mixed(usages: Sequence[Mapping[str, int]]) -> list[dict[str, dict[int, int]]]:
    """What several documents spell in more than one way: for each way, its count in each document that has it."""
    total: Counter[str] = Counter()
    for usage in usages:
        total.update(usage)
    candidates = {letters for each in total if _may_have_rival(each, letters := letters_of(each), total)}
    groups = filter(None, (_rivals(letters, total.__getitem__) for letters in sorted(candidates)))
    return [
        {
            spelling: {index: usage[spelling] for index, usage in enumerate(usages) if spelling in usage}
            for spelling in group
        }
        for group in sorted(groups, key=lambda group: -sum(group.values()))
    ]


def _may_have_rival(spelling: str, letters: str, counts: Mapping[str, int]) -> bool:
    other = spelling.replace(" ", ZWNJ) if " " in spelling else spelling.replace(ZWNJ, " ")
    return len(letters) <= LONGEST_WORD and (letters in counts or other in counts or letters == spelling)


def _rivals(letters: str, count: Callable[[str], int]) -> dict[str, int]:
    """The ways in which these letters spell one thing, if there are several. A tie goes to the half-space."""
    joined = count(letters)
    for cut in range(1, len(letters)):
        left, right = letters[:cut], letters[cut:]
        tied, spaced = count(left + ZWNJ + right), count(f"{left} {right}")
        if not tied and not (spaced and joined):
            continue
        if _context_decides(f"{left} {right}") or not (tied or _both_stand(left, right)):
            spaced = 0
        ways = {left + ZWNJ + right: tied, letters: joined * _reads_the_same(left, right), f"{left} {right}": spaced}
        if len(used := [way for way in ways.items() if way[1]]) > 1:
            return dict(sorted(used, key=lambda way: -way[1]))
    return {}


def _both_stand(left: str, right: str) -> bool:
    """Two words and one word are seldom the same thing: ما در and مادر. The variants say where they are."""
    one_word = GAP_TEXT.index(ZWNJ if left[-1] in NON_JOINERS else "")
    standings = [variants.standing(left, right, gap) for gap in (GAP_TEXT.index(" "), GAP_TEXT.index(""), one_word)]
    return standings[0] == "accepted" and "accepted" in standings[1:]


def _reads_the_same(left: str, right: str) -> bool:
    """Joined, نامه‌ای would be نام‌های, می‌دان a square and تن‌ها alone."""
    return not (morphology.is_verb_prefix(left) or left == "تن" or (left.endswith("ه") and morphology.is_suffix(right)))


def _change(counts: Counter[Item], by: Counter[Item], sign: int) -> None:
    """Unlike a counter's own operators, this does not walk all that is counted."""
    for item, count in by.items():
        if total := counts.get(item, 0) + sign * count:
            counts[item] = total
        else:
            del counts[item]
