"""The judge predicts which gaps an editor would accept at a place, and takes the edit with the best expected gain."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.runtime import load_session
from nimfasele.spacing.encoding import HALF_SPACE
from nimfasele.spacing.evidence import Evidence, Numbers

# Mending an error gains 1. These are the costs of damaging an acceptable gap, of swapping two acceptable ones, and
# of swapping one error for another.
HARM, NEEDLESS, IN_VAIN = 8.0, 1.0, 0.5
# Of two edits that both gain, the spelling that careful writers use is ahead by up to this much.
CUSTOM = 0.5

# The judge's answers are the seven sets of acceptable gaps. Set n holds the gaps whose bits are set in n + 1.
ACCEPTS = np.array([[number >> gap & 1 for gap in range(3)] for number in range(1, 8)], np.float32)


class Decisions(NamedTuple):
    """For each gap: the best other gap, what writing that is expected to gain, and the chance of an error."""

    wanted: NDArray[np.intp]
    gain: Numbers
    doubt: Numbers


def weigh(file: Path, evidence: Evidence) -> Numbers:
    """The chance of each of the seven sets."""
    sets: Numbers = load_session(file).run(None, {"numbers": evidence.numbers, "names": evidence.names})[0]
    return sets


def decide(sets: Numbers, written: NDArray[np.uint8], never_joins: NDArray[np.bool_], spellings: Numbers) -> Decisions:
    was_right = ACCEPTS.T[written]
    right, wrong = sets * was_right, sets * (1 - was_right)
    gains = wrong @ np.where(ACCEPTS, 1, -IN_VAIN) - right @ np.where(ACCEPTS, NEEDLESS, HARM)
    gains[np.arange(len(written)), written] = gains[never_joins, HALF_SPACE] = -np.inf
    wanted = (gains + (gains > 0) * CUSTOM * spellings / (spellings.sum(1, keepdims=True) + 3)).argmax(1)
    return Decisions(wanted, gains[np.arange(len(wanted)), wanted], wrong.sum(1))
