"""Draws spoiled windows of text from the prepared streams, with the answers to learn."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from nimfasele.language.encoding import BREAK, CLASS_OF, HALF_SPACE, JOINED, SPACE
from nimfasele_training.corpus import CLASSICAL
from nimfasele_training.job import DEVICE, Job, made_by
from nimfasele_training.recipe import System, TrainingError
from nimfasele_training.spacing.noise import NOISES, Clean
from nimfasele_training.spacing.prepare import STREAMS_FILE
from nimfasele_training.spacing.seams import Seam

# A window's edges lack context, so they carry no loss.
MARGIN = 6
# What to believe of a space in a loose compound.
LOOSE_SPACE = (0.0, 0.38, 0.62)
# A teacher cannot better invented sentences, and knows less of verse than its typists do.
STREAM_DOUBT = {"contrasts": 0.0, CLASSICAL: 0.3}


class Batch(NamedTuple):
    classes: Tensor
    written: Tensor
    answers: Tensor
    scored: Tensor
    # How far a teacher may overrule each answer, as a multiple of the recipe's `teacher_share`.
    doubt: Tensor


def read_streams(job: Job) -> dict[str, Tensor]:
    with np.load(made_by("prepare", job.prepared(STREAMS_FILE))) as arrays:
        return {name: torch.from_numpy(arrays[name]).to(DEVICE) for name in arrays}


class Batches:
    def __init__(self, streams: dict[str, Tensor], system: System) -> None:
        self._system = system
        names = [name for name in system.streams if name in streams and streams[name].shape[1] > system.window]
        if not names:
            raise TrainingError(f"the corpus has too little text for the streams {', '.join(system.streams)}")
        self._text = torch.cat([streams[name] for name in names], 1)
        self._sizes = torch.tensor([streams[name].shape[1] for name in names], device=DEVICE)
        self._weights = torch.tensor([system.streams[name] for name in names], device=DEVICE)
        self._doubts = torch.tensor([STREAM_DOUBT.get(name, 1.0) for name in names], device=DEVICE)

    def draw(self) -> Batch:
        rows, window = self._system.batch, self._system.window
        stream = torch.multinomial(self._weights, rows, replacement=True)
        room = self._sizes[stream] - window
        first = (self._sizes.cumsum(0) - self._sizes)[stream] + torch.randint(2**62, (rows,), device=DEVICE) % room
        clean = Clean(*self._text[:, first[:, None] + torch.arange(window, device=DEVICE)].long())
        written = NOISES[self._system.noise](clean)
        answers = nn.functional.one_hot(clean.gaps, 3).float()
        classes, doubt = clean.classes, torch.ones_like(clean.gaps)
        if self._system.noise == "writers":
            classes = _as_typed(clean)
            answers, doubt = _allow_variants(clean, written, answers)
            doubt = doubt * self._doubts[stream, None]
        at_edge = (classes == BREAK) | (classes.roll(-1, 1) == BREAK)
        scored = ~at_edge
        scored[:, :MARGIN] = scored[:, -MARGIN:] = False
        return Batch(classes, written.masked_fill(at_edge, JOINED), answers, scored, doubt)


def _as_typed(text: Clean) -> Tensor:
    """Some writers type ا for آ, and some rows fall into scraps like headings and half-typed lines."""
    classes = torch.where((text.classes == CLASS_OF["آ"]) & (text.habit() < 0.15), CLASS_OF["ا"], text.classes)
    is_space = (text.gaps == SPACE).long()
    word = is_space.cumsum(1) - is_space
    period = 4 + (8 * text.habit()).long()
    return classes.masked_fill((text.habit() < 0.15) & (word % period < 3), BREAK)


def _allow_variants(text: Clean, written: Tensor, answers: Tensor) -> tuple[Tensor, Tensor]:
    """Where editors differ, what was written is the answer."""
    seams, space, half_space = text.seams, written == SPACE, written == HALF_SPACE
    stands = ((seams == Seam.EITHER) & (space | half_space)) | ((seams == Seam.FUSED) & half_space)
    loose = (seams == Seam.LOOSE) & space
    answers = torch.where(stands[..., None], nn.functional.one_hot(written % 3, 3).float(), answers)
    answers = torch.where(loose[..., None], answers.new_tensor(LOOSE_SPACE), answers)
    certain = stands | loose | (seams == Seam.TIED_AFFIX) | (seams == Seam.JOINED_SUFFIX)
    certain |= (seams == Seam.FUSED) & space
    return answers, torch.where(certain, 0.0, torch.where(seams == Seam.UNSURE, 1.5, 1.0))
