"""Writes a network as an ONNX graph, with its convolutions in int8.

Scales are fixed at export, so a position's scores never depend on what else is in the batch. Nothing is padded:
each block returns fewer positions than it is given.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from nimfasele_training.convolution import Block, Screen

# Processors without VNNI add byte products in 16 bits, which 8-bit weights would overflow.
LARGEST_WEIGHT = 63
SIGNED = 128
END = np.iinfo(np.int64).max
CLIPPED_SHARE = 1e-5


def value_ranges(run: Callable[[], object], *models: nn.Module) -> dict[nn.Module, float]:
    """How large the input of each linear layer grows while `run` feeds the models."""
    ranges: dict[nn.Module, float] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        ranges[layer] = max(1e-6, float(np.quantile(_array(inputs[0].abs()), 1 - CLIPPED_SHARE)))

    hooks = [
        layer.register_forward_pre_hook(note)
        for model in models
        for layer in model.modules()
        if isinstance(layer, nn.Linear)
    ]
    with torch.no_grad():
        run()
    for hook in hooks:
        hook.remove()
    return ranges


class Graph:
    def __init__(self, ranges: dict[nn.Module, float]) -> None:
        self._ranges = ranges
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._reach = 0

    def input(self, name: str, *shape: int, kind: int = TensorProto.INT32) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, ["positions", *shape]))
        return name

    def node(self, operator: str, *inputs: str | NDArray[Any] | np.generic, **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        output = f"v{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def embedding(self, indices: str, table: nn.Embedding) -> str:
        return self.node("Gather", _array(table.weight), indices)

    def hashed_features(self, rows: str, table: nn.Embedding, mix: nn.Linear) -> str:
        scale = self._ranges[mix] / 127
        codes = (np.rint(_array(table.weight) / scale).clip(-127, 127) + SIGNED).astype(np.uint8)
        return self._linear(self.node("Flatten", self.node("Gather", codes, rows)), scale, SIGNED, mix)

    def blocks(self, states: str, blocks: Iterable[Block]) -> str:
        for block in blocks:
            states = self._residual(*self._taps(states, block), block)
        return states

    def screened_blocks(self, states: str, blocks: Sequence[Block], screen: Screen, bars: str) -> tuple[str, str]:
        """Runs the blocks only for the positions whose screen score passes their bar. Returns those, and their states.

        One position needs three from the block below, nine from the one below that, and so on. They are gathered
        in an order that makes each three in a row the taps of the next block.
        """
        first, *rest = blocks
        middles, taps = self._taps(states, first)
        margin = sum(block.dilation for block in rest)
        self._reach += margin
        scores = self._two_layers(taps, self._ranges[first.up], screen.up, screen.down)
        scores = self.node("Reshape", self._trim(scores, margin, margin), np.array([-1]))
        passed = self.node("Greater", scores, self._trim(bars, self._reach, self._reach))
        at = self.node("Squeeze", self.node("NonZero", passed), np.array([0]))

        offsets = np.array([margin])
        for block in reversed(rest):
            offsets = (offsets[:, None] + block.dilation * np.array([-1, 0, 1])).ravel()
        rows = self.node(
            "Reshape", self.node("Add", self.node("Unsqueeze", at, np.array([1])), offsets), np.array([-1])
        )
        states = self._residual(self.node("Gather", middles, rows), self.node("Gather", taps, rows), first)
        for block in rest:
            taps = self.node("Reshape", self._codes(states, block), np.array([-1, block.up.in_features]))
            middles = self.node("Slice", states, *np.array([[1], [END], [0], [3]]))
            states = self._residual(middles, taps, block)
        return at, states

    def head(self, states: str, norm: nn.LayerNorm, head: nn.Linear) -> str:
        return self.dense(self.norm(states, norm), head)

    def dense(self, states: str, layer: nn.Linear) -> str:
        return self.node("Gemm", states, _array(layer.weight), _array(layer.bias), transB=1)

    def save(self, path: Path, scores: str, at: str | None = None, **metadata: str) -> None:
        outputs = [helper.make_tensor_value_info(at, TensorProto.INT64, ["scored"])] if at else []
        outputs.append(helper.make_tensor_value_info(scores, TensorProto.FLOAT, ["scored", "classes"]))
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, outputs, self._constants)
        opsets = [
            helper.make_opsetid("", 17),
            helper.make_opsetid("com.microsoft", 1),
            helper.make_opsetid("ai.onnx.ml", 3),
        ]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        helper.set_model_props(model, {"reach": str(self._reach), **metadata})
        onnx.save(model, path)

    def _taps(self, states: str, block: Block) -> tuple[str, str]:
        """The states that have both neighbours, and the codes of the three side by side."""
        step, codes = block.dilation, self._codes(states, block)
        self._reach += step
        taps = self.node("Concat", *(self._trim(codes, tap * step, (2 - tap) * step) for tap in range(3)), axis=1)
        return self._trim(states, step, step), taps

    def _codes(self, states: str, block: Block) -> str:
        scale = np.float32(self._ranges[block.up] / 127)
        return self.node("QuantizeLinear", self.norm(states, block.norm), scale, np.uint8(SIGNED))

    def _residual(self, middles: str, taps: str, block: Block) -> str:
        return self.node("Add", middles, self._two_layers(taps, self._ranges[block.up], block.up, block.down))

    def _two_layers(self, codes: str, span: float, up: nn.Linear, down: nn.Linear) -> str:
        scale = self._ranges[down] / 255
        # Hidden codes that start at zero make the ReLU free.
        return self._linear(self._linear(codes, span / 127, SIGNED, up, np.float32(scale), np.uint8(0)), scale, 0, down)

    def _linear(self, codes: str, scale: float, zero: int, layer: nn.Linear, *output_coding: np.generic) -> str:
        weights = _array(layer.weight).T
        scales = np.maximum(np.abs(weights).max(0), 1e-8) / LARGEST_WEIGHT
        return self.node(
            "QGemm",
            *(codes, np.float32(scale), np.uint8(zero)),
            *(np.rint(weights / scales).astype(np.int8), scales, np.zeros(len(scales), np.int8)),
            np.rint(_array(layer.bias) / (scale * scales)).astype(np.int32),
            *output_coding,
            domain="com.microsoft",
        )

    def norm(self, states: str, norm: nn.LayerNorm) -> str:
        return self.node("LayerNormalization", states, _array(norm.weight), _array(norm.bias), epsilon=norm.eps)

    def _trim(self, rows: str, first: int, last: int) -> str:
        return self.node("Slice", rows, np.array([first]), np.array([-last or END]))

    def _constant(self, value: NDArray[Any] | np.generic) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def _array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().float().cpu().numpy()
