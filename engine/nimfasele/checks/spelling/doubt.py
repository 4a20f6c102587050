"""A word that the speller doubts."""

from typing import Literal, NamedTuple

Kind = Literal["non-word", "real-word", "heh-for-ezafe", "kasra-for-heh"]

# The chances of an error from which a doubt is told, and from which it is sure. Training on invented slips makes the
# trees bolder about real words than real text bears out.
DOUBTFUL = 0.15
SURE: dict[Kind, float] = {"non-word": 0.55, "real-word": 0.7, "heh-for-ezafe": 0.65, "kasra-for-heh": 0.65}


class Doubt(NamedTuple):
    start: int
    end: int
    kind: Kind
    # That the word is wrong.
    chance: float
    # The best first.
    suggestions: tuple[str, ...]
    # It is rare, and unlike the misspellings that writers make by habit.
    may_be_term: bool = False

    @property
    def is_sure(self) -> bool:
        return self.chance >= SURE[self.kind]
