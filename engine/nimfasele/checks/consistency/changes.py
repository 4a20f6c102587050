"""What a sentence's proposals do to its spellings, and what the document rules on them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nimfasele.language.sentence import Sentence
from nimfasele.language.spellings import folded, parts_around, places_of, respelled
from nimfasele.text.characters import GAP, ZWNJ
from nimfasele.text.proposals import Proposal

# The others are plain errors however often they are made.
MATTERS_OF_HABIT = {"compound", "split-word", "run-together", "zwnj-for-space", "joined-plural", "joined-comparative"}
# A pair is surely one word if the corpus ties it this often for each time that it is written the other way.
_PLAINLY_TIED = 9


class SpellingChange(NamedTuple):
    written: str
    mended: str
    rule: str
    confident: bool
    plainly_tied: bool


def spelling_changes(sentence: Sentence) -> Iterator[SpellingChange]:
    shift = 0
    for proposal in sentence.proposals:
        at, old, new = proposal.start + shift, sentence.written[proposal.start : proposal.end], proposal.text
        shift += len(new) - len(old) if proposal.confident else 0
        if proposal.rule in MATTERS_OF_HABIT or not proposal.confident:
            left, right = parts_around(sentence.text, at, at + len(new if proposal.confident else old))
            written, mended = (folded(left + gap + right) for gap in (" " if " " in old else ZWNJ if old else "", new))
            if left and right and written != mended:
                joined, spaced, tied = proposal.usage or (0, 0, 0)
                plainly_tied = new == ZWNJ and tied > _PLAINLY_TIED * (joined + spaced)
                yield SpellingChange(written, mended, proposal.rule, proposal.confident, plainly_tied)


class Ruling(NamedTuple):
    """The document's decision on a spelling: mend it everywhere, or nowhere."""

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


class Rulings(NamedTuple):
    """Those that bear on one sentence, as the mender's overrides."""

    each: Sequence[Ruling]

    def propose(self, text: str) -> Iterator[Proposal]:
        mending = {ruling.written: ruling for ruling in self.each if ruling.mends}
        for spelling, start, end in places_of(mending, text):
            ruling = mending[spelling]
            for proposal in respelled(text, start, end, ruling.mended):
                yield proposal._replace(rule=ruling.rule, counts=ruling.counts, settled=False)

    def forbid(self, text: str, proposal: Proposal) -> bool:
        left, right = parts_around(text, proposal.start, proposal.end)
        return bool(left and right) and any(ruling.forbids(left, proposal.text, right) for ruling in self.each)
