"""The judge predicts which gaps an editor would accept at a place, and takes the edit with the best expected gain."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.checks.spacing import syntax
from nimfasele.checks.spacing.evidence import Evidence, Numbers
from nimfasele.language.encoding import HALF_SPACE
from nimfasele.runtime.models import expect_features, load_session, loaded_once

# Mending an error gains 1. These are the costs of damaging an acceptable gap, of swapping two acceptable ones, and
# of swapping one error for another.
HARM, NEEDLESS, IN_VAIN = 12.0, 1.0, 0.5
# Of two edits that both gain, the spelling that careful writers use is ahead by up to this much.
CUSTOM = 0.5
# Reading the syntax is slow, and seldom changes a decision unless the chance of an error lies between these.
UNSURE = 0.4, 0.97

# The judge's answers are the seven sets of acceptable gaps. Set n holds the gaps whose bits are set in n + 1.
ACCEPTS = np.array([[number >> gap & 1 for gap in range(3)] for number in range(1, 8)], np.float32)


class Decisions(NamedTuple):
    """For each gap: the best other gap, what writing that is expected to gain, and the chance of an error."""

    wanted: NDArray[np.intp]
    gain: Numbers
    doubt: Numbers


def weigh(
    file: Path, evidence: Evidence, written: NDArray[np.uint8], syntax_of: Callable[[NDArray[np.intp]], Numbers]
) -> Numbers:
    """The chance of each of the seven sets. `syntax_of` is asked for the rows that need a second look."""
    expect_features(file, _recorded_features(file), features_of(evidence))
    numbers = np.hstack([evidence.numbers, np.zeros((len(written), syntax.COLUMNS), np.float32)])
    sets = chances_of_sets(file, numbers, evidence.categories)
    doubt = _right_and_wrong(sets, written)[1].sum(1)
    if len(unsure := np.flatnonzero((UNSURE[0] < doubt) & (doubt < UNSURE[1]))):
        numbers[unsure, -syntax.COLUMNS :] = syntax_of(unsure)
        sets[unsure] = chances_of_sets(file, numbers[unsure], evidence.categories[unsure])
    return sets


def features_of(evidence: Evidence) -> str:
    return f"{evidence.features} syntax:{syntax.COLUMNS}"


@loaded_once
def _recorded_features(file: Path) -> str | None:
    metadata: dict[str, str] = load_session(file).get_modelmeta().custom_metadata_map
    return metadata.get("features")


def chances_of_sets(file: Path, numbers: Numbers, categories: NDArray[np.int64]) -> Numbers:
    sets: Numbers = load_session(file).run(None, {"numbers": numbers, "categories": categories})[0]
    return sets


def decide(sets: Numbers, written: NDArray[np.uint8], never_joins: NDArray[np.bool_], spellings: Numbers) -> Decisions:
    right, wrong = _right_and_wrong(sets, written)
    gains = wrong @ np.where(ACCEPTS, 1, -IN_VAIN) - right @ np.where(ACCEPTS, NEEDLESS, HARM)
    gains[np.arange(len(written)), written] = gains[never_joins, HALF_SPACE] = -np.inf
    wanted = (gains + (gains > 0) * CUSTOM * spellings / (spellings.sum(1, keepdims=True) + 3)).argmax(1)
    return Decisions(wanted, gains[np.arange(len(wanted)), wanted], wrong.sum(1))


def _right_and_wrong(sets: Numbers, written: NDArray[np.uint8]) -> tuple[Numbers, Numbers]:
    """The chances of the sets that hold the written gap, and of those that do not."""
    was_right = ACCEPTS.T[written]
    return sets * was_right, sets * (1 - was_right)
