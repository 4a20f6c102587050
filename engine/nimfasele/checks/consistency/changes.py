"""What a sentence's proposals do to its spellings, and what the document rules on them."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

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
        if proposal.rule in MATTERS_OF_HABIT or not proposal.confident or _may_go_either_way(proposal):
            left, right = parts_around(sentence.text, at, at + len(new if proposal.confident else old))
            written, mended = (folded(left + gap + right) for gap in (" " if " " in old else ZWNJ if old else "", new))
            if left and right and written != mended:
                joined, spaced, tied = proposal.usage or (0, 0, 0)
                plainly_tied = new == ZWNJ and tied > _PLAINLY_TIED * (joined + spaced)
                yield SpellingChange(written, mended, proposal.rule, proposal.confident, plainly_tied)


def _may_go_either_way(proposal: Proposal) -> bool:
    """Whether other writers both join and tie the pair, as they do آنها."""
    joined, _, tied = proposal.usage or (0, 0, 0)
    return joined > 0 and tied <= _PLAINLY_TIED * joined


class Ruling(NamedTuple):
    """The document's decision on a spelling."""

    written: str
    mended: str
    rule: str
    # The last leaves it to each sentence whether to mend it, and decides only how.
    mend: Literal["everywhere", "nowhere", "where wrong"]
    counts: tuple[int, ...] = ()

    def applied_to(self, proposal: Proposal, left: str, right: str) -> Proposal:
        """The gaps further out may not be mended yet, so the parts may be shorter or longer than those ruled on."""
        first, second = re.split(GAP, max(self.written, self.mended, key=len))
        is_this_pair = (left.endswith(first) or first.endswith(left)) and (
            right.startswith(second) or second.startswith(right)
        )
        wanted = self.written if self.mend == "nowhere" else self.mended
        if not is_this_pair or folded(first + proposal.text + second) == wanted:
            return proposal
        if self.mend != "where wrong":
            return proposal._replace(confident=False)
        return proposal._replace(text=ZWNJ if ZWNJ in wanted else "", rule=self.rule)


class Rulings(NamedTuple):
    """Those that bear on one sentence, as the mender's overrides."""

    each: Sequence[Ruling]

    def propose(self, text: str) -> Iterator[Proposal]:
        mending = {ruling.written: ruling for ruling in self.each if ruling.mend == "everywhere"}
        for spelling, start, end in places_of(mending, text):
            ruling = mending[spelling]
            for proposal in respelled(text, start, end, ruling.mended):
                yield proposal._replace(rule=ruling.rule, counts=ruling.counts, settled=False)

    def adjust(self, text: str, proposal: Proposal) -> Proposal:
        left, right = parts_around(text, proposal.start, proposal.end)
        for ruling in self.each if left and right else ():
            if ruling.mend != "where wrong" or text[proposal.start : proposal.end] == " ":
                proposal = ruling.applied_to(proposal, left, right)
        return proposal
