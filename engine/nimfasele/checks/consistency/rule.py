"""One thing spelled in two ways. This says which spellings are rivals, and tally.py counts them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from nimfasele.checks.consistency.letters import rival_groups
from nimfasele.checks.rule import Example, Rule, bilingual
from nimfasele.checks.spacing import variants
from nimfasele.language import morphology
from nimfasele.language.encoding import HALF_SPACE, JOINED, SPACE
from nimfasele.language.spellings import letters_of
from nimfasele.text.characters import NON_JOINERS, ZWNJ
from nimfasele.text.words import LONGEST_WORD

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
    stage="document",
    obeys_accepted=True,
    message=bilingual(
        "{title}: this document has {0} of {mended} and {1} of {written}",
        "{title}: در این نوشته {0} بار {mended} و {1} بار {written} آمده است",
    ),
)

_is_also_a_word_before = re.compile(f"{morphology.VERB_PREFIX}|هم|در|بر|با|ما|و").fullmatch
_is_also_a_word_after = re.compile(f"تر|ای|ام|اند|در|بر|{morphology.COMMON_VERB}[هی]?").fullmatch


def context_decides(spelling: str) -> bool:
    """Whether two words that stand apart may be another thing than the one word, as قرار داد is not قرارداد."""
    left, _, right = spelling.partition(" ")
    return bool(right and (_is_also_a_word_before(left) or _is_also_a_word_after(right)))


def mixed(usages: Sequence[Mapping[str, int]]) -> list[dict[str, dict[int, int]]]:
    """What several documents spell in more than one way: for each way, its count in each document that has it."""
    total: Counter[str] = Counter()
    for usage in usages:
        total.update(usage)
    candidates = {letters for each in total if may_have_rival(each, letters := letters_of(each), total)}
    groups = [rivals(letters, total.__getitem__) for letters in sorted(candidates)]
    groups += (in_use(group, total.__getitem__) for group in sorted(set(rival_groups().values())))
    return [
        {
            spelling: {index: usage[spelling] for index, usage in enumerate(usages) if spelling in usage}
            for spelling in group
        }
        for group in sorted(filter(None, groups), key=lambda group: -sum(group.values()))
    ]


def may_have_rival(spelling: str, letters: str, counts: Mapping[str, int]) -> bool:
    other = spelling.replace(" ", ZWNJ) if " " in spelling else spelling.replace(ZWNJ, " ")
    return len(letters) <= LONGEST_WORD and (letters in counts or other in counts or letters == spelling)


def rivals(letters: str, count: Callable[[str], int]) -> dict[str, int]:
    """The ways in which these letters spell one thing, if there are several. A tie goes to the half-space."""
    joined = count(letters)
    for cut in range(1, len(letters)):
        left, right = letters[:cut], letters[cut:]
        tied, spaced = count(left + ZWNJ + right), count(f"{left} {right}")
        if not tied and not (spaced and joined):
            continue
        if context_decides(f"{left} {right}") or not (tied or _both_stand(left, right)):
            spaced = 0
        ways = {left + ZWNJ + right: tied, letters: joined * _reads_the_same(left, right), f"{left} {right}": spaced}
        if used := in_use(ways, ways.__getitem__):
            return used
    return {}


def in_use(ways: Iterable[str], count: Callable[[str], int]) -> dict[str, int]:
    """The count of each way that is used, the commonest first, if there are several."""
    used = [way for way in ways if count(way)]
    ranked = sorted(used, key=lambda way: (-count(way), is_against_the_academy(way))) if len(used) > 1 else []
    return {way: count(way) for way in ranked}


def is_against_the_academy(spelling: str) -> bool:
    return any(variants.academy_proposals(spelling))


def _both_stand(left: str, right: str) -> bool:
    """Two words and one word are seldom the same thing: ما در and مادر. The variants say where they are."""
    accepted = {gap for gap in (JOINED, SPACE, HALF_SPACE) if variants.standing(left, right, gap) == "accepted"}
    return SPACE in accepted and (JOINED in accepted or (HALF_SPACE in accepted and left[-1] in NON_JOINERS))


def _reads_the_same(left: str, right: str) -> bool:
    """Joined, نامه‌ای would be نام‌های, می‌دان a square and تن‌ها alone."""
    return not (morphology.is_verb_prefix(left) or left == "تن" or (left.endswith("ه") and morphology.is_suffix(right)))
