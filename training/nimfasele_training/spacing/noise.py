"""Ways to spoil the gaps of clean text. Each row of a batch is one writer, or one of the paper's sentences."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from nimfasele.language import encoding
from nimfasele.language.encoding import CLASS_OF, HALF_SPACE, HIDDEN, JOINED, SPACE
from nimfasele_training.job import DEVICE
from nimfasele_training.spacing.seams import Seam

IN_WORD = torch.tensor(encoding.IN_WORD, device=DEVICE)
NEVER_JOINS = torch.tensor(encoding.NEVER_JOINS, device=DEVICE)


class Clean(NamedTuple):
    """Each has a row for each window of text."""

    classes: Tensor
    gaps: Tensor
    seams: Tensor

    def habit(self, skew: float = 1) -> Tensor:
        """A strength from 0 to 1 for each row. A larger skew makes strong habits rarer."""
        return torch.rand(len(self.gaps), 1, device=DEVICE) ** skew

    def happens(self, chance: Tensor | float) -> Tensor:
        return torch.rand(self.gaps.shape, device=DEVICE) < chance


def writers(text: Clean) -> Tensor:
    """The errors of real writers: careful ones, mixed ones, those without a half-space key, and chatbots."""
    classes, gaps, seams = text
    habit, happens = text.habit, text.happens
    in_word, joins = IN_WORD[classes], ~NEVER_JOINS[classes]
    between_letters = in_word & in_word.roll(-1, 1)
    beside_word = in_word ^ in_word.roll(-1, 1)
    joined, space, half_space = (gaps == kind for kind in (JOINED, SPACE, HALF_SPACE))

    writer = habit()
    careful = writer < 0.35
    loses_half_spaces = torch.where(careful, 0.08 * habit(), torch.where(writer < 0.8, habit(), 1.0))
    haste = torch.where(careful, 0.15, 1.0)
    glues = (
        0.6 * habit(2) * torch.where(seams == Seam.TIED_AFFIX, 1.8, torch.where(classes == CLASS_OF["ه"], 0.25, 0.7))
    )
    halves = (seams == Seam.CHANCE) | (seams == Seam.FUSED)
    slips: list[tuple[Tensor, Tensor | float, Tensor | int]] = [
        (half_space, loses_half_spaces, torch.where(happens(glues), JOINED, SPACE)),
        (half_space, (habit() < 0.08) * 1.0, JOINED),  # a chatbot or a paste that drops every half-space
        (joined & (seams == Seam.JOINED_SUFFIX), 0.7 * loses_half_spaces * habit(), SPACE),
        (joined & halves, 0.15 * haste * habit(2), torch.where(joins & happens(0.3), HALF_SPACE, SPACE)),
        (joined & (seams == Seam.FUSED), 0.2 * loses_half_spaces * habit(), SPACE),
        (space & between_letters & ~joins, 0.4 * haste * habit(5), JOINED),
        (space & (seams == Seam.FUNCTION_WORD), 0.5 * haste * habit(3), JOINED),
        (space, 0.15 * haste * habit(8), HALF_SPACE),
        (space & between_letters, (habit() < 0.03) * 0.95, HALF_SPACE),  # a headline typed with Shift held down
        (space, 0.02 * haste * habit(4), JOINED),
        (joined & between_letters, 0.01 * haste * habit(4), torch.where(happens(0.6), SPACE, HALF_SPACE)),
        (beside_word & ~half_space, 0.3 * haste * habit(4), SPACE - gaps),
        # Hiding gaps makes the network learn the words themselves.
        (in_word, 0.3 * (habit() < 0.08), HIDDEN),
    ]
    written = gaps
    for where, chance, becomes in slips:
        written = torch.where(where & happens(chance), becomes, written)
    return torch.where((written == HALF_SPACE) & ~joins, JOINED, written)


def paper(text: Clean) -> Tensor:
    """The noise of Doostmohammadi et al. (2020). Each rate is a share of the row's characters."""
    classes, gaps, _ = text

    def chosen(where: Tensor, highest_rate: float) -> Tensor:
        ranks = torch.rand(gaps.shape, device=DEVICE).masked_fill(~where, 2).argsort(1).argsort(1)
        return where & (ranks < (text.habit() * highest_rate * gaps.shape[1]).floor())

    written = torch.where(chosen(gaps == HALF_SPACE, 0.15), SPACE, gaps)
    written = torch.where(chosen((gaps == SPACE) & NEVER_JOINS[classes], 0.2), JOINED, written)
    written = torch.where(chosen(written == gaps, 0.05), (gaps + torch.randint_like(gaps, 1, 3)) % 3, written)
    return torch.where((written == HALF_SPACE) & NEVER_JOINS[classes], JOINED, written)


def no_gaps(text: Clean) -> Tensor:
    return torch.full_like(text.gaps, HIDDEN)


NOISES: dict[str, Callable[[Clean], Tensor]] = {"writers": writers, "paper": paper, "no-gaps": no_gaps}
