"""Headlines typed with a half-space for every space."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from nimfasele.language.morphology import is_suffix, is_verb_prefix
from nimfasele.text.characters import LETTER_OR_MARK, ZWNJ
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import bare, words_around

_CHAIN = re.compile(f"{LETTER_OR_MARK}+(?:{ZWNJ}{LETTER_OR_MARK}+){{3,}}")


def with_whole_chains(text: str, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    """Once one half-space of a long chain is surely a space, the others say nothing of what the writer meant.

    All but those at affixes become spaces. The next round ties again whatever is one word.
    """
    for proposal in proposals:
        yield proposal
        if proposal.confident and proposal.rule == "zwnj-for-space":
            start, end = words_around(text, proposal.start, proposal.end)
            if _CHAIN.fullmatch(text, start, end):
                for left, right in pairwise(text[start:end].split(ZWNJ)):
                    start += len(left) + 1
                    if not is_verb_prefix(bare(left)) and not is_suffix(bare(right)):
                        yield proposal._replace(start=start - 1, end=start)
