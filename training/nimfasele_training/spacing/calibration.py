"""Chooses, for each kind of edit, the confidence from which fix-all applies it."""

import math
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from nimfasele.spacing import encoding
from nimfasele.spacing.encoding import GAP_TEXT, HALF_SPACE, HIDDEN, JOINED, SPACE
from nimfasele.spacing.model import SCREEN, SpacingModel, edit_kind
from nimfasele_training.spacing.noise import Clean, writers
from nimfasele_training.spacing.scoring import with_gaps
from nimfasele_training.spacing.seams import Seam

THRESHOLDS = (0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995)
# An edit to correct text costs as much as leaving this many errors. Joining two words or cutting one changes how the
# text reads. Tying two parts with a half-space mostly swaps one editor's habit for another's.
COST_OF_HARM = {"split-word": 9.0, "run-together": 9.0, "zwnj-for-space": 9.0, "stray-zwnj": 3.0}
COST_OF_TYING = 1.0
LIKELY = 0.75
SCREEN_THRESHOLDS = [-step / 2 for step in range(20)]
KEPT_BY_SCREEN = 0.9995
WINDOW = 256


def calibrate(models: Path, held_out: Tensor) -> dict[str, float]:
    """Runs the exported network on held-out text, once spoiled by simulated writers and once clean."""
    rows = held_out.shape[1] // WINDOW
    clean = Clean(*held_out[:, : rows * WINDOW].long().unflatten(1, (rows, WINDOW)))
    spoiled = writers(clean)
    characters = "".join(encoding.CHARACTER_OF[number] for number in clean.classes.flatten().tolist())
    right, seams = clean.gaps.flatten().tolist(), clean.seams.flatten().tolist()
    versions = [torch.where(spoiled == HIDDEN, clean.gaps, spoiled).flatten().tolist(), right]
    screen = _screen_threshold(models, with_gaps(characters, versions[0]))
    model = SpacingModel(models, {SCREEN: screen})
    outcomes: dict[tuple[str, int], list[tuple[float, int]]] = defaultdict(list)
    for written in versions:
        text = with_gaps(characters, written)
        offsets = encoding.encode(text).offsets
        for proposal in model.propose(text):
            at = int(np.searchsorted(offsets, proposal.start)) - 1
            if seams[at] != Seam.UNSURE:
                worth = _worth(written[at], GAP_TEXT.index(proposal.text), right[at], seams[at])
                outcomes[proposal.rule, written[at]].append((proposal.confidence, worth))
    return {SCREEN: screen} | {
        edit_kind(rule, written): _best_threshold(own, COST_OF_HARM.get(rule, COST_OF_TYING))
        for (rule, written), own in sorted(outcomes.items())
    }


def _screen_threshold(models: Path, text: str) -> float:
    """The highest that keeps nearly every likely edit of the network with no screen."""

    def likely_edits(threshold: float) -> int:
        proposals = SpacingModel(models, {SCREEN: threshold}).propose(text)
        return sum(proposal.confidence >= LIKELY for proposal in proposals)

    enough = KEPT_BY_SCREEN * likely_edits(-math.inf)
    return next((threshold for threshold in SCREEN_THRESHOLDS if likely_edits(threshold) >= enough), -1e9)


def _worth(written: int, said: int, right: int, seam: int) -> int:
    """1 for an error mended, -1 for any edit to an acceptable gap, and 0 for one error swapped for another."""
    accepted = {right}
    if seam in (Seam.EITHER, Seam.LOOSE):
        accepted = {SPACE, HALF_SPACE}
    elif seam == Seam.FUSED or (right == HALF_SPACE and written == SPACE and seam == Seam.PLAIN):
        accepted = {JOINED, HALF_SPACE}
    elif seam == Seam.JOINED_SUFFIX and said == HALF_SPACE:  # a slip that cleaning missed, or the writer's style
        return 0
    return -1 if written in accepted else int(said in accepted)


def _best_threshold(outcomes: list[tuple[float, int]], cost: float) -> float:
    """The threshold that gains most over the break-even point, less one standard error of that gain."""
    # From here, a network that is exactly as sure as it says would be worth following.
    break_even = cost / (1 + cost)

    def sure_gain(threshold: float) -> float:
        low, high = sorted((threshold, break_even))
        between = [worth * (cost if worth < 0 else 1) for confidence, worth in outcomes if low <= confidence < high]
        return (sum(between) if threshold < break_even else -sum(between)) - math.hypot(*between)

    return max(THRESHOLDS, key=lambda threshold: (sure_gain(threshold), -abs(threshold - break_even)))
