"""Chooses, for each kind of edit, the confidence from which fix-all applies it."""

import math
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from nimfasele import characters as ch
from nimfasele.spacing import encoding
from nimfasele.spacing.encoding import GAP_TEXT, HALF_SPACE, HIDDEN, JOINED, SPACE
from nimfasele.spacing.model import SCREEN, SpacingModel, edit_kind
from nimfasele_training.spacing.noise import Clean, writers
from nimfasele_training.spacing.scoring import with_gaps
from nimfasele_training.spacing.seams import Seam

THRESHOLDS = (0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995)
# Damaging correct text costs as much as leaving this many errors.
COST_OF_HARM = 3
# Where a network that is exactly as sure as it says would be worth following.
BREAK_EVEN = COST_OF_HARM / (1 + COST_OF_HARM)
SCREEN_THRESHOLDS = [-step / 2 for step in range(20)]
KEPT_BY_SCREEN = 0.998
WINDOW = 256

_CHARACTER_OF = {number: character for character, number in encoding.CLASS_OF.items()}
_CHARACTER_OF |= {encoding.BREAK: ch.BREAK, encoding.DIGIT: "0", encoding.LATIN: "a", encoding.OTHER: "*"}


def calibrate(models: Path, held_out: Tensor) -> dict[str, float]:
    """Runs the exported network on held-out text, once spoiled by simulated writers and once clean."""
    rows = held_out.shape[1] // WINDOW
    clean = Clean(*held_out[:, : rows * WINDOW].long().unflatten(1, (rows, WINDOW)))
    spoiled = writers(clean)
    characters = "".join(_CHARACTER_OF[number] for number in clean.classes.flatten().tolist())
    right, seams = clean.gaps.flatten().tolist(), clean.seams.flatten().tolist()
    versions = [torch.where(spoiled == HIDDEN, clean.gaps, spoiled).flatten().tolist(), right]
    screen = _screen_threshold(models, with_gaps(characters, versions[0]))
    model = SpacingModel(models, {SCREEN: screen})
    outcomes: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for written in versions:
        text = with_gaps(characters, written)
        offsets = encoding.encode(text).offsets
        for proposal in model.propose(text):
            at = int(np.searchsorted(offsets, proposal.start)) - 1
            if seams[at] != Seam.UNSURE:
                worth = _worth(written[at], GAP_TEXT.index(proposal.text), right[at], seams[at])
                outcomes[edit_kind(proposal.rule, written[at])].append((proposal.confidence, worth))
    return {SCREEN: screen} | {kind: _best_threshold(outcomes[kind]) for kind in sorted(outcomes)}


def _screen_threshold(models: Path, text: str) -> float:
    """The highest that keeps nearly every likely edit of the network with no screen."""

    def likely_edits(threshold: float) -> int:
        proposals = SpacingModel(models, {SCREEN: threshold}).propose(text)
        return sum(proposal.confidence >= BREAK_EVEN for proposal in proposals)

    enough = KEPT_BY_SCREEN * likely_edits(-math.inf)
    return next((threshold for threshold in SCREEN_THRESHOLDS if likely_edits(threshold) >= enough), -1e9)


def _worth(written: int, said: int, right: int, seam: int) -> int:
    """Any edit to an acceptable gap is harm. Swapping one error for another is worth nothing."""
    accepted = {right}
    if seam in (Seam.EITHER, Seam.LOOSE):
        accepted = {SPACE, HALF_SPACE}
    elif seam == Seam.FUSED or (right == HALF_SPACE and written == SPACE and seam == Seam.PLAIN):
        accepted = {JOINED, HALF_SPACE}
    elif seam == Seam.JOINED_SUFFIX and said == HALF_SPACE:  # a slip that cleaning missed, or the writer's style
        return 0
    return -COST_OF_HARM if written in accepted else int(said in accepted)


def _best_threshold(outcomes: list[tuple[float, int]]) -> float:
    """The threshold that gains most over the break-even point, less one standard error of that gain."""

    def sure_gain(threshold: float) -> float:
        low, high = sorted((threshold, BREAK_EVEN))
        between = [worth for confidence, worth in outcomes if low <= confidence < high]
        return (sum(between) if threshold < BREAK_EVEN else -sum(between)) - math.hypot(*between)

    return max(THRESHOLDS, key=lambda threshold: (sure_gain(threshold), -abs(threshold - BREAK_EVEN)))
