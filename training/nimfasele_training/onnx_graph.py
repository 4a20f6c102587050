"""Writes a network as an ONNX graph, with its convolutions in int8.

Scales are fixed at export, so a position's scores never depend on what else is in the batch. A network
returns fewer positions than it is given: those at each end are only context.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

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


class Filled(NamedTuple):
    """The positions of a sequence that are not blank, and for every position its number among them from 1, or 0."""

    places: str
    numbers: str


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

    def block(self, states: str, block: Block) -> str:
        step = block.dilation
        self._reach += step
        change = self._two_layers(self._codes(states, block), block, block.up, block.down, step)
        return self.node("Add", self._trim(states, step, step), change)

    def filled(self, rows: str) -> Filled:
        """A position is blank if its first row is 0."""
        flags = self.node("Sign", self.node("Gather", rows, np.int64(0), axis=1))
        places = self.node("Squeeze", self.node("NonZero", flags), np.array([0]))
        return Filled(places, self.node("Mul", self.node("CumSum", flags, np.int64(0)), flags))

    def blocks_among(self, states: str, blocks: Sequence[Block], filled: Filled) -> str:
        """`states` has a row for each filled position."""
        widest = max(block.dilation for block in blocks)
        numbers = self.node("Pad", filled.numbers, np.array([widest, widest]))
        column = self.node("Unsqueeze", filled.places, np.array([1]))
        neighbours = {
            step: self.node("Gather", numbers, self.node("Add", column, widest + step * np.array([-1, 0, 1])))
            for step in sorted({block.dilation for block in blocks})
        }
        for block in blocks:
            self._reach += block.dilation
            blank = np.full((1, block.down.out_features), SIGNED, np.uint8)
            codes = self.node("Concat", blank, self._codes(states, block), axis=0)
            states = self._residual(states, self.node("Gather", codes, neighbours[block.dilation]), block)
        return states

    def spread(self, scores: str, filled: Filled) -> str:
        """Gives the blank positions rows too."""
        padded = self.node("Pad", scores, np.array([1, 0, 0, 0]))
        return self.node("Gather", padded, self._trim(filled.numbers, self._reach, self._reach))

    def screened_blocks(self, states: str, blocks: Sequence[Block], screen: Screen, bars: str) -> tuple[str, str]:
        """Runs the blocks only for the positions whose screen score passes their bar. Returns those, and their states.

        One position needs three from the block below, nine from the one below that, and so on. They are gathered
        in an order that makes each three in a row the taps of the next block.
        """
        first, *rest = blocks
        codes, margin = self._codes(states, first), sum(block.dilation for block in rest)
        self._reach += first.dilation + margin
        scores = self._two_layers(codes, first, screen.up, screen.down, first.dilation)
        scores = self.node("Reshape", self._trim(scores, margin, margin), np.array([-1]))
        passed = self.node("Greater", scores, self._trim(bars, self._reach, self._reach))
        at = self.node("Squeeze", self.node("NonZero", passed), np.array([0]))

        offsets = np.array([first.dilation + margin])
        for block in reversed(blocks):
            offsets = (offsets[:, None] + block.dilation * np.array([-1, 0, 1])).ravel()
        rows = self.node(
            "Reshape", self.node("Add", self.node("Unsqueeze", at, np.array([1])), offsets), np.array([-1])
        )
        states = self._residual(
            self.node("Gather", states, self._middles(rows)), self.node("Gather", codes, rows), first
        )
        for block in rest:
            states = self._residual(self._middles(states), self._codes(states, block), block)
        return at, states

    def head(self, states: str, norm: nn.LayerNorm, head: nn.Linear) -> str:
        return self.dense(self.norm(states, norm), head)

    def dense(self, states: str, layer: nn.Linear) -> str:
        return self.node("Gemm", states, _array(layer.weight), _array(layer.bias), transB=1)

    def save(self, path: Path, scores: str, features: str, at: str | None = None, **metadata: str) -> None:
        """The engine refuses a file whose `features` are not the ones that it gives."""
        outputs = [helper.make_tensor_value_info(at, TensorProto.INT64, ["scored"])] if at else []
        outputs.append(helper.make_tensor_value_info(scores, TensorProto.FLOAT, ["scored", "classes"]))
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, outputs, self._constants)
        opsets = [
            helper.make_opsetid("", 17),
            helper.make_opsetid("com.microsoft", 1),
            helper.make_opsetid("ai.onnx.ml", 3),
        ]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        helper.set_model_props(model, {"reach": str(self._reach), "features": features, **metadata})
        onnx.save(model, path)

    def _middles(self, threes: str) -> str:
        return self.node("Slice", threes, *np.array([[1], [END], [0], [3]]))

    def _codes(self, states: str, block: Block) -> str:
        scale = np.float32(self._ranges[block.up] / 127)
        return self.node("QuantizeLinear", self.norm(states, block.norm), scale, np.uint8(SIGNED))

    def _residual(self, middles: str, threes: str, block: Block) -> str:
        taps = self.node("Reshape", threes, np.array([-1, block.up.in_features]))
        return self.node("Add", middles, self._two_layers(taps, block, block.up, block.down))

    def _two_layers(self, codes: str, coded_for: Block, up: nn.Linear, down: nn.Linear, dilation: int = 0) -> str:
        """With a dilation, `up` slides over the positions. Without, each row holds its three taps."""
        scale, hidden_scale = self._ranges[coded_for.up] / 127, self._ranges[down] / 255
        # Hidden codes that start at zero make the ReLU free.
        coding = np.float32(hidden_scale), np.uint8(0)
        if not dilation:
            return self._linear(self._linear(codes, scale, SIGNED, up, *coding), hidden_scale, 0, down)
        weights, scales, zeros, bias = _quantised(up, scale)
        sequence, kernels = self.node("Unsqueeze", codes, np.array([0])), weights.reshape(len(weights), 3, -1)
        hidden = self.node(
            "QLinearConv",
            *(sequence, np.float32(scale), np.uint8(SIGNED)),
            *(kernels.swapaxes(1, 2), scales, zeros),
            *coding,
            bias,
            domain="com.microsoft",
            channels_last=1,
            dilations=[dilation],
        )
        return self._linear(self.node("Squeeze", hidden, np.array([0])), hidden_scale, 0, down)

    def _linear(self, codes: str, scale: float, zero: int, layer: nn.Linear, *output_coding: np.generic) -> str:
        weights, *rest = _quantised(layer, scale)
        return self.node(
            "QGemm", codes, np.float32(scale), np.uint8(zero), weights.T, *rest, *output_coding, domain="com.microsoft"
        )

    def norm(self, states: str, norm: nn.LayerNorm) -> str:
        return self.node("LayerNormalization", states, _array(norm.weight), _array(norm.bias), epsilon=norm.eps)

    def _trim(self, rows: str, first: int, last: int) -> str:
        return self.node("Slice", rows, np.array([first]), np.array([-last or END]))

    def _constant(self, value: NDArray[Any] | np.generic) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def _quantised(layer: nn.Linear, input_scale: float) -> tuple[NDArray[Any], ...]:
    """The weights with a row for each output, their scales and zero points, and the bias."""
    weights = _array(layer.weight)
    scales = np.maximum(np.abs(weights).max(1), 1e-8) / LARGEST_WEIGHT
    bias = np.rint(_array(layer.bias) / (input_scale * scales)).astype(np.int32)
    return np.rint(weights / scales[:, None]).astype(np.int8), scales, np.zeros(len(scales), np.int8), bias


def _array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().float().cpu().numpy()
