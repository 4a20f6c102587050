"""Noun phrases that hang too many words on one another (تتابع اضافات)."""

import re
from collections.abc import Iterable, Iterator

from nimfasele.checks.rule import Example, Rule, bilingual
from nimfasele.text import characters as ch
from nimfasele.text.proposals import Proposal

_LONG = "بررسی علل کاهش میزان تولید محصولات کشاورزی کشور ضروری است."
_SHORT = "او کلید خانهٔ دوست قدیمی را آورد."

EZAFE_CHAIN = Rule(
    "ezafe-chain",
    bilingual("Long ezafe chain", "تتابع اضافات"),
    bilingual(
        "A long chain of ezafe is hard to read. Break it with a verb, a preposition or a clause.",
        "زنجیرهٔ دراز اضافه دشوار خوانده می‌شود. آن را با فعل، حرف اضافه یا جمله‌واره بشکنید.",
    ),
    [
        Example(_LONG, _LONG),
        Example(_SHORT, _SHORT, {"ezafe_links": 3}),
        Example("این دو کتاب قدیمی و آن سه دفتر تازه را خواندم."),
    ],
    level="hint",
    message=bilingual("{title}: {0} links in one phrase", "{title}: {0} اضافه در یک گروه"),
)

# No chain goes on past these: marks, prepositions, conjunctions and the commonest verbs.
_ENDERS = (
    "را|رو|از|به|در|با|که|تا|بر|برای|اما|اگر|ولی|نیز|هم|چون|است|نیست|هست(?:ند|یم)?|خواه[دم]|باید|"
    f"(?:بود|شد|کرد|داشت|داد|گفت)(?:ه|ند|م|یم)?|(?:کن|باش|دار)(?:د|ند|ید|یم)|شود|ن?می{ch.ZWNJ}[^ ]+"
)
_BETWEEN_CHAINS = re.compile(rf"[.؛:؟!?\n]|(?<![^ ])(?:{_ENDERS})(?![^ .،])")
_UNLINKED = "و|یا|این|آن|یک|هر|دو|سه|چند|ها|های|هایی|ای|ی|تر|ترین|ن?می|شده"
# The space in a pair of words that an ezafe could join. The first may end in a detached plural.
_POSSIBLE_LINK = re.compile(
    rf"(?<![^ «(])(?!(?:{_UNLINKED}) )[^ ]{{0,40}}[^ ،ا»)\dA-Za-z](?: های| ی)? (?!(?:{_UNLINKED}) )(?={ch.LETTER})"
)


def may_hold_chain(sentence: str, links: int) -> bool:
    """Spares the phrase network the sentences that have no long enough run of words."""
    runs = _BETWEEN_CHAINS.split(sentence.replace(ch.FIXED_SPACE, " ").replace(ch.MARKUP, ""))
    return any(len(_POSSIBLE_LINK.findall(run)) >= links for run in runs if run.count(" ") >= links)


def chains(phrases: Iterable[tuple[int, int, int, int]], fewest_links: int) -> Iterator[Proposal]:
    """Only the writer can mend one, so the proposal changes nothing."""
    for start, end, _, links in phrases:
        if links >= fewest_links:
            yield Proposal(start, start, "", EZAFE_CHAIN.code, counts=(links,), extent=end - start)
