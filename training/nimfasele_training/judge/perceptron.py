"""The judge: a perceptron over the engine's evidence, with embeddings for the common words and letters at a gap."""

from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto
from torch import Tensor, nn

from nimfasele.checks.spacing.judge import ACCEPTS
from nimfasele_training.onnx_graph import Graph
from nimfasele_training.recipe import System

# A rarer category would only be learnt by heart.
LEAST_SEEN = 20


class Perceptron(nn.Module):
    def __init__(self, system: System, numbers: Tensor, categories: Tensor) -> None:
        """The training evidence sets the scale of each number, and which categories get an embedding."""
        super().__init__()
        known, counts = categories.unique(return_counts=True)
        self.known, self.mean, self.spread = known[counts >= LEAST_SEEN], numbers.mean(0), numbers.std(0) + 0.01
        self.table = nn.Embedding(1 + len(self.known), system.table_width)
        nn.init.normal_(self.table.weight, std=0.1)
        self.forget, self.blur = system.table_dropout, system.number_dropout
        self.mix = nn.Linear(numbers.shape[1] + categories.shape[1] * system.table_width, system.width)
        self.inner_norm, self.norm = nn.LayerNorm(system.width), nn.LayerNorm(system.width)
        self.up, self.down = nn.Linear(system.width, system.hidden), nn.Linear(system.hidden, system.width)
        self.dropout = nn.Dropout(system.dropout)
        self.head = nn.Linear(system.width, len(ACCEPTS))

    def forward(self, numbers: Tensor, categories: Tensor) -> Tensor:
        rows = torch.searchsorted(self.known, categories).clamp(max=len(self.known) - 1)
        vectors = self.table((rows + 1) * (self.known[rows] == categories))
        vectors = vectors * nn.functional.dropout(torch.ones_like(vectors[..., :1]), self.forget, self.training)
        scaled = nn.functional.dropout((numbers - self.mean) / self.spread, self.blur, self.training)
        states = self.mix(torch.cat([scaled, vectors.flatten(1)], 1))
        states = states + self.down(self.dropout(self.up(self.inner_norm(states)).relu()))
        scores: Tensor = self.head(self.norm(states).relu())
        return scores

    def export(self, columns: int, features: str, path: Path) -> None:
        graph = Graph({})
        numbers = graph.input("numbers", len(self.mean), kind=TensorProto.FLOAT)
        scaled = graph.node("Div", graph.node("Sub", numbers, self.mean.cpu().numpy()), self.spread.cpu().numpy())
        rows = graph.node(
            "LabelEncoder",
            graph.input("categories", columns, kind=TensorProto.INT64),
            domain="ai.onnx.ml",
            keys_int64s=self.known.tolist(),
            values_int64s=np.arange(1, len(self.known) + 1).tolist(),
            default_int64=0,
        )
        vectors = graph.node("Flatten", graph.embedding(rows, self.table))
        states = graph.dense(graph.node("Concat", scaled, vectors, axis=1), self.mix)
        hidden = graph.node("Relu", graph.dense(graph.norm(states, self.inner_norm), self.up))
        states = graph.node("Add", states, graph.dense(hidden, self.down))
        scores = graph.dense(graph.node("Relu", graph.norm(states, self.norm)), self.head)
        graph.save(path, graph.node("Softmax", scores), features)
