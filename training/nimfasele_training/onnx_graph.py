"""Writes a convolution network as an int8 ONNX graph.

Scales are fixed at export, so a position's scores never depend on what else is in the batch. Nothing is padded:
each block returns fewer positions than it is given.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from nimfasele_training.convolution import Block

# Processors without VNNI add byte products in 16 bits, which 8-bit weights would overflow.
LARGEST_WEIGHT = 63
SIGNED = 128
CLIPPED_SHARE = 1e-5


def value_ranges(model: nn.Module, run: Callable[[], object]) -> dict[nn.Module, float]:
    """How large the input of each linear layer grows while `run` feeds the model."""
    ranges: dict[nn.Module, float] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        ranges[layer] = float(np.quantile(_array(inputs[0].abs()), 1 - CLIPPED_SHARE))

    hooks = [layer.register_forward_pre_hook(note) for layer in model.modules() if isinstance(layer, nn.Linear)]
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

    def input(self, name: str, *shape: int) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT32, ["positions", *shape]))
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

    def blocks(self, states: str, blocks: nn.Sequential) -> str:
        for block in blocks:
            assert isinstance(block, Block)
            states = self._block(states, block)
        return states

    def _block(self, states: str, block: Block) -> str:
        step = block.dilation
        self._reach += step
        scale, hidden_scale = self._ranges[block.up] / 127, self._ranges[block.down] / 255
        codes = self.node("QuantizeLinear", self._norm(states, block.norm), np.float32(scale), np.uint8(SIGNED))
        taps = self.node("Concat", *(self._trim(codes, tap * step, (2 - tap) * step) for tap in range(3)), axis=1)
        # Codes that start at zero make the ReLU free.
        hidden = self._linear(taps, scale, SIGNED, block.up, np.float32(hidden_scale), np.uint8(0))
        return self.node("Add", self._trim(states, step, step), self._linear(hidden, hidden_scale, 0, block.down))

    def head(self, states: str, norm: nn.LayerNorm, head: nn.Linear, outputs: int) -> str:
        weights, bias = _array(head.weight)[:outputs], _array(head.bias)[:outputs]
        return self.node("Gemm", self._norm(states, norm), weights, bias, transB=1)

    def save(self, output: str, path: Path, **metadata: str) -> None:
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, ["scored", 3])
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, [result], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        helper.set_model_props(model, {"reach": str(self._reach), **metadata})
        onnx.save(model, path)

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

    def _norm(self, states: str, norm: nn.LayerNorm) -> str:
        return self.node("LayerNormalization", states, _array(norm.weight), _array(norm.bias), epsilon=norm.eps)

    def _trim(self, rows: str, first: int, last: int) -> str:
        return self.node("Slice", rows, np.array([first]), np.array([-last or np.iinfo(np.int64).max]))

    def _constant(self, value: NDArray[Any] | np.generic) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def _array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().float().cpu().numpy()
