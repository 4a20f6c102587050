"""The one kind of block that both small networks are made of."""

import torch
from torch import Tensor, nn

from nimfasele_training.recipe import System


class Block(nn.Module):
    """A residual step that looks at a position and at its two neighbours `dilation` places away."""

    def __init__(self, system: System, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(system.width)
        self.up = nn.Linear(3 * system.width, system.hidden)
        self.down = nn.Linear(system.hidden, system.width)
        self.dropout = nn.Dropout(system.dropout)

    def taps(self, states: Tensor) -> Tensor:
        middle = self.norm(states)
        padded = nn.functional.pad(middle, (0, 0, self.dilation, self.dilation))
        return torch.cat([padded[:, : -2 * self.dilation], middle, padded[:, 2 * self.dilation :]], -1)

    def taps_among(self, states: Tensor, filled: Tensor) -> Tensor:
        """`states` has a row for each filled position of a sequence. The others read as zeros, and cost nothing."""
        numbers = nn.functional.pad(filled.cumsum(0) * filled, (self.dilation, self.dilation))
        neighbours = numbers[filled.nonzero() + self.dilation * torch.arange(3, device=filled.device)]
        rows = nn.functional.pad(self.norm(states), (0, 0, 1, 0))
        return rows.index_select(0, neighbours.flatten()).view(len(states), -1)

    def forward(self, states: Tensor, filled: Tensor | None = None) -> Tensor:
        taps = self.taps(states) if filled is None else self.taps_among(states, filled)
        change: Tensor = self.dropout(self.down(self.up(taps).relu()))
        return states + change


class Screen(nn.Module):
    """Guesses from a block's taps whether the layers from there on would find anything."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.up = nn.Linear(3 * width, hidden)
        self.down = nn.Linear(hidden, 1)

    def forward(self, taps: Tensor) -> Tensor:
        scores: Tensor = self.down(self.up(taps).relu())
        return scores[..., 0]


class HashedTable(nn.Embedding):
    """Embeds several hashed features a position. Training forgets some, so that no single one is trusted."""

    def __init__(self, rows: int, system: System) -> None:
        super().__init__(rows, system.table_width)
        self.forget = system.table_dropout
        nn.init.normal_(self.weight, std=0.05)

    def forward(self, input: Tensor) -> Tensor:
        vectors = super().forward(input)
        kept = nn.functional.dropout(torch.ones_like(vectors[..., :1]), self.forget, self.training)
        return (vectors * kept).flatten(-2)


class Blocks(nn.Sequential):
    def __init__(self, system: System) -> None:
        self.each = [Block(system, dilation) for dilation in system.dilations]
        super().__init__(*self.each)
